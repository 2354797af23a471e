// SPDX-License-Identifier: MIT
// Control of a looped Serpent core, and the subkeys that its steps hold.
//
// Blocks go round in batches of Stages slots. A stage keeps its subkeys while a batch passes, so
// on each clock just one stage needs new ones, and one source serves them all. The source runs two
// ticks ahead: what it fetches on a tick is held on the next, and meets the first slot after that.
module rf_serpent_loop #(
    parameter int Unroll         = 1,
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0,
    parameter bit StoredKeys     = 1'b0
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    output logic erasing_o,

    input  logic         load_key_i,
    input  logic [255:0] key_i,
    output logic         takes_key_o,

    input  logic offered_i,
    input  logic offered_decrypt_i,
    output logic admits_o,
    output logic decrypt_o,

    output logic [128*(Unroll+1)-1:0] subkeys_o
);

  localparam int StepsPerStage = Unroll / Stages;
  localparam logic [5:0] LastTick = 6'(32 / StepsPerStage);
  localparam logic [5:0] FirstSlotTick = 6'd2;
  localparam logic [5:0] LastSlotTick = 6'(Stages + 1);

  // A new key spends one tick on reaching the window of live subkeys.
  localparam logic [5:0] NewKeyTick = 6'd63;

  // A lone stage is free when a block finishes, so it can hold the last subkey too.
  localparam int LastHolder = (Stages == 1) ? 0 : Stages;

  logic [5:0] tick_q;
  logic running_q;  // the ticks go on by themselves
  logic waiting_q;  // for a block to open a batch
  logic open_q;  // this tick is a slot of the batch
  logic decrypt_q, turning_q;
  logic [LastHolder:0] due_q, due;  // the stage that takes the last fetch

  logic source_busy, source_done, wrong_direction, move, turn, restart, turning;
  logic [128*(Unroll+1)-1:0] fetched;

  assign wrong_direction = BothDirections && offered_i && offered_decrypt_i != decrypt_q;
  assign move = advance_i && (running_q || (waiting_q && offered_i));

  // Stored subkeys can be read from the other end at once. Live ones get there by an empty batch.
  assign turn = waiting_q && wrong_direction;
  assign restart = StoredKeys && turn;
  assign turning = BothDirections && !StoredKeys && turning_q;

  assign takes_key_o = !running_q && !source_busy;
  assign admits_o = open_q && !wrong_direction;
  assign decrypt_o = BothDirections && decrypt_q;

  genvar k;
  generate
    for (k = 0; k <= LastHolder; k++) begin : g_due
      logic in_order;
      assign in_order = tick_q != LastTick && tick_q != NewKeyTick && tick_q % 6'(Stages) == 6'(k);
      assign due[k]   = in_order || (tick_q == LastTick && k == LastHolder);
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    if (clear_i || load_key_i) begin
      tick_q    <= StoredKeys ? '0 : NewKeyTick;
      running_q <= !StoredKeys && !clear_i;
      waiting_q <= 1'b0;
      open_q    <= 1'b0;
      decrypt_q <= 1'b0;
      turning_q <= 1'b0;
      due_q     <= '0;
    end else if (move) begin
      tick_q    <= (restart || tick_q == LastTick) ? '0 : tick_q + 1'b1;
      running_q <= tick_q != FirstSlotTick - 1'b1;
      waiting_q <= tick_q == FirstSlotTick - 1'b1;
      open_q    <= tick_q == FirstSlotTick - 1'b1 || (open_q && !turn && tick_q != LastSlotTick);
      decrypt_q <= decrypt_q != (restart || (turning && tick_q == '0));
      turning_q <= !StoredKeys && (turn || (turning && tick_q != '0));
      due_q     <= restart ? '0 : due;
    end else if (source_done) begin
      running_q <= 1'b1;
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      waits_at_the_first_slot : assert (!waiting_q || tick_q == FirstSlotTick);
      slots_open_only_in_a_batch : assert (!open_q || running_q || waiting_q);
    end
  end
`endif

  if (StoredKeys) begin : g_stored
    logic [128*StepsPerStage-1:0] subkeys;

    rf_serpent_stored_keys #(
        .PerFetch(StepsPerStage)
    ) u_keys (
        .clk_i    (clk_i),
        .clear_i  (clear_i),
        .erasing_o(erasing_o),
        .load_i   (load_key_i),
        .key_i    (key_i),
        .busy_o   (source_busy),
        .done_o   (source_done),
        .fetch_i  (move),
        .decrypt_i(decrypt_o),
        .tick_i   (tick_q),
        .subkeys_o(subkeys)
    );

    assign fetched = {subkeys[127:0], {Stages{subkeys}}};
  end else begin : g_live
    rf_serpent_live_keys #(
        .Unroll        (Unroll),
        .Stages        (Stages),
        .BothDirections(BothDirections)
    ) u_keys (
        .clk_i    (clk_i),
        .clear_i  (clear_i),
        .load_i   (load_key_i),
        .key_i    (key_i),
        .fetch_i  (move),
        .decrypt_i(decrypt_o),
        .turning_i(turning),
        .tick_i   (tick_q),
        .subkeys_o(fetched)
    );

    assign erasing_o   = 1'b0;
    assign source_busy = 1'b0;
    assign source_done = 1'b0;
  end

  // With several stages, the one that is due while the loop waits is free already. Filling it
  // early keeps the input's handshake off these wide enables.
  logic refill;
  assign refill = (Stages == 1) ? move : advance_i;

  genvar s;
  generate
    for (s = 0; s <= Unroll; s++) begin : g_step
      if (s / StepsPerStage <= LastHolder) begin : g_hold
        logic [127:0] subkey_q;

        always_ff @(posedge clk_i) begin
          if (clear_i) subkey_q <= '0;
          else if (refill && due_q[s/StepsPerStage]) subkey_q <= fetched[128*s+:128];
        end

        assign subkeys_o[128*s+:128] = subkey_q;
      end else begin : g_share
        logic unused_fetch;
        assign unused_fetch = ^fetched[128*s+:128];
        assign subkeys_o[128*s+:128] = g_step[0].g_hold.subkey_q;
      end
    end
  endgenerate

endmodule
