// SPDX-License-Identifier: MIT
// Threefish-256's rotation counts, for the two MIXes of a round.
function automatic logic [11:0] rotations(input logic [2:0] round);
  case (round)
    3'd0: rotations = {6'd16, 6'd14};
    3'd1: rotations = {6'd57, 6'd52};
    3'd2: rotations = {6'd40, 6'd23};
    3'd3: rotations = {6'd37, 6'd5};
    3'd4: rotations = {6'd33, 6'd25};
    3'd5: rotations = {6'd12, 6'd46};
    3'd6: rotations = {6'd22, 6'd58};
    default: rotations = {6'd32, 6'd32};
  endcase
endfunction
