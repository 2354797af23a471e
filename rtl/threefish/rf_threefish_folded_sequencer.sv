// SPDX-License-Identifier: MIT
// Counts through the operations of a step, and says what the present one reads and writes.
//
// A round reads one copy of the state and writes the other, already permuted. Encryption takes an
// operation for each MIX. Decryption takes two: first the xors of all pairs, then their rotations
// and subtractions. It keeps the state complemented, which turns every subtraction into an
// addition, since ~(x - y) = ~x + y.
module rf_threefish_folded_sequencer #(
    parameter int Words = 4
) (
    input logic clk_i,
    input logic clear_i,

    input  logic [rf_threefish_folded_pkg::StepBits-1:0] step_i,
    input  logic                                         decrypt_i,
    input  logic                                         accumulate_i,
    input  logic                                         turn_i,
    output logic                                         last_operation_o,
    output logic [                    $clog2(Words)-1:0] word_o,

    output logic [rf_threefish_folded_pkg::AddressBits-1:0] even_source_o,
    output logic [rf_threefish_folded_pkg::AddressBits-1:0] odd_source_o,
    output logic [rf_threefish_folded_pkg::AddressBits-1:0] third_source_o,
    output logic                                            reads_third_o,
    output logic [                                     5:0] rotation_o,
    output logic [ rf_threefish_folded_pkg::ActionBits-1:0] action_o,
    output logic [rf_threefish_folded_pkg::AddressBits-1:0] even_target_o,
    output logic [rf_threefish_folded_pkg::AddressBits-1:0] odd_target_o,
    output logic                                            writes_even_o,
    output logic                                            writes_odd_o,
    output logic                                            paced_o,
    output logic [                                     4:0] subkey_number_o
);

  localparam int Pairs = Words / 2;
  localparam int WordBits = $clog2(Words);
  localparam int PairBits = WordBits - 1;
  localparam int Rounds = rf_threefish_pkg::rounds(64 * Words);
  localparam int LastSubkey = Rounds / 4;

  localparam logic [5:0] KeyAt = rf_threefish_folded_pkg::KeyAt;
  localparam logic [5:0] TweakAt = rf_threefish_folded_pkg::TweakAt;
  localparam logic [5:0] ZeroAt = rf_threefish_folded_pkg::ZeroAt;
  localparam logic [5:0] ParityAt = KeyAt | 6'(Words);

  logic [WordBits-1:0] word_q;
  logic [6:0] round_q;  // rounds done, in either direction
  logic mixing_q, last_word_q, last_operation_q;
  logic [WordBits:0] key_index_q;
  logic [1:0] tweak_index_q;

  logic wiping, loading_tweak, ciphering, injecting, takes_tweak, all_rounds_done;

  assign wiping           = step_i == rf_threefish_folded_pkg::Wipe;
  assign loading_tweak    = step_i == rf_threefish_folded_pkg::LoadTweak;
  assign ciphering        = step_i == rf_threefish_folded_pkg::Cipher;
  assign injecting        = ciphering && !mixing_q;
  assign takes_tweak      = word_q == WordBits'(Words - 3) || word_q == WordBits'(Words - 2);
  assign all_rounds_done  = (round_q & 7'(Rounds)) == 7'(Rounds);  // it never counts higher
  assign last_operation_o = last_operation_q;
  assign word_o           = word_q;

  // A wipe counts addresses with round_q, and stops where the cipher does.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      word_q   <= '0;
      round_q  <= '0;
      mixing_q <= 1'b0;
    end else if (turn_i) begin
      word_q <= last_word_q ? '0 : word_q + 1'b1;
      if (last_operation_q) begin
        round_q <= '0;
      end else if (last_word_q) begin
        if (wiping || mixing_q) round_q <= round_q + 1'b1;
        mixing_q <= ciphering && !(mixing_q && round_q[1:0] == 2'd3);
      end
    end
  end

  // An operation lasts at least five clocks, so these have time to follow the counters.
  always_ff @(posedge clk_i) begin
    if (wiping) last_word_q <= 1'b1;
    else if (loading_tweak) last_word_q <= word_q[1];
    else if (mixing_q && !decrypt_i) last_word_q <= &word_q[PairBits-1:0];
    else last_word_q <= &word_q;
    last_operation_q <= last_word_q && (all_rounds_done || !(wiping || ciphering));
  end

  // Both indices only count up. Moving on with each word that they serve leaves them one subkey
  // back, which suits decryption. Encryption moves the key's twice more, and the tweak's once less.
  logic key_moves, tweak_moves;
  assign key_moves   = !mixing_q || (!decrypt_i && last_word_q && round_q[0]);
  assign tweak_moves = !mixing_q && takes_tweak && (decrypt_i || word_q[0]);

  always_ff @(posedge clk_i) begin
    if (!ciphering) begin
      key_index_q   <= decrypt_i ? (WordBits + 1)'(LastSubkey % (Words + 1)) : '0;
      tweak_index_q <= decrypt_i ? 2'(LastSubkey % 3) : '0;
    end else if (turn_i) begin
      if (key_moves) key_index_q <= key_index_q[WordBits] ? '0 : key_index_q + 1'b1;
      if (tweak_moves) tweak_index_q <= tweak_index_q[1] ? '0 : tweak_index_q + 1'b1;
    end
  end

  // A word can be rotated only by the second operation after the one that wrote it. With two pairs
  // that takes swapping their order in every other round.
  logic [PairBits-1:0] pair;
  assign pair = word_q[PairBits-1:0] ^ PairBits'(Words == 4 && round_q[0]);

  // Tables have entries of 8 and 4 bits, so that indexing them takes no multiplier.
  logic [8*8*Words-1:0] rotations;
  logic [4*Words-1:0] destinations;  // the pair that the permutation sends each word to

  genvar row, column;
  generate
    for (row = 0; row < 8; row++) begin : g_row
      for (column = 0; column < Pairs; column++) begin : g_column
        localparam int Forward = rf_threefish_pkg::rotation(Words, row, column);
        localparam int Backward = 64 - rf_threefish_pkg::rotation(Words, 7 - row, column);
        assign rotations[16*(Pairs*row+column)+:16] = {8'(Backward), 8'(Forward)};
      end
    end
  endgenerate

  genvar i;
  generate
    for (i = 0; i < Words; i++) begin : g_place
      localparam int Word = rf_threefish_pkg::permutation(Words, i);
      assign destinations[4*Word+:4] = 4'(i / 2);
    end
  endgenerate

  function automatic logic [5:0] state_at(input logic [PairBits-1:0] place, input logic copy);
    state_at = rf_threefish_folded_pkg::StateAt | 6'({place, copy});
  endfunction

  logic [PairBits-1:0] even_destination, odd_destination;
  logic [5:0] rotation, key_word, block_word, state_word, saved_word;

  assign even_destination = destinations[{pair, 1'b0, 2'b0}+:PairBits];
  assign odd_destination  = destinations[{pair, 1'b1, 2'b0}+:PairBits];
  assign rotation         = rotations[{round_q[2:0], pair, decrypt_i, 3'b0}+:6];
  assign key_word         = KeyAt | 6'(word_q);
  assign block_word       = rf_threefish_folded_pkg::BlockAt | 6'(word_q);
  assign state_word       = state_at(word_q[WordBits-1:1], 1'b0);
  assign saved_word       = rf_threefish_folded_pkg::SavedAt | 6'(word_q[WordBits-1:1]);

  // The operations of steps that go word by word. `own` is read from the bank that has this word
  // of the state, and `other` from the other bank.
  logic [5:0] own, other, third, target;
  logic reads_third, to_own_bank, to_other_bank;

  always_comb begin
    own           = ZeroAt;
    other         = ZeroAt;
    third         = block_word;
    reads_third   = 1'b0;
    target        = key_word;
    to_own_bank   = 1'b1;
    to_other_bank = 1'b1;
    paced_o       = 1'b0;
    case (step_i)
      rf_threefish_folded_pkg::Wipe: target = round_q[5:0];
      rf_threefish_folded_pkg::LoadKey: paced_o = 1'b1;
      rf_threefish_folded_pkg::LoadTweak: begin
        if (word_q[1] || (accumulate_i && !word_q[0])) own = TweakAt;
        third       = TweakAt | 6'd1;
        reads_third = word_q[1];
        target      = TweakAt | 6'(word_q[1:0]);
        paced_o     = !word_q[1];
      end
      rf_threefish_folded_pkg::LoadBlock: begin
        target  = block_word;
        paced_o = 1'b1;
      end
      rf_threefish_folded_pkg::ExtendKey: begin
        own         = key_word;
        third       = ParityAt;
        reads_third = word_q != '0;
        target      = ParityAt;
        paced_o     = word_q == '0;
      end
      rf_threefish_folded_pkg::Cipher: begin
        own           = (round_q[6:2] == '0) ? block_word : state_word;
        other         = KeyAt | 6'(key_index_q);
        third         = TweakAt | 6'(tweak_index_q);
        reads_third   = takes_tweak;
        target        = state_word;
        to_other_bank = 1'b0;
      end
      rf_threefish_folded_pkg::Emit: begin
        own           = state_word;
        to_own_bank   = 1'b0;
        to_other_bank = 1'b0;
        paced_o       = 1'b1;
      end
      rf_threefish_folded_pkg::Feed: begin
        own         = state_word;
        reads_third = 1'b1;
      end
      rf_threefish_folded_pkg::Save: begin
        own           = state_word;
        reads_third   = 1'b1;
        target        = saved_word;
        to_other_bank = 1'b0;
      end
      rf_threefish_folded_pkg::Restore: own = saved_word;
      // verilator coverage_off
      default: ;  // no step has the other codes
      // verilator coverage_on
    endcase
  end

  logic odd_word, adds, second_pass, copy;
  logic [4:0] subkey_number;

  assign odd_word        = word_q[0];
  assign adds            = ciphering || (loading_tweak && !word_q[1]);
  assign second_pass     = word_q[WordBits-1];
  assign copy            = round_q[0];
  assign subkey_number   = decrypt_i ? 5'(LastSubkey) - round_q[6:2] : round_q[6:2];
  assign subkey_number_o = (injecting && &word_q) ? subkey_number : '0;

  always_comb begin
    if (!mixing_q) begin
      even_source_o  = odd_word ? other : own;
      odd_source_o   = odd_word ? own : other;
      third_source_o = third;
      reads_third_o  = reads_third;
      rotation_o     = '0;
      even_target_o  = target;
      odd_target_o   = target;
      writes_even_o  = odd_word ? to_other_bank : to_own_bank;
      writes_odd_o   = odd_word ? to_own_bank : to_other_bank;
      if (wiping) action_o = rf_threefish_folded_pkg::Erase;
      else action_o = adds ? rf_threefish_folded_pkg::Add : rf_threefish_folded_pkg::Xor;
    end else if (!decrypt_i) begin
      even_source_o  = state_at(pair, copy);
      odd_source_o   = state_at(pair, copy);
      third_source_o = state_at(pair, copy);
      reads_third_o  = 1'b1;
      rotation_o     = rotation;
      even_target_o  = state_at(even_destination, !copy);
      odd_target_o   = state_at(odd_destination, !copy);
      writes_even_o  = 1'b1;
      writes_odd_o   = 1'b1;
      action_o       = rf_threefish_folded_pkg::Mix;
    end else begin
      even_source_o  = state_at(even_destination, copy);
      odd_source_o   = ZeroAt;
      third_source_o = state_at(odd_destination, copy);
      reads_third_o  = 1'b1;
      rotation_o     = second_pass ? rotation : '0;
      even_target_o  = state_at(pair, !copy);
      odd_target_o   = second_pass ? state_at(pair, !copy) : state_at(odd_destination, copy);
      writes_even_o  = second_pass;
      writes_odd_o   = 1'b1;
      action_o       = second_pass ? rf_threefish_folded_pkg::Unmix : rf_threefish_folded_pkg::Xor;
    end
  end

endmodule
