// SPDX-License-Identifier: MIT
// A round from its S-box on, with the next subkey, and no state. Cut there, most of the subkey's
// xors share a LUT with the linear transform. A block that enters gets the subkey alone.
//
// The round's number, counted in its own direction, is Round plus a multiple of Stride.
module rf_serpent_round #(
    parameter int Round          = 0,
    parameter int Stride         = 8,
    parameter bit BothDirections = 1'b0
) (
    input  logic         decrypt_i,
    input  logic [  2:0] round_i,
    input  logic [127:0] state_i,
    input  logic         enter_i,
    input  logic [127:0] block_i,
    input  logic [127:0] subkey_i,
    output logic [127:0] substituted_o,
    output logic [127:0] state_o
);

  localparam logic [7:0] Forward = rf_serpent_pkg::every_nth_box(Round, Stride);
  localparam logic [7:0] Inverse = rf_serpent_pkg::every_nth_box(7 - Round, Stride);

  logic [127:0] forward, backward;

  rf_serpent_sboxes #(
      .Boxes({BothDirections ? Inverse : 8'b0, Forward})
  ) u_sboxes (
      .box_i  ({decrypt_i, decrypt_i ? ~round_i : round_i}),
      .words_i(state_i),
      .words_o(substituted_o)
  );

  assign forward  = (enter_i ? block_i : rf_serpent_pkg::linear(substituted_o)) ^ subkey_i;
  assign backward = rf_serpent_pkg::inverse_linear(substituted_o ^ subkey_i);
  assign state_o  = (decrypt_i && !enter_i) ? backward : forward;

endmodule
