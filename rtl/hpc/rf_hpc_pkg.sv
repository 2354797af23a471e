// SPDX-License-Identifier: MIT
// What the rounds of the wide HPC cores share.
package rf_hpc_pkg;

  // The constant that a round mixes in: pi, plus the bits of a block.
  function automatic logic [63:0] pi_plus(input logic [9:0] block_bits);
    pi_plus = 64'h2B99_2DDF_A232_49D6 + {54'b0, block_bits};
  endfunction

  // Word `lap ^ flip` of a spice that has been rotated down by `lap` words. The distance does not
  // depend on the lap's top bit, so this is a choice among at most four words.
  function automatic logic [63:0] spice_word(input logic [511:0] rotated, input logic [1:0] lap,
                                             input logic [2:0] flip);
    logic [255:0] choices;
    logic [2:0] distance;
    for (int l = 0; l < 4; l++) begin
      distance = (l[2:0] ^ flip) - l[2:0];
      choices[64*l+:64] = rotated[64*distance+:64];
    end
    if (lap[1]) spice_word = lap[0] ? choices[192+:64] : choices[128+:64];
    else spice_word = lap[0] ? choices[64+:64] : choices[0+:64];
  endfunction

  // Words r ^ 7, r ^ 4, r ^ 2, r ^ 1 and r of the spice, where the round r is `lap ^ flip`.
  function automatic logic [319:0] round_spice(input logic [511:0] rotated, input logic [1:0] lap,
                                               input logic [2:0] flip);
    round_spice = {
      spice_word(rotated, lap, flip ^ 3'd7),
      spice_word(rotated, lap, flip ^ 3'd4),
      spice_word(rotated, lap, flip ^ 3'd2),
      spice_word(rotated, lap, flip ^ 3'd1),
      spice_word(rotated, lap, flip)
    };
  endfunction

  // Undoes the start of a Medium round, whose look-up gave u.
  function automatic logic [127:0] undo_first_look_up(input logic [127:0] state,
                                                      input logic [63:0] u);
    logic [63:0] x, y;
    {y, x} = state;
    undo_first_look_up = {(y ^ x) - u, x ^ (u << 8)};
  endfunction

endpackage
