// The specification of a folded core, for a checker that sets ResultBeats and Bound. The last beat
// of a block or message makes the core owe a result's beats. It must send just those, and soon.

// The checker fills these in. The last two are what the core's own state implies.
logic input_ends, is_illegal;  // the latest block or message, or its key
logic [7:0] beats_left;
logic [15:0] clocks_left;  // at most, until the next beat

logic [7:0] owed_q;
logic [15:0] waited_q;
logic waiting, last_is_due, debt_agrees;

assign waiting = owed_q != '0 && !out_valid_o;

always_ff @(posedge clk_i) begin
  if (clear) begin
    owed_q   <= '0;
    waited_q <= '0;
  end else begin
    owed_q   <= owed_q + (input_ends ? 8'(ResultBeats) : '0) - 8'(out_valid_o && out_ready_i);
    waited_q <= waiting ? waited_q + 1'b1 : '0;
  end
end

assign last_is_due = owed_q == 8'd1 || owed_q == 8'(ResultBeats + 1);

// Nothing can overtake a result if new input waits until its last beat is on the port.
assign order_o = (!out_valid_o || (owed_q != '0 && out_last_o == last_is_due)) &&
    (!accept || owed_q == 8'(out_valid_o));
assign latency_o = waited_q < 16'(Bound);

// New input may have begun while a last beat is stalled, and `stall` speaks for that.
assign refusal_o = error_is_blank && (!out_valid_o || was_stalled || out_error_o == is_illegal);
assign bound_o = Bound;

assign debt_agrees = owed_q == beats_left && (owed_q != '0 || waited_q == '0) &&
    (!waiting || 17'(waited_q) + 17'(clocks_left) < 17'(Bound));

assign out_tag = '0;
