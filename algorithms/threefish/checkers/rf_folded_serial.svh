// The part of rf_folded_engine.svh that is about rf_threefish_folded_serial.
(* hierconn *) logic [2:0] clock_q;
(* hierconn *) logic [$clog2(Slices)-1:0] slice_q;
(* hierconn *) logic [$clog2(Words)-1:0] word;
(* hierconn *) logic decrypt_i, paced, last_operation, streaming_q, pacing_q, turn_q, done_q;

logic [6:0] round;
logic mixing, last_word;

if (1) begin : u_sequencer
  (* hierconn *) logic [6:0] round_q;
  (* hierconn *) logic mixing_q, last_word_q;
  assign {round, mixing, last_word} = {round_q, mixing_q, last_word_q};
end

assign operation_begins = clock_q[0];
assign step_begins = clock_q[0] && word == '0;
assign issued = 8'(word * Slices) + (pacing_q ? 8'(slice_q) : turn_q ? 8'(Slices) : '0);

// An operation is in exactly one of its stages. Its last three slices overlap the next one.
logic before_turn, overlap_is_sound, timing_is_sound;
logic [5:0] stages;

assign before_turn = streaming_q && 32'(slice_q) <= Slices - 4;
assign stages = {clock_q, pacing_q, before_turn, turn_q};
assign overlap_is_sound = (32'(slice_q) != Slices - 3 || turn_q) &&
    (32'(slice_q) != Slices - 2 || clock_q[0]) && (32'(slice_q) != Slices - 1 || clock_q[1]);
assign timing_is_sound = stages != '0 && (stages & (stages - 1'b1)) == '0 &&
    (streaming_q ? overlap_is_sound : pacing_q || slice_q == '0) &&
    (!pacing_q || paced) && (!before_turn || !paced);

// The flags follow the counters by one and two clocks.
logic [7:0] final_word;
logic is_last_word, is_last_operation, flags_are_sound, counters_are_sound;

always_comb begin
  if (wiping) final_word = 8'd0;
  else if (loading_tweak) final_word = 8'd2;
  else final_word = (mixing && !decrypt_i) ? 8'(Words / 2 - 1) : 8'(Words - 1);
end

assign is_last_word = 8'(word) == final_word;
assign is_last_operation = is_last_word && (round == 7'(Rounds) || !(wiping || ciphering));
assign flags_are_sound = (clock_q[0] || last_word == is_last_word) &&
    (clock_q[1:0] != '0 || last_operation == is_last_operation) &&
    done_q == (turn_q && is_last_operation);
assign counters_are_sound = 8'(word) <= final_word && round <= 7'(Rounds) &&
    (wiping || ciphering || round == '0) &&
    (mixing ? ciphering && round != 7'(Rounds) : !ciphering || round[1:0] == '0);

assign machine_is_sound = timing_is_sound && flags_are_sound && counters_are_sound;

logic [15:0] clocks_done, operation_clocks_left, mixes_left, injections_left, operations_left;

assign clocks_done = clock_q[0] ? 16'd0 : clock_q[1] ? 16'd1 : clock_q[2] ? 16'd2 :
    16'd3 + 16'(slice_q);
assign operation_clocks_left =
    turn_q ? 16'd1 : 16'(paced ? PacedClocks : PlainClocks) - clocks_done;

assign mixes_left = ((16'(Rounds) - 16'(round)) * 16'(Words / 2)) << decrypt_i;
assign injections_left = 16'(Rounds / 4) - 16'(round[6:2]) + 16'(!mixing);
assign operations_left = mixes_left + 16'(injections_left * Words) - 16'(word) - 1'b1;

assign step_clocks_left = operation_clocks_left + (ciphering ?
    16'(operations_left * PlainClocks) : (16'(final_word) - 16'(word)) * 16'(PacedClocks));
assign fetch_clocks_left = pacing_q ? 16'd2 :
    turn_q ? 16'(ClocksToEmit + 1) : 16'(ClocksToEmit) - clocks_done;
