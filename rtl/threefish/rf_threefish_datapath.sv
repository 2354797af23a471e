// SPDX-License-Identifier: MIT
// The chain of injections and rounds of a Threefish core, with its pipeline registers.
//
// A slot is a block's state and tweak, with a tag: whether it holds a block, its direction, whether
// it is refused, its lap of the loop, and whether it is the tail of its batch. The tweak is the
// window of the lap's first subkey. So is key_i in a loop, for the slot at the first injection; in
// the full pipeline key_i is the key itself.
module rf_threefish_datapath #(
    parameter int BlockBits      = 256,
    parameter int Unroll         = 1,
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0
) (
    input logic                 clk_i,
    input logic                 clear_i,
    input logic                 advance_i,
    input logic [BlockBits-1:0] key_i,

    // The slot that enters the chain.
    input logic                                 valid_i,
    input logic                                 decrypt_i,
    input logic                                 refused_i,
    input logic                                 tail_i,
    input logic [rf_threefish_pkg::LapBits-1:0] lap_i,
    input logic [                        127:0] tweak_i,
    input logic [                BlockBits-1:0] state_i,

    // The slot at the first injection, which paces the key.
    output logic                                 first_tail_o,
    output logic [rf_threefish_pkg::LapBits-1:0] first_lap_o,

    // The slot at the end of the chain, for a loop's next lap.
    output logic                 end_valid_o,
    output logic                 end_refused_o,
    output logic [        127:0] end_tweak_o,
    output logic [BlockBits-1:0] end_state_o,

    output logic                 result_valid_o,
    output logic                 result_error_o,
    output logic [BlockBits-1:0] result_o,
    output logic                 occupied_o
);

  localparam int LapBits = rf_threefish_pkg::LapBits;
  localparam int Words = BlockBits / 64;
  localparam int Rounds = rf_threefish_pkg::rounds(BlockBits);
  localparam int LastSubkey = Rounds / 4;
  localparam int Steps = rf_threefish_pkg::steps(Unroll, Rounds);
  localparam bit Looped = Unroll != rf_threefish_pkg::UnrollAll;
  localparam int ResultStep = Looped ? 1 : Steps;
  localparam int ResultLap = Looped ? Rounds / Unroll : 0;

  logic [Steps:0] occupied;

  // Block s holds the optional register before step s, and the step. The last has no step.
  genvar s;
  generate
    for (s = 0; s <= Steps; s++) begin : g_step
      logic valid_d, decrypt_d, refused_d, tail_d, valid, decrypt, refused, tail;
      logic [LapBits-1:0] lap_d, lap;
      logic [127:0] tweak_d, tweak;
      logic [BlockBits-1:0] state_d, state, step_result;

      if (s == 0) begin : g_entry
        assign {valid_d, decrypt_d, tail_d, lap_d} = {valid_i, decrypt_i, tail_i, lap_i};
        assign refused_d = refused_i;
        assign tweak_d = tweak_i;
        assign state_d = state_i;
      end else begin : g_link
        assign valid_d   = g_step[s-1].valid;
        assign decrypt_d = g_step[s-1].decrypt;
        assign refused_d = g_step[s-1].refused;
        assign tail_d    = g_step[s-1].tail;
        assign lap_d     = g_step[s-1].lap;
        assign tweak_d   = g_step[s-1].tweak;
        assign state_d   = g_step[s-1].step_result;
      end

      if (rf_threefish_pkg::registered(s, Unroll, Stages, Rounds)) begin : g_register
        logic valid_q, decrypt_q, refused_q, tail_q;
        logic [LapBits-1:0] lap_q;
        logic [127:0] tweak_q;
        logic [BlockBits-1:0] state_q;

        always_ff @(posedge clk_i) begin
          if (clear_i) begin
            {valid_q, decrypt_q, tail_q, lap_q} <= '0;
            refused_q <= 1'b0;
            tweak_q <= '0;
          end else if (advance_i) begin
            {valid_q, decrypt_q, tail_q, lap_q} <= {valid_d, decrypt_d, tail_d, lap_d};
            refused_q <= refused_d;
            tweak_q <= tweak_d;
          end
        end

        // A refused block becomes zeros in the result's register. With the clear inside the enable,
        // synthesis can merge the two into each flip-flop's own reset.
        always_ff @(posedge clk_i) begin
          if (advance_i || clear_i) begin
            if (clear_i || (s == ResultStep && refused_d)) state_q <= '0;
            else state_q <= state_d;
          end
        end

        assign {valid, decrypt, tail, lap} = {valid_q, decrypt_q, tail_q, lap_q};
        assign refused = refused_q;
        assign tweak = tweak_q;
        assign state = state_q;
        assign occupied[s] = valid_q || tail_q;
      end else begin : g_wire
        assign {valid, decrypt, tail, lap} = {valid_d, decrypt_d, tail_d, lap_d};
        assign refused = refused_d;
        assign tweak = tweak_d;
        assign state = state_d;
        assign occupied[s] = 1'b0;
      end

      if (s == Steps) begin : g_end
        logic unused_tag;
        assign unused_tag  = ^{decrypt, tail, lap};
        assign step_result = state;
      end else if (s % 5 != 0) begin : g_round
        rf_threefish_round #(
            .Words         (Words),
            .Position      (s - 1 - s / 5),
            .Stride        (Looped ? Unroll : 8),
            .BothDirections(BothDirections)
        ) u_round (
            .lap_i    (lap[2:0]),
            .decrypt_i(decrypt),
            .state_i  (state),
            .state_o  (step_result)
        );
      end else begin : g_inject
        localparam int Index = s / 5;

        logic [6:0] rounds_done;
        logic [4:0] injected;
        logic key_moved_on;
        logic [BlockBits-1:0] key;
        logic [127:0] tweak_window;

        assign rounds_done = 7'(lap * Unroll);
        assign injected    = rounds_done[6:2] + 5'(Index);

        // An eight-round loop moves its key two words a lap. Once the head of the batch has started
        // the next lap, the second injection finds its subkey one word behind, not one ahead.
        assign key_moved_on = Looped && (Stages == 1 || lap[0] != first_lap_o[0]);

        rf_threefish_window #(
            .Words         (Words),
            .Parity        (rf_threefish_pkg::KeyParity),
            .ForwardOffset (Index),
            .BackwardOffset(Looped ? -Index : LastSubkey - Index)
        ) u_key (
            .backward_i((BothDirections && decrypt) != key_moved_on),
            .window_i  (key_i),
            .window_o  (key)
        );

        rf_threefish_window #(
            .Words         (2),
            .ForwardOffset (Index),
            .BackwardOffset(-Index)
        ) u_tweak (
            .backward_i(BothDirections && decrypt),
            .window_i  (tweak),
            .window_o  (tweak_window)
        );

        rf_threefish_inject #(
            .Words         (Words),
            .BothDirections(BothDirections)
        ) u_inject (
            .enable_i (rounds_done[1:0] == 2'b0),
            .decrypt_i(decrypt),
            .number_i ((BothDirections && decrypt) ? 5'(LastSubkey) - injected : injected),
            .key_i    (key),
            .tweak_i  (tweak_window),
            .state_i  (state),
            .state_o  (step_result)
        );
      end
    end
  endgenerate

  assign first_tail_o   = g_step[0].tail;
  assign first_lap_o    = g_step[0].lap;
  assign end_valid_o    = g_step[Steps].valid;
  assign end_refused_o  = g_step[Steps].refused;
  assign end_tweak_o    = g_step[Steps].tweak;
  assign end_state_o    = g_step[Steps].step_result;
  assign result_valid_o = g_step[ResultStep].valid && g_step[ResultStep].lap == LapBits'(ResultLap);
  assign result_error_o = result_valid_o && g_step[ResultStep].refused;
  assign result_o       = g_step[ResultStep].state;
  assign occupied_o     = |occupied;

endmodule
