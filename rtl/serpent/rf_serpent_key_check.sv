// SPDX-License-Identifier: MIT
// Whether a beat of a key breaks the rules for its length. It has no state.
//
// A last beat has whole bytes, and at least one. Any other beat is full, and says so or says 0.
module rf_serpent_key_check #(
    parameter int Width = 256
) (
    input  logic                   last_i,
    input  logic [$clog2(Width):0] bits_i,
    output logic                   illegal_o
);

  localparam int FullBit = $clog2(Width);

  logic is_partial;
  assign is_partial = bits_i[FullBit-1:0] != '0;

  // With neither the top bit nor another it is empty, and with both it is too long.
  assign illegal_o  = last_i ? bits_i[2:0] != '0 || bits_i[FullBit] == is_partial : is_partial;

endmodule
