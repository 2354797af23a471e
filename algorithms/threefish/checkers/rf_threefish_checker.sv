// The control of rf_threefish, as a loop or a pipeline.
module rf_threefish_checker #(
    parameter int BlockBits      = 256,
    parameter int Unroll         = 1,
    parameter int Stages         = 1,
    parameter int BothDirections = 0,
    parameter int MaskOutput     = 1
) (
    input logic clk_i,
    `include "rf_control_outputs.svh"
);

  localparam int KeyBits = BlockBits, InBits = BlockBits, OutBits = BlockBits;
  localparam int Rounds = (BlockBits == 1024) ? 80 : 72;
  localparam int Steps = rf_threefish_pkg::steps(Unroll, Rounds);
  localparam bit Looped = Unroll != 0;
  localparam int LastLap = Looped ? Rounds / Unroll : 0;
  localparam int Latency = Looped ? Stages * LastLap + (Stages > Unroll ? 2 : 1) : Stages;
  localparam int Slots = Stages;

  `include "rf_core_ports.svh"
  `include "rf_marked_blocks.svh"

  logic in_decrypt_i;
  logic [127:0] in_tweak_i;

  rf_threefish #(
      .BlockBits     (BlockBits),
      .Unroll        (Unroll),
      .Stages        (Stages),
      .BothDirections(BothDirections),
      .MaskOutput    (MaskOutput)
  ) dut (
      .*
  );

  assign entering_is_illegal = in_decrypt_i && BothDirections == 0;
  assign entering_mark = in_data_i[MarkBits-1:0];
  assign leaving_mark = out_data_o[MarkBits-1:0];

  function automatic int registers_before(input int step);
    int s;
    registers_before = 0;
    for (s = 0; s < step; s++) begin
      if (rf_threefish_pkg::registered(s, Unroll, Stages, Rounds)) begin
        registers_before = registers_before + 1;
      end
    end
  endfunction

  for (genvar s = 0; s <= Steps; s++) begin : \dut.core0.u_datapath.g_step 
    (* hierconn *) logic valid, refused;
    (* hierconn *) logic [6:0] lap;
    (* hierconn *) logic [BlockBits-1:0] state, step_result;

    if (s < Steps) begin : g_cut
      logic [MarkBits-1:0] anything;
      assign step_result[MarkBits-1:0] = marked_q ? state[MarkBits-1:0] : anything;
    end

    if (rf_threefish_pkg::registered(s, Unroll, Stages, Rounds)) begin : g_slot
      localparam int Slot = registers_before(s);
      assign slot_valid[Slot] = valid;
      assign slot_refused[Slot] = refused;
      assign slot_laps[8*Slot+:8] = 8'(lap);
      assign slot_marks[MarkBits*Slot+:MarkBits] = state[MarkBits-1:0];
    end
  end

  logic [Slots-1:0] on_its_lap;
  logic counts_in_range;

  if (Looped) begin : \dut.core0.g_loop.u_loop 
    (* hierconn *) logic [$clog2(LastLap+1)-1:0] lap_q;
    (* hierconn *) logic [$clog2(Stages > 1 ? Stages : 2)-1:0] slot_q;

    logic [7:0] lap_before;
    assign lap_before = (lap_q == '0) ? 8'(LastLap) : 8'(lap_q) - 1'b1;
    assign counts_in_range = 32'(lap_q) <= LastLap && 32'(slot_q) < Stages;

    // The first slot_q registers hold blocks that have begun the present lap.
    for (genvar r = 0; r < Slots; r++) begin : g_register
      assign on_its_lap[r] = slot_laps[8*r+:8] == (r < 32'(slot_q) ? 8'(lap_q) : lap_before);
    end
  end else begin : g_pipeline
    assign counts_in_range = 1'b1;

    for (genvar r = 0; r < Slots; r++) begin : g_register
      assign on_its_lap[r] = slot_laps[8*r+:8] == '0;
    end
  end

  assign invariant_o = ring_agrees && counts_in_range && &(on_its_lap | ~slot_valid) &&
      (BothDirections == 0 || slot_refused == '0);

endmodule
