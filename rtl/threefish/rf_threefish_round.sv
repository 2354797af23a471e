// SPDX-License-Identifier: MIT
// One Threefish round or its inverse (Skein 1.3, section 3.3.1), with no state.
//
// Counted in the order of processing, the round is number Position + lap_i * Stride. The two
// directions share their adders.
module rf_threefish_round #(
    parameter int Words          = 4,
    parameter int Position       = 0,
    parameter int Stride         = 8,    // 1, 2, 4 or 8; with 8 the rotations are plain wires
    parameter bit BothDirections = 1'b0
) (
    input  logic [         2:0] lap_i,
    input  logic                decrypt_i,
    input  logic [64*Words-1:0] state_i,
    output logic [64*Words-1:0] state_o
);

  localparam int Choices = 8 / Stride;

  logic                decrypt;
  logic [         2:0] choice;
  logic [64*Words-1:0] mixed, permuted, unpermuted, unmixed;

  assign decrypt = BothDirections && decrypt_i;
  assign choice  = lap_i & 3'(Choices - 1);

  genvar i;
  generate
    for (i = 0; i < Words; i++) begin : g_permute
      localparam int Source = rf_threefish_pkg::permutation(Words, i);
      assign permuted[64*i+:64]        = mixed[64*Source+:64];
      assign unpermuted[64*Source+:64] = state_i[64*i+:64];
    end
  endgenerate

  genvar j, c;
  generate
    for (j = 0; j < Words / 2; j++) begin : g_mix
      logic [63:0] odd, difference, rotated, restored, augend, addend, sum;
      logic [64*Choices-1:0] rotated_choices, restored_choices;

      assign odd        = state_i[128*j+64+:64];
      assign difference = unpermuted[128*j+64+:64] ^ unpermuted[128*j+:64];

      for (c = 0; c < Choices; c++) begin : g_choice
        localparam int Round = (Position + c * Stride) % 8;
        localparam int Left = rf_threefish_pkg::rotation(Words, Round, j);
        localparam int Right = rf_threefish_pkg::rotation(Words, 7 - Round, j);
        assign rotated_choices[64*c+:64]  = (odd << Left) | (odd >> (64 - Left));
        assign restored_choices[64*c+:64] = (difference >> Right) | (difference << (64 - Right));
      end

      assign rotated  = rotated_choices[64*choice+:64];
      assign restored = restored_choices[64*choice+:64];

      assign augend   = decrypt ? unpermuted[128*j+:64] : state_i[128*j+:64];
      assign addend   = decrypt ? ~restored : odd;
      assign sum      = augend + addend + 64'(decrypt);

      assign mixed[128*j+:64]      = sum;
      assign mixed[128*j+64+:64]   = rotated ^ sum;
      assign unmixed[128*j+:64]    = sum;
      assign unmixed[128*j+64+:64] = restored;
    end
  endgenerate

  assign state_o = decrypt ? unmixed : permuted;

endmodule
