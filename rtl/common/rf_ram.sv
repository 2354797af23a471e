// SPDX-License-Identifier: MIT
// A RAM with one write port and one registered read port, which FPGA tools map to a block RAM.
// It has no reset. What a read returns on the clock that writes the same address is undefined.
module rf_ram #(
    parameter int Width       = 16,
    parameter int AddressBits = 8
) (
    input logic clk_i,

    input logic                   write_i,
    input logic [AddressBits-1:0] write_address_i,
    input logic [      Width-1:0] write_data_i,

    input  logic [AddressBits-1:0] read_address_i,
    output logic [      Width-1:0] read_data_o
);

  // Without the attribute, Yosys spends registers on making that collision defined.
  (* no_rw_check *)
  logic [Width-1:0] cells_q[2**AddressBits];
  logic [Width-1:0] read_q;

  always_ff @(posedge clk_i) begin
    if (write_i) cells_q[write_address_i] <= write_data_i;
    read_q <= cells_q[read_address_i];
  end

  assign read_data_o = read_q;

endmodule
