// SPDX-License-Identifier: MIT
// Control of a looped Threefish core: the key register, and the entry to the loop.
//
// Blocks go round in batches of Stages slots, all on the same lap and in the same direction, so one
// key register that slides along the extended key serves them all. Lap 0 takes new blocks. The last
// lap only adds the last subkey, and the key then jumps back to where the batch started.
module rf_threefish_loop #(
    parameter int BlockBits      = 256,
    parameter int Unroll         = 1,
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    input  logic                 load_key_i,
    input  logic [BlockBits-1:0] key_data_i,
    output logic [BlockBits-1:0] key_o,

    input  logic offered_i,
    input  logic offered_decrypt_i,
    input  logic accept_i,
    output logic admits_o,

    input  logic occupied_i,
    output logic idle_o,

    input logic                                 first_tail_i,
    input logic [rf_threefish_pkg::LapBits-1:0] first_lap_i,

    // The tag of the slot that enters the datapath.
    output logic                                 decrypt_o,
    output logic                                 tail_o,
    output logic [rf_threefish_pkg::LapBits-1:0] lap_o
);

  localparam int LapBits = rf_threefish_pkg::LapBits;
  localparam int Rounds = rf_threefish_pkg::rounds(BlockBits);
  localparam int LastLap = Rounds / Unroll;
  localparam int LastSubkey = Rounds / 4;
  localparam int SubkeysPerLap = rf_threefish_pkg::injections(Unroll, Rounds);
  localparam int CounterBits = $clog2(LastLap + 1);
  localparam int SlotBits = (Stages > 1) ? $clog2(Stages) : 1;

  logic [CounterBits-1:0] lap_q;
  logic [SlotBits-1:0] slot_q;
  logic decrypt_q;
  logic [BlockBits-1:0] key_q, key_stepped, key_jumped;
  logic started, running, wrong_direction, turn, subkey_spent, batch_done;

  assign started = lap_q != '0 || (Stages > 1 && slot_q != '0);
  assign running = started || accept_i;
  assign idle_o = !started && !occupied_i;

  assign wrong_direction = BothDirections && offered_i && offered_decrypt_i != decrypt_q;
  assign turn = wrong_direction && idle_o;
  assign admits_o = lap_q == '0 && !wrong_direction;

  assign decrypt_o = BothDirections && decrypt_q;
  assign tail_o = running && (Stages == 1 || slot_q == SlotBits'(Stages - 1));
  assign lap_o = LapBits'(lap_q);
  assign key_o = key_q;

  assign subkey_spent = advance_i && first_tail_i && 2'(first_lap_i * Unroll) == 2'b0;
  assign batch_done = first_lap_i == LapBits'(LastLap);

  rf_threefish_window #(
      .Words         (BlockBits / 64),
      .Parity        (rf_threefish_pkg::KeyParity),
      .ForwardOffset (SubkeysPerLap),
      .BackwardOffset(-SubkeysPerLap)
  ) u_step (
      .backward_i(decrypt_o),
      .window_i  (key_q),
      .window_o  (key_stepped)
  );

  // The key is at the last subkey when encryption has finished and when decryption is to start.
  rf_threefish_window #(
      .Words         (BlockBits / 64),
      .Parity        (rf_threefish_pkg::KeyParity),
      .ForwardOffset (LastSubkey),
      .BackwardOffset(-LastSubkey)
  ) u_jump (
      .backward_i(decrypt_o == turn),
      .window_i  (key_q),
      .window_o  (key_jumped)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      lap_q  <= '0;
      slot_q <= '0;
    end else if (advance_i && running) begin
      slot_q <= tail_o ? '0 : slot_q + 1'b1;
      if (tail_o) lap_q <= (lap_q == CounterBits'(LastLap)) ? '0 : lap_q + 1'b1;
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      counts_stay_in_range : assert (32'(lap_q) <= LastLap && 32'(slot_q) < Stages);
      blocks_enter_on_lap_0 : assert (!accept_i || lap_q == '0);
    end
  end
`endif

  always_ff @(posedge clk_i) begin
    if (clear_i || load_key_i) decrypt_q <= 1'b0;
    else if (turn) decrypt_q <= !decrypt_q;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) key_q <= '0;
    else if (load_key_i) key_q <= key_data_i;
    else if (turn || subkey_spent) key_q <= (turn || batch_done) ? key_jumped : key_stepped;
  end

endmodule
