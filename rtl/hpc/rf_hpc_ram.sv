// SPDX-License-Identifier: MIT
// A RAM of 64-bit words. On each clock it writes or reads, and a read takes one clock.
module rf_hpc_ram #(
    parameter int AddressBits = 8
) (
    input logic clk_i,

    input logic                   write_i,
    input logic [AddressBits-1:0] write_address_i,
    input logic [           63:0] word_i,

    input  logic                   read_i,
    input  logic [AddressBits-1:0] read_address_i,
    output logic [           63:0] word_o
);

  logic [63:0] words_q[2**AddressBits];
  logic [63:0] read_q;

  always_ff @(posedge clk_i) begin
    if (write_i) words_q[write_address_i] <= word_i;
    else if (read_i) read_q <= words_q[read_address_i];
  end

  assign word_o = read_q;

endmodule
