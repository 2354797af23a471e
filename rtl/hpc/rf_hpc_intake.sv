// SPDX-License-Identifier: MIT
// What rf_hpc_engine keeps of the beats that it takes, beside their data, and whether they were
// legal. A last beat has up to 64 bits. Any other is full, and says so or says 0.
module rf_hpc_intake #(
    parameter bit BothDirections = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input logic        ready_i,
    input logic        is_key_i,
    input logic        valid_i,
    input logic        last_i,
    input logic [ 6:0] bits_i,
    input logic        decrypt_i,
    input logic [63:0] key_data_i,

    output logic [8:0] status_o,   // whether a beat passed, whether it was last, and its bits
    output logic       refused_o,  // these two hold for its whole key or block
    output logic       decrypt_o
);

  logic [8:0] status_q;
  logic open_q, refused_q, decrypt_q;
  logic passes, drops_key, illegal;

  assign passes = ready_i && valid_i;

  // Only the empty key ends with no bits. A length that is tied off must not shorten another.
  assign drops_key = is_key_i && last_i && bits_i == '0 && (open_q || key_data_i != '0);
  assign illegal = drops_key || (bits_i[5:0] != '0 && (!last_i || bits_i[6]));

  always_ff @(posedge clk_i) begin
    if (ready_i) status_q <= valid_i ? {1'b1, last_i, (last_i && !bits_i[6]) ? bits_i : 7'd64} : '0;
    if (passes) open_q <= !last_i;
    if (passes && !open_q) begin
      decrypt_q <= decrypt_i && BothDirections;
      refused_q <= decrypt_i && !BothDirections;
    end
    if (passes && illegal) refused_q <= 1'b1;
    if (clear_i) {status_q, open_q, refused_q, decrypt_q} <= '0;
  end

  assign status_o  = status_q;
  assign refused_o = refused_q;
  assign decrypt_o = decrypt_q;

endmodule
