// The control of rf_skein. One timeline follows each block to its feed-forward, and two more each
// message from its last block to its digest or error.
module rf_skein_checker #(
    parameter int StateBits  = 256,
    parameter int Unroll     = 1,
    parameter int Stages     = 1,
    parameter int DigestBits = StateBits,
    parameter int Mac        = 0,
    parameter int MaskOutput = 1
) (
    input logic clk_i,
    `include "rf_control_outputs.svh"
);

  localparam int KeyBits = StateBits, InBits = StateBits, OutBits = DigestBits;
  localparam int Rounds = (StateBits == 1024) ? 80 : 72;
  localparam int Steps = rf_threefish_pkg::steps(Unroll, Rounds);
  localparam int LastLap = Rounds / Unroll;
  localparam int IdBits = $clog2(Stages > 1 ? Stages : 2);
  localparam int Latency = 2 * Stages * (LastLap + 1) + 1;

  // A block's stream, whether it is its message's first and last, and four bits of its data.
  localparam int MarkBits = IdBits + 2 + 4;

  localparam int Streams = Stages;

  `include "rf_core_ports.svh"
  `include "rf_beat_lengths.svh"
  `include "rf_skein_rules.svh"

  logic [IdBits-1:0] in_id_i, out_id_o;

  rf_skein #(
      .StateBits (StateBits),
      .Unroll    (Unroll),
      .Stages    (Stages),
      .DigestBits(DigestBits),
      .Mac       (Mac),
      .MaskOutput(MaskOutput)
  ) dut (
      .*
  );

  assign out_tag = 4'(out_id_o);
  assign bound_o = Latency;

  logic is_empty;

  assign stream   = (Stages == 1) ? '0 : in_id_i;
  assign is_empty = in_last_i && in_bits_i[$clog2(StateBits):3] == '0;

  // As rf_skein_ring places them.
  function automatic bit registered(input int s);
    int round_stages, injections;
    round_stages = (Stages < Unroll) ? Stages : Unroll;
    injections = rf_threefish_pkg::injections(Unroll, Rounds);
    if (s % 5 == 1) begin
      registered = rf_threefish_pkg::spread(s / 5 + 1, Stages - round_stages, injections);
    end else begin
      registered = s == 0 || rf_threefish_pkg::spread(s - (s + 4) / 5, round_stages, Unroll);
    end
  endfunction

  function automatic int registers_before(input int step);
    int s;
    registers_before = 0;
    for (s = 0; s < step; s++) begin
      if (registered(s)) registers_before = registers_before + 1;
    end
  endfunction

  logic [Stages-1:0] has_block, is_finishing, tag_is_sound;
  logic [Stages-1:0] is_refused, is_keying, has_open_key, verdict_is_sound;
  logic [8*Stages-1:0] block_laps, finishing_laps;
  logic [MarkBits*Stages-1:0] block_marks;
  logic [IdBits*Stages-1:0] streams;

  for (genvar s = 0; s < Steps; s++) begin : \dut.core0.u_ring.g_step 
    (* hierconn *) logic [2:0] phase;
    (* hierconn *) logic first, last, busy, continues, refused;
    (* hierconn *) logic [6:0] lap;
    (* hierconn *) logic [StateBits-1:0] block;

    if (registered(s)) begin : g_slot
      localparam int Slot = registers_before(s);

      logic [IdBits-1:0] id;
      logic in_message, in_output, is_vacant;

      assign id = IdBits'((5'(out_id_o) + 5'(Stages - Slot)) % 5'(Stages));
      assign in_message = phase == rf_skein_pkg::Message;
      assign in_output = phase == rf_skein_pkg::Output;
      assign is_vacant = phase == rf_skein_pkg::Vacant || phase == rf_skein_pkg::Digest;

      assign has_block[Slot] = in_message && busy;
      assign block_laps[8*Slot+:8] = 8'(lap);
      assign block_marks[MarkBits*Slot+:MarkBits] = {id, first, last, block[3:0]};

      assign is_finishing[Slot] = (in_message && last) || in_output;
      assign finishing_laps[8*Slot+:8] = 8'(lap) + (in_output ? 8'(LastLap + 1) : '0);
      assign streams[IdBits*Slot+:IdBits] = id;

      assign tag_is_sound[Slot] = continues == (busy && lap != 7'(LastLap)) &&
          (busy ? !is_vacant && lap <= 7'(LastLap) : !is_finishing[Slot]) &&
          open_q[id] == (in_message && !last);

      assign is_refused[Slot] = refused;
      assign is_keying[Slot] = !is_vacant && !in_message && !in_output;
      assign has_open_key[Slot] = phase == rf_skein_pkg::Key && !last;
      assign verdict_is_sound[Slot] = phase <= rf_skein_pkg::Configuration &&
          (!open_q[id] || refused == illegal_q[id]) &&
          (!is_keying[Slot] || refused == key_illegal_q);
    end
  end

  logic blocks_in_order, blocks_on_time, blocks_agree, digests_in_order, digests_agree;

  rf_timeline_monitor #(
      .Latency (Stages * LastLap + 1),
      .Slots   (Stages),
      .MarkBits(MarkBits)
  ) u_blocks (
      .clk_i          (clk_i),
      .clear_i        (clear),
      .advance_i      (advance),
      .marked_i       (1'b1),
      .enters_i       (accept),
      .entering_mark_i({stream, !open_q[stream], in_last_i, is_empty ? 4'b0 : in_data_i[3:0]}),
      .leaves_i       (has_block[0] && block_laps[7:0] == 8'(LastLap)),
      .leaving_mark_i (block_marks[MarkBits-1:0]),
      .slot_valid_i   (has_block),
      .slot_laps_i    (block_laps),
      .slot_marks_i   (block_marks),
      .order_o        (blocks_in_order),
      .latency_o      (blocks_on_time),
      .invariant_o    (blocks_agree)
  );

  rf_timeline_monitor #(
      .Latency (Latency),
      .Slots   (Stages),
      .MarkBits(IdBits)
  ) u_digests (
      .clk_i          (clk_i),
      .clear_i        (clear),
      .advance_i      (advance),
      .marked_i       (1'b1),
      .enters_i       (accept && in_last_i),
      .entering_mark_i(stream),
      .leaves_i       (out_valid_o),
      .leaving_mark_i (out_id_o),
      .slot_valid_i   (is_finishing),
      .slot_laps_i    (finishing_laps),
      .slot_marks_i   (streams),
      .order_o        (digests_in_order),
      .latency_o      (latency_o),
      .invariant_o    (digests_agree)
  );

  logic refusals_in_order, refusals_agree, unused_latency;

  rf_timeline_monitor #(
      .Latency (Latency),
      .Slots   (Stages),
      .MarkBits(1)
  ) u_refusals (
      .clk_i          (clk_i),
      .clear_i        (clear),
      .advance_i      (advance),
      .marked_i       (1'b1),
      .enters_i       (accept && in_last_i),
      .entering_mark_i(message_illegal),
      .leaves_i       (out_valid_o),
      .leaving_mark_i (out_error_o),
      .slot_valid_i   (is_finishing),
      .slot_laps_i    (finishing_laps),
      .slot_marks_i   (is_refused),
      .order_o        (refusals_in_order),
      .latency_o      (unused_latency),
      .invariant_o    (refusals_agree)
  );

  logic key_is_sound;

  if (1) begin : \dut.core0 
    (* hierconn *) logic keyed, key_refused;

    logic one_keys_at_most;
    assign one_keys_at_most = (is_keying & (is_keying - 1'b1)) == '0;
    assign key_is_sound = one_keys_at_most && key_open_q == (has_open_key != '0) &&
        (!keyed || (is_keying == '0 && key_refused == key_illegal_q));
  end

  assign order_o = blocks_in_order && digests_in_order;
  assign refusal_o = refusals_in_order && error_is_blank;
  assign invariant_o = blocks_agree && digests_agree && refusals_agree && &tag_is_sound &&
      &verdict_is_sound && key_is_sound && 32'(out_id_o) < Stages;

endmodule
