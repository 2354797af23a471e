// The control of rf_hpc.
module rf_hpc_checker #(
    parameter int BlockBits      = 128,
    parameter int Stages         = 1,
    parameter int BothDirections = 0,
    parameter int HostKeys       = 0,
    parameter int Revision       = 1999
) (
    input logic clk_i,
    `include "rf_control_outputs.svh"
);

  localparam int KeyBits = 64, InBits = BlockBits, OutBits = BlockBits;
  localparam int Slots = (Stages == 4) ? 4 : 2;
  localparam int LaterLookUp = (BlockBits == 128) ? 2 : 3;
  localparam int Latency = 8 * Slots + 1;

  `include "rf_core_ports.svh"
  `include "rf_marked_blocks.svh"

  logic in_decrypt_i, whole_tables_i;
  logic [6:0] key_bits_i;
  logic [511:0] in_tweak_i;

  rf_hpc #(
      .BlockBits     (BlockBits),
      .Stages        (Stages),
      .BothDirections(BothDirections),
      .HostKeys      (HostKeys),
      .Revision      (Revision)
  ) dut (
      .*
  );

  assign invariant_o = ring_agrees;

  if (1) begin : \dut.core0 
    (* hierconn *) logic [BlockBits-1:0] entering, finished;
    (* hierconn *) logic word_last, whole;
    (* hierconn *) logic [7:0] \u_table.place_q ;

    assign entering_is_illegal = !whole || (in_decrypt_i && BothDirections == 0);
    assign entering_mark = entering[MarkBits-1:0];
    assign leaving_mark = finished[MarkBits-1:0];

    // A random run would hardly ever end a table on its 256th word. Any ending remains possible.
    logic ends_table, ends_anywhere;
    assign ends_table = whole_tables_i ? \u_table.place_q == '1 : ends_anywhere;

    if (HostKeys != 0) begin : g_from_host
      assign key_last_i = ends_table;
    end else begin : g_from_engine
      assign word_last = ends_table;
    end
  end

  for (genvar s = 0; s < 4; s++) begin : \dut.core0.u_ring.g_segment 
    (* hierconn *) logic valid, refused;
    (* hierconn *) logic [2:0] lap;
    (* hierconn *) logic [BlockBits-1:0] state, step_result;

    logic [MarkBits-1:0] anything;
    assign step_result[MarkBits-1:0] = marked_q ? state[MarkBits-1:0] : anything;

    if (Stages == 4 || s == 0 || s == LaterLookUp) begin : g_slot
      localparam int Slot = (Stages == 4) ? s : s / LaterLookUp;
      assign slot_valid[Slot] = valid;
      assign slot_refused[Slot] = refused;
      assign slot_laps[8*Slot+:8] = 8'(lap);
      assign slot_marks[MarkBits*Slot+:MarkBits] = state[MarkBits-1:0];
    end
  end

endmodule
