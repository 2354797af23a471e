// The control of rf_skein_folded.
module rf_skein_folded_checker #(
    parameter int StateBits  = 256,
    parameter int Width      = 16,
    parameter int AllMixes   = 0,
    parameter int DigestBits = StateBits,
    parameter int Mac        = 0
) (
    input logic clk_i,
    `include "rf_control_outputs.svh"
);

  localparam int KeyBits = Width, InBits = Width, OutBits = Width;
  localparam int Words = StateBits / 64;
  localparam int ResultBeats = (DigestBits + Width - 1) / Width;
  localparam bit Chains = 1'b1;

  `include "rf_core_ports.svh"
  `include "rf_folded_engine.svh"

  // The last block has five steps beside its cipher, and the output block has three.
  localparam int CipherClocks = cipher_clocks(1'b0);
  localparam int StepClocks = (AllMixes != 0) ? Words * Slices + 2 : Words * PacedClocks;
  localparam int OutputClocks = 3 * StepClocks + CipherClocks + ClocksToEmit;
  localparam int Bound = 5 * StepClocks + CipherClocks + OutputClocks + 1;

  `include "rf_owed_beats.svh"

  localparam int Streams = 1;

  `include "rf_beat_lengths.svh"
  `include "rf_skein_rules.svh"

  assign stream = '0;
  assign is_illegal = illegal_q[0];

  rf_skein_folded #(
      .StateBits (StateBits),
      .Width     (Width),
      .AllMixes  (AllMixes),
      .DigestBits(DigestBits),
      .Mac       (Mac)
  ) dut (
      .*
  );

  localparam logic [1:0] Key = 2'd0, Configuration = 2'd1, Message = 2'd2, Output = 2'd3;

  // As they are, or as they are about to be on the first clock of a block.
  logic [1:0] phase;
  logic last, listening, idle, new_block_is_sound;
  logic between_messages, bad_key, bad_message;

  if (1) begin : \dut.core0 
    (* hierconn *) logic [1:0] phase_q;
    (* hierconn *) logic new_block_q, last_q, listening_q, idle_q, message_is_next;
    (* hierconn *) logic bad_key_q, bad_message_q;

    logic opens_message;
    assign opens_message = last_q && message_is_next;
    assign phase = !new_block_q ? phase_q : opens_message ? Message : phase_q + 2'(last_q);
    assign last = last_q && !(new_block_q && message_is_next);
    assign listening = new_block_q ? !last : listening_q;
    assign between_messages = new_block_q ? opens_message : idle_q;
    assign idle = Mac != 0 && between_messages;
    assign {bad_key, bad_message} = {bad_key_q, bad_message_q};
    assign new_block_is_sound = !new_block_q || (loading_block && step_begins);
  end

  logic step_fits_phase, flags_are_sound, may_restore;
  logic [15:0] until_cipher_ends, after_step;

  always_comb begin
    case (step)
      rf_threefish_folded_pkg::Wipe: step_fits_phase = last && phase == (Mac != 0 ? Output : Key);
      rf_threefish_folded_pkg::LoadKey: step_fits_phase = phase == Key;
      rf_threefish_folded_pkg::Save: step_fits_phase = phase == Configuration;
      rf_threefish_folded_pkg::Restore: step_fits_phase = phase == Message;
      rf_threefish_folded_pkg::Feed: step_fits_phase = phase == Key || phase == Message;
      rf_threefish_folded_pkg::Emit: step_fits_phase = phase == Output;
      default: step_fits_phase = loading_block || loading_tweak || extending || ciphering;
    endcase
  end

  assign flags_are_sound = (last || phase == Key || phase == Message) &&
      (Mac != 0 || wiping || phase != Key) && (!listening || (loading_block && !last)) &&
      (!between_messages || (listening && phase == Message && issued == '0));

  assign may_restore = loading_block && phase == Message;

  always_comb begin
    if (ciphering) until_cipher_ends = '0;
    else if (extending) until_cipher_ends = 16'(CipherClocks);
    else if (loading_tweak) until_cipher_ends = 16'(CipherClocks + StepClocks);
    else if (may_restore) until_cipher_ends = 16'(CipherClocks + 3 * StepClocks);
    else until_cipher_ends = 16'(CipherClocks + 2 * StepClocks);

    if (phase == Output) after_step = until_cipher_ends + 16'(ClocksToEmit);
    else if (step == rf_threefish_folded_pkg::Feed) after_step = 16'(OutputClocks);
    else after_step = until_cipher_ends + 16'(StepClocks + OutputClocks);
  end

  assign input_ends = accept && in_last_i;
  assign result_is_due = !wiping && last && (phase == Message || phase == Output);
  assign beats_left = result_beats_left;
  assign clocks_left = emitting ? emit_clocks_left : step_clocks_left + after_step;

  logic in_message, verdicts_agree;

  assign in_message = !wiping && !between_messages && (phase == Message || phase == Output);
  assign verdicts_agree = bad_key == key_illegal_q && (Mac != 0 || !bad_key) &&
      key_open_q == (phase == Key && !last) && open_q[0] == (in_message && !last) &&
      (!in_message || illegal_q[0] == (bad_key || bad_message));

  assign invariant_o = engine_is_sound && debt_agrees && new_block_is_sound && step_fits_phase &&
      flags_are_sound && verdicts_agree;

endmodule
