// Follows the blocks of a wide cipher core, for a checker that sets Latency and Slots.
//
// The rounds are cut away. While marked_q is high the checker has them pass a block's lowest bits
// on, as its mark. While it is low they give any value, so that no other property rests on marks.
// A refused block has the mark 0, and a second timeline follows which blocks those are.
localparam int MarkBits = 4;

logic marked_q, marks_wanted;
logic [MarkBits-1:0] entering_mark, leaving_mark;
logic entering_is_illegal;
logic [Slots-1:0] slot_valid, slot_refused;
logic [8*Slots-1:0] slot_laps;
logic [MarkBits*Slots-1:0] slot_marks, kept_marks;
logic marks_agree, refusals_agree, refusals_in_order, ring_agrees;

for (genvar r = 0; r < Slots; r++) begin : g_kept
  assign kept_marks[MarkBits*r+:MarkBits] = slot_refused[r] ? '0 : slot_marks[MarkBits*r+:MarkBits];
end

logic [MarkBits-1:0] mark_due, mark_seen;
assign mark_due  = entering_is_illegal ? '0 : entering_mark;
assign mark_seen = out_error_o ? '0 : leaving_mark;

always_ff @(posedge clk_i) begin
  if (clear) marked_q <= marks_wanted;
end

rf_timeline_monitor #(
    .Latency (Latency),
    .Slots   (Slots),
    .MarkBits(MarkBits)
) u_timeline (
    .clk_i          (clk_i),
    .clear_i        (clear),
    .advance_i      (advance),
    .marked_i       (marked_q),
    .enters_i       (accept),
    .entering_mark_i(mark_due),
    .leaves_i       (out_valid_o),
    .leaving_mark_i (mark_seen),
    .slot_valid_i   (slot_valid),
    .slot_laps_i    (slot_laps),
    .slot_marks_i   (kept_marks),
    .order_o        (order_o),
    .latency_o      (latency_o),
    .invariant_o    (marks_agree)
);

logic unused_latency;

rf_timeline_monitor #(
    .Latency (Latency),
    .Slots   (Slots),
    .MarkBits(1)
) u_refusals (
    .clk_i          (clk_i),
    .clear_i        (clear),
    .advance_i      (advance),
    .marked_i       (1'b1),
    .enters_i       (accept),
    .entering_mark_i(entering_is_illegal),
    .leaves_i       (out_valid_o),
    .leaving_mark_i (out_error_o),
    .slot_valid_i   (slot_valid),
    .slot_laps_i    (slot_laps),
    .slot_marks_i   (slot_refused),
    .order_o        (refusals_in_order),
    .latency_o      (unused_latency),
    .invariant_o    (refusals_agree)
);

assign refusal_o = refusals_in_order && error_is_blank;
assign ring_agrees = marks_agree && refusals_agree;
assign out_tag = '0;
assign bound_o = Latency;
