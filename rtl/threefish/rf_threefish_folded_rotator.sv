// SPDX-License-Identifier: MIT
// Rotates a word left by less than a slice, as its slices stream past. A slice takes its low bits
// from the one before, so the stream must start with one more: the slice that also ends it.
//
// It has two stages, and its result is that of the second before any register.
module rf_threefish_folded_rotator #(
    parameter int Width = 16
) (
    input logic clk_i,

    input logic [Width-1:0] slice_i,
    input logic             enable_i,   // or else the result is zero
    input logic [      1:0] quarters_i, // of a slice

    // A clock later.
    input  logic [$clog2(Width/4)-1:0] bits_i,
    output logic [          Width-1:0] slice_o
);

  localparam int Quarter = Width / 4;

  logic [3*Quarter-1:0] slice_before_q;
  logic [Width-1:0] coarse_q;
  logic [Quarter-2:0] coarse_before_q;

  logic [Width+3*Quarter-1:0] coarse;
  logic [Width+Quarter-2:0] fine;
  logic unused_low_bits;

  assign coarse          = {slice_i, slice_before_q} << (Quarter * quarters_i);
  assign fine            = {coarse_q, coarse_before_q} << bits_i;
  assign slice_o         = fine[Quarter-1+:Width];
  assign unused_low_bits = ^{coarse[3*Quarter-1:0], fine[Quarter-2:0]};

  always_ff @(posedge clk_i) begin
    slice_before_q  <= slice_i[Width-1:Quarter];
    coarse_q        <= enable_i ? coarse[3*Quarter+:Width] : '0;
    coarse_before_q <= coarse_q[Width-1-:Quarter-1];
  end

endmodule
