// SPDX-License-Identifier: MIT
// Constants of Threefish (Skein 1.3, section 3.3), and the layout of a core's steps and registers.
package rf_threefish_pkg;

  // No core needs all of these.
  /* verilator lint_off UNUSEDPARAM */

  // The value of Unroll that lays out every round.
  localparam int UnrollAll = 0;

  localparam logic [63:0] KeyParity = 64'h1BD1_1BDA_A9FC_1A22;

  // Wide enough for the 80 laps of a one-round Threefish-1024.
  localparam int LapBits = 7;

  /* verilator lint_on UNUSEDPARAM */

  function automatic int rounds(input int block_bits);
    rounds = (block_bits == 1024) ? 80 : 72;
  endfunction

  // How far MIX number `pair` rotates in a round.
  function automatic int rotation(input int words, input int round, input int pair);
    logic [15:0] row_256;
    logic [31:0] row_512;
    logic [63:0] row_1024;
    case (round % 8)
      0:       row_256 = {8'd14, 8'd16};
      1:       row_256 = {8'd52, 8'd57};
      2:       row_256 = {8'd23, 8'd40};
      3:       row_256 = {8'd5, 8'd37};
      4:       row_256 = {8'd25, 8'd33};
      5:       row_256 = {8'd46, 8'd12};
      6:       row_256 = {8'd58, 8'd22};
      default: row_256 = {8'd32, 8'd32};
    endcase
    case (round % 8)
      0:       row_512 = {8'd46, 8'd36, 8'd19, 8'd37};
      1:       row_512 = {8'd33, 8'd27, 8'd14, 8'd42};
      2:       row_512 = {8'd17, 8'd49, 8'd36, 8'd39};
      3:       row_512 = {8'd44, 8'd9, 8'd54, 8'd56};
      4:       row_512 = {8'd39, 8'd30, 8'd34, 8'd24};
      5:       row_512 = {8'd13, 8'd50, 8'd10, 8'd17};
      6:       row_512 = {8'd25, 8'd29, 8'd39, 8'd43};
      default: row_512 = {8'd8, 8'd35, 8'd56, 8'd22};
    endcase
    case (round % 8)
      0:       row_1024 = {8'd24, 8'd13, 8'd8, 8'd47, 8'd8, 8'd17, 8'd22, 8'd37};
      1:       row_1024 = {8'd38, 8'd19, 8'd10, 8'd55, 8'd49, 8'd18, 8'd23, 8'd52};
      2:       row_1024 = {8'd33, 8'd4, 8'd51, 8'd13, 8'd34, 8'd41, 8'd59, 8'd17};
      3:       row_1024 = {8'd5, 8'd20, 8'd48, 8'd41, 8'd47, 8'd28, 8'd16, 8'd25};
      4:       row_1024 = {8'd41, 8'd9, 8'd37, 8'd31, 8'd12, 8'd47, 8'd44, 8'd30};
      5:       row_1024 = {8'd16, 8'd34, 8'd56, 8'd51, 8'd4, 8'd53, 8'd42, 8'd41};
      6:       row_1024 = {8'd31, 8'd44, 8'd47, 8'd46, 8'd19, 8'd42, 8'd44, 8'd25};
      default: row_1024 = {8'd9, 8'd48, 8'd35, 8'd52, 8'd23, 8'd31, 8'd37, 8'd20};
    endcase
    case (words)
      4:       rotation = {24'b0, row_256[8*(1-pair)+:8]};
      8:       rotation = {24'b0, row_512[8*(3-pair)+:8]};
      default: rotation = {24'b0, row_1024[8*(7-pair)+:8]};
    endcase
  endfunction

  // The word that the permutation moves to position `word`. Each table has a hex digit a word.
  function automatic int permutation(input int words, input int word);
    logic [63:0] digits;
    case (words)
      4:       digits = 64'h0321;
      8:       digits = 64'h2147_6503;
      default: digits = 64'h092D_6B4F_A7C3_E581;
    endcase
    permutation = {28'b0, digits[4*(words-1-word)+:4]};
  endfunction

  // Encrypts under the zero key, for constants that are worked out at elaboration. It is here
  // because Icarus 11 lets no such function call into another package, nor declare in a loop.
  function automatic logic [1023:0] encrypt_constant(input int block_bits,
                                                     input logic [127:0] tweak,
                                                     input logic [1023:0] block);
    logic [1023:0] state, mixed;
    logic [191:0] tweaks;
    logic [63:0] subkey, odd, sum;
    int words, round, number, amount, i, j;

    words  = block_bits / 64;
    tweaks = {tweak[63:0] ^ tweak[127:64], tweak};
    state  = block;
    mixed  = '0;
    for (round = 0; round <= rounds(block_bits); round++) begin
      number = round / 4;
      for (i = 0; i < words && round % 4 == 0; i++) begin
        subkey = ((number + i) % (words + 1) == words) ? KeyParity : 64'b0;
        if (i == words - 3) subkey = subkey + tweaks[64*(number%3)+:64];
        if (i == words - 2) subkey = subkey + tweaks[64*((number+1)%3)+:64];
        if (i == words - 1) subkey = subkey + 64'(number);
        state[64*i+:64] = state[64*i+:64] + subkey;
      end
      encrypt_constant = state;  // the last pass has only its subkey
      for (j = 0; j < words / 2; j++) begin
        amount = rotation(words, round, j);
        odd = state[128*j+64+:64];
        sum = state[128*j+:64] + odd;
        mixed[128*j+:128] = {((odd << amount) | (odd >> (64 - amount))) ^ sum, sum};
      end
      for (i = 0; i < words; i++) state[64*i+:64] = mixed[64*permutation(words, i)+:64];
    end
  endfunction

  // The datapath is a chain of steps: a subkey injection, four rounds, an injection, and so on.
  // A loop uses its first injection again after the last round; the pipeline needs one more.
  function automatic int injections(input int unroll, input int total_rounds);
    injections = (unroll == UnrollAll) ? total_rounds / 4 + 1 : (unroll + 3) / 4;
  endfunction

  function automatic int laid_out_rounds(input int unroll, input int total_rounds);
    laid_out_rounds = (unroll == UnrollAll) ? total_rounds : unroll;
  endfunction

  function automatic int steps(input int unroll, input int total_rounds);
    steps = laid_out_rounds(unroll, total_rounds) + injections(unroll, total_rounds);
  endfunction

  // Whether place `n`, of 1 to `total`, is among `count` evenly spread ones that end with the last.
  function automatic bit spread(input int n, input int count, input int total);
    spread = (n * count) / total != ((n - 1) * count) / total;
  endfunction

  // Whether a register stands before a step. Stages are shared out among the rounds first. An
  // injection gets a stage of its own only after that, because its carry chains overlap those of
  // the round before it, so it adds little delay.
  function automatic bit registered(input int step, input int unroll, input int stages,
                                    input int total_rounds);
    int laid_out;
    int injection_count;
    int round_stages;
    int spare_stages;
    laid_out = laid_out_rounds(unroll, total_rounds);
    injection_count = injections(unroll, total_rounds);
    round_stages = (stages < laid_out) ? stages : laid_out;
    spare_stages = stages - round_stages;
    // The result always leaves from a register: the last one of a pipeline, or the one after a
    // loop's first injection.
    if (step == laid_out + injection_count) registered = unroll == UnrollAll;
    else if (step == 0) registered = unroll != UnrollAll && spare_stages > 0;
    else if (step == 1) registered = unroll != UnrollAll || spare_stages > 0;
    else if (step % 5 == 0) registered = spread(step / 5, spare_stages, injection_count);
    else registered = spread(step - 1 - step / 5, round_stages, laid_out);
  endfunction

endpackage
