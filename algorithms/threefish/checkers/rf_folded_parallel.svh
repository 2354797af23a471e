// The part of rf_folded_engine.svh that is about rf_threefish_folded_parallel.
localparam int Beats = Words * Slices;

(* hierconn *) logic starting_q, running_q, done_q, last_beat_q, mixing_q;
(* hierconn *) logic [$clog2(Beats):0] beat_q;
(* hierconn *) logic [6:0] round_q;

assign operation_begins = starting_q;
assign step_begins = starting_q;
assign issued = 8'(beat_q);

logic [15:0] beats_in_step, passes_left, beats_to_issue;

assign passes_left =
    16'(Rounds) - 16'(round_q) + 16'(Rounds / 4) - 16'(round_q[6:2]) + 16'(!mixing_q);

always_comb begin
  if (wiping) beats_in_step = Chains ? 16'(2 * Beats) : 16'd1;
  else if (extending) beats_in_step = 16'd1;
  else beats_in_step = loading_tweak ? 16'(2 * Slices) : 16'(Beats);

  if (done_q) beats_to_issue = '0;
  else if (ciphering) beats_to_issue = 16'(passes_left * Slices) - 16'(beat_q) % 16'(Slices);
  else beats_to_issue = beats_in_step - 16'(beat_q);
end

logic timing_is_sound, rounds_are_sound, beats_are_sound;

assign timing_is_sound = 2'(starting_q) + 2'(running_q) + 2'(done_q) == 2'd1 &&
    (!starting_q || {beat_q, round_q, mixing_q} == '0) &&
    (!running_q || last_beat_q == (beats_to_issue == 16'd1));
assign rounds_are_sound = done_q ||
    (round_q <= 7'(Rounds) && (mixing_q ? round_q != 7'(Rounds) : round_q[1:0] == '0));
assign beats_are_sound = {round_q, mixing_q} == '0 &&
    (done_q ? wiping || 16'(beat_q) == beats_in_step : 16'(beat_q) < beats_in_step);
assign machine_is_sound = timing_is_sound && (ciphering ? rounds_are_sound : beats_are_sound);

assign step_clocks_left = 16'(starting_q) + beats_to_issue + 16'd1;
assign fetch_clocks_left = running_q ? 16'd2 : 16'(ClocksToEmit);
