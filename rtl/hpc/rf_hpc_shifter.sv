// SPDX-License-Identifier: MIT
// Shifts or rotates a word, with no state. One rotator and a mask serve both directions.
module rf_hpc_shifter (
    input  logic [63:0] word_i,
    input  logic [ 5:0] rotation_i,    // to the right, so 64 less the distance for a left shift
    input  logic        keep_right_i,  // the bits that moved right
    input  logic        keep_left_i,   // those that wrapped round
    output logic [63:0] word_o
);

  logic [63:0] rotated, moved_right, kept;

  function automatic logic [63:0] rotate_right(input logic [63:0] word, input logic [5:0] distance);
    rotate_right = word;
    for (int level = 0; level < 6; level++) begin
      if (distance[level]) begin
        rotate_right = (rotate_right >> (1 << level)) | (rotate_right << (64 - (1 << level)));
      end
    end
  endfunction

  assign rotated = rotate_right(word_i, rotation_i);
  assign moved_right = {64{1'b1}} >> rotation_i;
  assign kept = (moved_right & {64{keep_right_i}}) | (~moved_right & {64{keep_left_i}});
  assign word_o = rotated & kept;

endmodule
