// The specification of a wide core: a delay line that moves on every clock without a stall. What
// enters must leave exactly Latency moves later with the same mark, and nothing else may leave.
//
// The invariant ties the line to the core's ring of Slots registers: what has made n moves since it
// entered is in register n % Slots, on lap n / Slots.
module rf_timeline_monitor #(
    parameter int Latency  = 2,
    parameter int Slots    = 1,
    parameter int MarkBits = 4
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,
    input logic marked_i,   // whether marks are to be compared

    input logic                enters_i,
    input logic [MarkBits-1:0] entering_mark_i,
    input logic                leaves_i,
    input logic [MarkBits-1:0] leaving_mark_i,

    input logic [         Slots-1:0] slot_valid_i,
    input logic [       8*Slots-1:0] slot_laps_i,
    input logic [MarkBits*Slots-1:0] slot_marks_i,

    output logic order_o,
    output logic latency_o,
    output logic invariant_o
);

  logic [Latency-1:0] valid_q;
  logic [MarkBits*Latency-1:0] marks_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) valid_q <= '0;
    else if (advance_i) valid_q <= Latency'({valid_q, enters_i});
    if (advance_i) marks_q <= (MarkBits * Latency)'({marks_q, entering_mark_i});
  end

  logic due, mark_is_right;
  assign due = valid_q[Latency-1];
  assign mark_is_right = !marked_i || leaving_mark_i == marks_q[MarkBits*(Latency-1)+:MarkBits];

  // What entered during a stall would be missing from the line.
  assign order_o = leaves_i == due && (!due || mark_is_right) && (advance_i || !enters_i);
  assign latency_o = !due || leaves_i;

  logic [Latency-1:0] agrees;

  for (genvar n = 0; n < Latency - 1; n++) begin : g_move
    localparam int Slot = n % Slots;

    logic present, same_mark;
    assign present = slot_valid_i[Slot] && slot_laps_i[8*Slot+:8] == 8'(n / Slots);
    assign same_mark = slot_marks_i[MarkBits*Slot+:MarkBits] == marks_q[MarkBits*n+:MarkBits];
    assign agrees[n] = valid_q[n] == present && (!present || !marked_i || same_mark);
  end

  // The properties themselves speak for the end of the line.
  assign agrees[Latency-1] = 1'b1;
  assign invariant_o = &agrees;

endmodule
