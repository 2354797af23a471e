// The control of rf_serpent, as a loop or a pipeline.
module rf_serpent_checker #(
    parameter int Unroll         = 1,
    parameter int Stages         = 1,
    parameter int BothDirections = 0,
    parameter int StoredKeys     = 0
) (
    input logic clk_i,
    `include "rf_control_outputs.svh"
);

  localparam int KeyBits = 256, InBits = 128, OutBits = 128;
  localparam bit Looped = Unroll != 0;
  localparam int Steps = Looped ? Unroll : 32;
  localparam int StepsPerStage = Steps / Stages;
  localparam int Laps = 32 / Steps;
  localparam int LapBits = Looped ? $clog2(Laps) : 1;
  localparam int Latency = Laps * Stages + 1;
  localparam int Slots = Stages;

  `include "rf_core_ports.svh"
  `include "rf_beat_lengths.svh"
  `include "rf_marked_blocks.svh"

  logic in_decrypt_i;

  rf_serpent #(
      .Unroll        (Unroll),
      .Stages        (Stages),
      .BothDirections(BothDirections),
      .StoredKeys    (StoredKeys)
  ) dut (
      .*
  );

  logic key_illegal_q, key_verdicts_agree;

  always_ff @(posedge clk_i) begin
    if (clear) key_illegal_q <= 1'b0;
    else if (key_valid_i && key_ready_o) begin
      key_illegal_q <= !key_fits_last || key_bits_i == '0;
    end
  end

  if (1) begin : \dut.core0 
    (* hierconn *) logic bad_key_q;
    assign key_verdicts_agree = bad_key_q == key_illegal_q;
  end

  assign entering_is_illegal = key_illegal_q || (in_decrypt_i && BothDirections == 0);
  assign entering_mark = in_data_i[MarkBits-1:0];
  assign leaving_mark = out_data_o[MarkBits-1:0];

  logic [Slots-1:0] will_return, lap_in_range;
  logic return_is_foreseen, loop_is_in_step, erasing_is_harmless;

  for (genvar r = 0; r < Slots; r++) begin : g_register
    assign will_return[r]  = slot_valid[r] && slot_laps[8*r+:8] != 8'(Laps - 1);
    assign lap_in_range[r] = !slot_valid[r] || slot_laps[8*r+:8] < 8'(Laps);
  end

  if (1) begin : \dut.core0.u_datapath 
    (* hierconn *) logic returning_q;
    (* hierconn *) logic [127:0] block_i, last_subkey;

    assign return_is_foreseen = returning_q == will_return[Slots-1];

    for (genvar s = 0; s < Steps; s++) begin : g_step
      (* hierconn *) logic enter, out_valid, out_refused;
      (* hierconn *) logic [LapBits-1:0] out_lap;
      (* hierconn *) logic [127:0] in_state, out_state, step_result, substituted;

      // The last subkey is added outside the round, so it is added here as well, to cancel.
      logic [MarkBits-1:0] any_result, any_substituted, passed, finished;
      assign passed = MarkBits'(enter ? block_i : in_state);
      assign finished = MarkBits'(in_state ^ last_subkey);
      assign step_result[MarkBits-1:0] = marked_q ? passed : any_result;
      assign substituted[MarkBits-1:0] = marked_q ? finished : any_substituted;

      if ((s + 1) % StepsPerStage == 0) begin : g_slot
        localparam int Slot = s / StepsPerStage;
        assign slot_valid[Slot] = out_valid;
        assign slot_refused[Slot] = out_refused;
        assign slot_laps[8*Slot+:8] = 8'(out_lap);
        assign slot_marks[MarkBits*Slot+:MarkBits] = out_state[MarkBits-1:0];
      end
    end
  end

  logic loop_is_active;

  // The loop lets blocks in on ticks 2 to Stages + 1, and no earlier block may return on those.
  if (Looped) begin : \dut.core0.g_loop.u_loop 
    (* hierconn *) logic [5:0] tick_q;
    (* hierconn *) logic running_q, waiting_q, open_q;

    logic [7:0] tick;  // which goes on counting where tick_q returns to 0
    logic [Slots-1:0] entered_in_time;

    assign tick = (tick_q == '0) ? 8'(Latency) : 8'(tick_q);

    for (genvar r = 0; r < Slots; r++) begin : g_register
      logic [7:0] entry_tick;
      assign entry_tick = tick - 8'(slot_laps[8*r+:8] * Stages) - 8'(r + 1);
      assign entered_in_time[r] = running_q && entry_tick >= 2 && entry_tick <= 8'(Stages + 1);
    end

    assign loop_is_active = running_q || waiting_q || open_q;
    assign loop_is_in_step = &(entered_in_time | ~will_return) && (!waiting_q || tick_q == 2) &&
        (!open_q || ((running_q || waiting_q) && tick_q >= 2 && tick_q <= 6'(Stages + 1))) &&
        (tick_q < 6'(Latency) || tick_q == '1);
  end else begin : g_pipeline
    assign loop_is_active  = 1'b0;
    assign loop_is_in_step = 1'b1;
  end

  // The datapath is held clear while the RAM is erased, so it must have no work then.
  if (Looped && StoredKeys != 0) begin : \dut.core0.g_loop.u_loop.g_stored.u_keys 
    (* hierconn *) logic wiping_q, flushing_q, expanding, expanded_valid;

    logic has_work;
    assign has_work = loop_is_active || expanding || expanded_valid || out_valid_o || |slot_valid;
    assign erasing_is_harmless = flushing_q ? !has_work : !wiping_q;
  end else begin : g_no_ram
    assign erasing_is_harmless = 1'b1;
  end

  assign invariant_o = ring_agrees && &lap_in_range && return_is_foreseen && loop_is_in_step &&
      erasing_is_harmless && key_verdicts_agree;

endmodule
