// SPDX-License-Identifier: MIT
// The folded engine's faster machine: Threefish in shift registers, a slice of every word a clock.
// It only encrypts. rf_threefish_folded_engine describes the ports.
//
// A step has a clock to start, a beat for each slice that it moves, and a clock to finish. A beat
// is issued on one clock and moves the registers on the next, so that their enables are registers.
module rf_threefish_folded_parallel #(
    parameter int Words  = 4,
    parameter int Width  = 16,
    parameter bit Chains = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input  logic [rf_threefish_folded_pkg::StepBits-1:0] step_i,
    input  logic                                         accumulate_i,
    output logic                                         done_o,

    output logic                              wanted_o,
    output logic [$clog2(64*Words/Width)-1:0] beat_o,
    input  logic                              held_i,
    input  logic [                 Width-1:0] data_i,
    output logic [                 Width-1:0] fetched_o
);

  localparam int Slices = 64 / Width;
  localparam int SliceBits = rf_threefish_folded_pkg::slice_bits(Width);
  localparam int Beats = Words * Slices;
  localparam int BeatBits = $clog2(Beats);
  localparam int Rounds = rf_threefish_pkg::rounds(64 * Words);

  // Each subkey turns the key and the tweak by a word. The step after the cipher turns them on to
  // where they began, during the words that are marked here.
  localparam int KeyTurnsLeft = Words - (Rounds / 4) % (Words + 1);
  localparam int TweakTurnsLeft = 2 - (Rounds / 4) % 3;
  localparam logic [Words-1:0] TurnsKey = ~({Words{1'b1}} << KeyTurnsLeft);
  localparam logic [Words-1:0] TurnsTweak = ~({Words{1'b1}} << TweakTurnsLeft);

  logic wiping, loading_key, loading_tweak, loading_block, extending, ciphering, emitting;
  logic feeding, saving, restoring;

  assign wiping        = step_i == rf_threefish_folded_pkg::Wipe;
  assign loading_key   = step_i == rf_threefish_folded_pkg::LoadKey;
  assign loading_tweak = step_i == rf_threefish_folded_pkg::LoadTweak;
  assign loading_block = step_i == rf_threefish_folded_pkg::LoadBlock;
  assign extending     = step_i == rf_threefish_folded_pkg::ExtendKey;
  assign ciphering     = step_i == rf_threefish_folded_pkg::Cipher;
  assign emitting      = step_i == rf_threefish_folded_pkg::Emit;
  assign feeding       = Chains && step_i == rf_threefish_folded_pkg::Feed;
  assign saving        = Chains && step_i == rf_threefish_folded_pkg::Save;
  assign restoring     = Chains && step_i == rf_threefish_folded_pkg::Restore;

  logic starting_q, running_q, done_q, last_beat_q;
  logic [BeatBits:0] beat_q;  // a wipe has twice the beats of a block
  logic [6:0] round_q;  // rounds done
  logic mixing_q;

  logic [$clog2(Words)-1:0] word;
  logic [SliceBits-1:0] slice;
  logic issue, injecting, has_no_work, all_rounds_done, last_beat_is_next;

  assign {word, slice}   = beat_o;
  assign issue           = running_q && !held_i;
  assign injecting       = ciphering && !mixing_q;
  assign has_no_work     = extending || (wiping && !Chains);
  assign all_rounds_done = (round_q & 7'(Rounds)) == 7'(Rounds);  // it never counts higher

  assign done_o          = done_q;
  assign wanted_o        = running_q;
  assign beat_o          = beat_q[BeatBits-1:0];

  always_comb begin
    if (slice != SliceBits'(Slices - 2)) last_beat_is_next = 1'b0;
    else if (ciphering) last_beat_is_next = all_rounds_done;
    else if (loading_tweak) last_beat_is_next = word[0];
    else last_beat_is_next = &word && (beat_q[BeatBits] || !(Chains && wiping));
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      starting_q  <= 1'b1;
      running_q   <= 1'b0;
      done_q      <= 1'b0;
      last_beat_q <= 1'b0;
    end else begin
      starting_q <= done_q;
      running_q  <= starting_q || (running_q && !(issue && last_beat_q));
      done_q     <= issue && last_beat_q;
      if (starting_q) last_beat_q <= has_no_work;
      else if (issue) last_beat_q <= last_beat_is_next;
    end
  end

  // The cipher is never held, which keeps the ports away from its counters.
  always_ff @(posedge clk_i) begin
    if (clear_i || done_q) begin
      beat_q   <= '0;
      round_q  <= '0;
      mixing_q <= 1'b0;
    end else begin
      if (issue) beat_q <= beat_q + 1'b1;
      if (ciphering && &slice) begin
        if (mixing_q) round_q <= round_q + 1'b1;
        mixing_q <= !(mixing_q && round_q[1:0] == 2'd3);
      end
    end
  end

  // The beat that was issued on the clock before.
  logic [Width-1:0] data_q;
  logic [SliceBits-1:0] slice_q;
  logic [4:0] subkey_number_q;
  logic issued_q, mixes_q, injects_q, turns_q, moves_state_q, moves_key_q, moves_tweak_q;

  logic moves_state, moves_key, moves_tweak;

  assign moves_state = ciphering || loading_block || emitting || feeding || saving;
  assign moves_key   = injecting || feeding || restoring || (emitting && TurnsKey[word]);
  assign moves_tweak = injecting || loading_tweak || (feeding && TurnsTweak[word]);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      data_q          <= '0;
      slice_q         <= '0;
      subkey_number_q <= '0;
      issued_q        <= 1'b0;
      mixes_q         <= 1'b0;
      injects_q       <= 1'b0;
      turns_q         <= 1'b0;
      moves_state_q   <= 1'b0;
      moves_key_q     <= 1'b0;
      moves_tweak_q   <= 1'b0;
    end else begin
      data_q          <= data_i;
      slice_q         <= slice;
      subkey_number_q <= (slice == '0) ? round_q[6:2] : '0;
      issued_q        <= issue;
      mixes_q         <= mixing_q;
      injects_q       <= injecting;
      turns_q         <= ciphering || emitting;
      moves_state_q   <= issue && moves_state;
      moves_key_q     <= issue && moves_key;
      moves_tweak_q   <= issue && moves_tweak;
    end
  end

  logic [Words*Width-1:0] subkey;
  logic [Width-1:0] new_key, new_tweak, position;

  // A step may become LoadKey only once its first beat is issued, so that is asked a clock later.
  // That beat moves the tweak too, which is loaded afresh for each block.
  rf_threefish_folded_keys #(
      .Words(Words),
      .Width(Width)
  ) u_keys (
      .clk_i          (clk_i),
      .clear_i        (clear_i),
      .slice_i        (slice_q),
      .moves_key_i    (moves_key_q || (issued_q && loading_key)),
      .turns_key_i    (turns_q),
      .key_i          (new_key),
      .moves_tweak_i  (moves_tweak_q),
      .turns_tweak_i  (!loading_tweak),
      .tweak_i        (new_tweak),
      .position_o     (position),
      .injects_i      (injects_q && issued_q),
      .subkey_number_i(subkey_number_q),
      .subkey_o       (subkey)
  );

  rf_threefish_folded_state #(
      .Words(Words),
      .Width(Width)
  ) u_state (
      .clk_i    (clk_i),
      .clear_i  (clear_i),
      .moves_i  (moves_state_q),
      .slice_i  (slice_q),
      .mixes_i  (mixes_q),
      .row_i    (round_q[2:0]),
      .injects_i(injects_q),
      .subkey_i (subkey),
      .data_i   (data_q),
      .data_o   (fetched_o)
  );

  if (Chains) begin : g_chaining
    rf_threefish_folded_chaining #(
        .Words(Words),
        .Width(Width)
    ) u_chaining (
        .clk_i        (clk_i),
        .clear_i      (clear_i),
        .beat_i       (beat_q),
        .keeps_i      (issue && (wiping || loading_block || saving)),
        .feeds_i      (feeding || saving),
        .saves_i      (saving),
        .restores_i   (restoring),
        .accumulates_i(issue && loading_tweak && accumulate_i && !word[0]),
        .data_i       (data_q),
        .state_i      (fetched_o),
        .position_i   (position),
        .key_o        (new_key),
        .tweak_o      (new_tweak)
    );
  end else begin : g_plain
    logic unused_chaining;
    assign unused_chaining = ^{accumulate_i, position};
    assign new_key         = data_q;
    assign new_tweak       = data_q;
  end

endmodule
