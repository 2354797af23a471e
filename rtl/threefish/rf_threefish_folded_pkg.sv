// SPDX-License-Identifier: MIT
// The steps that the folded engine can run, and where its serial machine keeps its 64-bit words.
package rf_threefish_folded_pkg;

  // A project may read this package and use only the wide cores.
  /* verilator lint_off UNUSEDPARAM */

  // A core asks for one step at a time.
  localparam int StepBits = 4;
  typedef enum logic [3:0] {
    Wipe = 4'd0,  // zeroes the RAMs
    LoadKey = 4'd1,
    LoadTweak = 4'd2,  // and makes its third word
    LoadBlock = 4'd3,
    ExtendKey = 4'd4,  // makes its parity word
    Cipher = 4'd5,  // from the block to the state
    Emit = 4'd6,  // the state, on the output channel
    Feed = 4'd7,  // key = state ^ block
    Save = 4'd8,  // saved = state ^ block
    Restore = 4'd9  // key = saved
  } step_e;

  // The serial machine runs a step as operations, each of which writes one or two words. `sum`
  // adds a word from each bank, and `third` is a rotated word of the odd bank or else an immediate.
  localparam int ActionBits = 3;
  localparam logic [2:0] Xor = 3'd0;  // sum ^ third
  localparam logic [2:0] Add = 3'd1;  // sum + third
  localparam logic [2:0] Mix = 3'd2;  // sum to the even bank, sum ^ third to the odd one
  localparam logic [2:0] Unmix = 3'd3;  // sum + third to the even bank, ~third to the odd one
  localparam logic [2:0] Erase = 3'd4;

  // Word addresses. The state and the saved key have their even words in one bank and their odd
  // words in the other, so they take an address for each pair. Both banks hold all the rest.
  localparam int AddressBits = 6;
  localparam logic [5:0] KeyAt = 6'd0;  // up to 17 words
  localparam logic [5:0] TweakAt = 6'd20;  // 3 words
  localparam logic [5:0] ZeroAt = 6'd23;  // written only by a wipe
  localparam logic [5:0] SavedAt = 6'd24;  // up to 8 pairs
  localparam logic [5:0] BlockAt = 6'd32;  // up to 16 words
  localparam logic [5:0] StateAt = 6'd48;  // up to 8 pairs, in two interleaved copies

  /* verilator lint_on UNUSEDPARAM */

  // A word passes in slices of `width` bits, lowest first.
  function automatic int slice_bits(input int width);
    slice_bits = $clog2(64 / width);
  endfunction

endpackage
