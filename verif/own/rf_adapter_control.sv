// SPDX-License-Identifier: MIT
// Says when someone else's core gets a key or a beat, and when it has answered. Nothing waits in a
// register on its way, so the cycles that are counted outside are the core's own.
//
// A job is what the core answers: a block, or else the whole message of a hash. Keys come only
// between messages. trial.cpp keeps to the same rules, and docs/reference/ports.md explains them.
`default_nettype wire
module rf_adapter_control #(
    parameter bit Hash        = 0,
    parameter bit Streams     = 0,  // start does not wait for ready, and nothing is held
    parameter bit Overlaps    = 0,  // a job may start before the last is done
    parameter bit ByEdge      = 1,  // only a rise of done counts
    parameter bit EachBlock   = 1,  // is a job
    parameter bit HoldsStart  = 0,
    parameter bit HasDone     = 1,
    parameter bit HasInit     = 0,
    parameter bit HasKeyDone  = 0,
    parameter bit HasOutReady = 0,
    parameter int Delay       = 0,  // of the output after done, or else after start
    parameter int Interval    = 1,
    parameter int Rest        = 1,
    parameter int KeyCycles   = 1,
    parameter int InitCycles  = 1,
    parameter int ResetCycles = 4,
    parameter int ResultBeats = 1,
    parameter int Room        = 1   // in the queue, in results
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic key_valid_i,
    input  logic key_last_i,
    output logic key_taken_o,
    input  logic beat_valid_i,
    input  logic beat_first_i,
    input  logic beat_last_i,
    input  logic beat_ends_block_i,
    output logic beat_shown_o,
    output logic beat_taken_o,
    output logic result_valid_o,
    output logic result_last_o,
    input  logic result_ready_i,
    input  logic delivered_i,        // the last beat of a result leaves the queue

    // The core's side.
    output logic reset_o,
    output logic key_start_o,
    input  logic key_ready_i,
    input  logic key_done_i,
    output logic init_o,
    output logic start_o,
    input  logic ready_i,
    input  logic done_i,
    output logic out_ready_o
);
  localparam int BootBits = $clog2(2 * ResetCycles + 1);
  localparam int PauseBits = $clog2(Interval + Rest + KeyCycles + InitCycles);
  localparam int JobBits = Overlaps ? 16 : 1;
  localparam int BeatBits = $clog2(ResultBeats + 1);
  localparam int RoomBits = $clog2(Room + 1);

  logic [BootBits-1:0] boot_q;
  logic [PauseBits-1:0] pause_q;
  logic [JobBits-1:0] jobs_q;
  logic [BeatBits-1:0] result_beat_q;
  logic [RoomBits-1:0] owed_q;
  logic was_done_q, was_key_done_q, expanding_q, after_init_q;
  logic closing_q;  // a hash has had the whole of a message

  function automatic logic [PauseBits-1:0] pause_for(input int cycles);
    pause_for = cycles > 1 ? PauseBits'(cycles - 1) : '0;
  endfunction

  // A core may need several clocks of reset, and as many to come out of it.
  logic awake, has_jobs, begins_job;
  assign reset_o = !rst_ni || boot_q < BootBits'(ResetCycles);
  assign awake = rst_ni && boot_q == BootBits'(2 * ResetCycles);
  assign has_jobs = jobs_q != '0;
  assign begins_job = beat_taken_o && (EachBlock ? beat_ends_block_i : beat_last_i);

  logic signals, answers, is_wanted, passes, finishes, frees;
  assign signals = !HasDone ? begins_job : awake && done_i && (!ByEdge || (has_jobs && !was_done_q));
  generate
    if (Delay == 0) begin : g_at_once
      assign answers = signals;
    end else begin : g_delayed
      logic [Delay-1:0] delay_q;
      always_ff @(posedge clk_i) delay_q <= rst_ni ? Delay'({delay_q, signals}) : '0;
      assign answers = awake && delay_q[Delay-1];
    end
  endgenerate
  assign is_wanted = !Hash || (closing_q && jobs_q == JobBits'(1));
  assign result_valid_o = answers && is_wanted;
  assign result_last_o = result_beat_q == BeatBits'(ResultBeats - 1);
  assign out_ready_o = !is_wanted || result_ready_i;
  assign passes = answers && (!HasOutReady || out_ready_o);
  assign finishes = passes && result_last_o;
  assign frees = (!Overlaps || (Hash && is_wanted)) && finishes;

  logic may_act, key_expanded;
  assign may_act = awake && pause_q == '0;
  assign key_start_o = may_act && key_valid_i && !has_jobs && !expanding_q && !beat_valid_i;
  assign key_taken_o = key_start_o && key_ready_i;
  assign key_expanded = expanding_q && key_done_i && !was_key_done_q;

  logic has_key, is_free, has_room, is_due, needs_init, offers;
  assign has_key = !expanding_q || (KeyCycles == 0 && key_expanded);
  assign is_free = !(Overlaps ? closing_q : has_jobs) || (Rest == 0 && frees);
  assign has_room = HasOutReady || !beat_first_i || owed_q < RoomBits'(Room) ||
                    (Rest == 0 && !Overlaps && delivered_i);
  assign is_due = may_act && beat_valid_i && has_key && is_free && has_room;
  assign needs_init = HasInit && beat_first_i && !after_init_q;
  assign offers = is_due && !needs_init;
  assign init_o = is_due && needs_init;
  assign start_o = (offers && (Streams || ready_i)) || (HoldsStart && has_jobs);
  assign beat_taken_o = offers && ready_i;
  assign beat_shown_o = Streams || beat_taken_o || init_o || after_init_q;

  always_ff @(posedge clk_i) begin
    if (!awake) boot_q <= boot_q + 1'b1;
    was_done_q <= done_i;
    was_key_done_q <= key_done_i;
    jobs_q <= jobs_q + JobBits'(begins_job) - JobBits'(finishes);
    owed_q <= owed_q + RoomBits'(beat_taken_o && beat_first_i) - RoomBits'(delivered_i);
    if (passes) result_beat_q <= result_last_o ? '0 : result_beat_q + 1'b1;
    closing_q <= Hash && ((closing_q && !frees) || (beat_taken_o && beat_last_i));
    expanding_q <= HasKeyDone && ((expanding_q && !key_expanded) || (key_taken_o && key_last_i));
    after_init_q <= init_o || (after_init_q && !beat_taken_o);

    if (beat_taken_o && beat_ends_block_i) pause_q <= pause_for(Interval);
    else if (init_o) pause_q <= pause_for(InitCycles);
    else if (HasKeyDone ? key_expanded : key_taken_o && key_last_i) pause_q <= pause_for(KeyCycles);
    else if (frees) pause_q <= pause_for(Rest);
    else if (pause_q != '0) pause_q <= pause_q - 1'b1;

    if (!rst_ni) begin
      {boot_q, pause_q, jobs_q, owed_q, result_beat_q, closing_q, expanding_q, after_init_q} <= '0;
    end
  end
endmodule
