// Follows the blocks of a wide cipher core, for a checker that sets Latency and Slots.
//
// The rounds are cut away. While marked_q is high the checker has them pass a block's lowest bits
// on, as its mark. While it is low they give any value, so that no other property rests on marks.
localparam int MarkBits = 4;

logic marked_q, marks_wanted;
logic [MarkBits-1:0] entering_mark, leaving_mark;
logic [Slots-1:0] slot_valid;
logic [8*Slots-1:0] slot_laps;
logic [MarkBits*Slots-1:0] slot_marks;
logic ring_agrees;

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
    .entering_mark_i(entering_mark),
    .leaves_i       (out_valid_o),
    .leaving_mark_i (leaving_mark),
    .slot_valid_i   (slot_valid),
    .slot_laps_i    (slot_laps),
    .slot_marks_i   (slot_marks),
    .order_o        (order_o),
    .latency_o      (latency_o),
    .invariant_o    (ring_agrees)
);

assign bound_o = Latency;
