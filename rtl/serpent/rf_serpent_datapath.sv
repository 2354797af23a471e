// SPDX-License-Identifier: MIT
// A ring of Steps steps, each a round that ends with a subkey, and the result's register.
//
// Step 0 holds the last round of a lap. New blocks enter there, and finished ones leave after its
// S-box. With 32 steps nothing goes round twice, and the ring is the full pipeline.
module rf_serpent_datapath #(
    parameter int Steps          = 1,
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    // One for each step, and then the one that finishes a block. A loop supplies those that are
    // due. The full pipeline supplies all 33, and decryption takes them from the other end.
    input logic [128*(Steps+1)-1:0] subkeys_i,

    input logic         valid_i,
    input logic         decrypt_i,
    input logic         refused_i,  // its result is then zeros, with an error
    input logic [127:0] block_i,

    output logic         result_valid_o,
    output logic         result_error_o,
    output logic [127:0] result_o,
    output logic         occupied_o
);

  localparam bit Looped = Steps < 32;
  localparam int LastLap = 32 / Steps - 1;
  localparam int LapBits = Looped ? $clog2(LastLap + 1) : 1;
  localparam int StepsPerStage = Steps / Stages;

  // What the last stage holds.
  logic end_valid, end_decrypt, end_refused;
  logic [LapBits-1:0] end_lap;
  logic [127:0] end_state;

  logic returning_q, result_valid_q, result_error_q, finishing;
  logic [127:0] result_q, last_subkey;
  logic [Stages-1:0] occupied;

  genvar s;
  generate
    for (s = 0; s < Steps; s++) begin : g_step
      localparam int Round = (s + Steps - 1) % Steps;

      // Before the round, after it, and after the register if there is one.
      logic in_decrypt, valid, decrypt, refused, out_valid, out_decrypt, out_refused;
      logic [LapBits-1:0] in_lap, lap, out_lap;
      logic [127:0] in_state, step_result, out_state;

      logic enter;
      logic [2:0] round;
      logic [127:0] subkey;
      /* verilator lint_off UNUSEDSIGNAL */
      logic [127:0] substituted;
      /* verilator lint_on UNUSEDSIGNAL */

      if (s == 0) begin : g_entry
        assign {in_decrypt, in_lap, in_state} = {end_decrypt, end_lap, end_state};
        assign enter = !(Looped && returning_q);
        assign valid = !enter || valid_i;
        assign decrypt = enter ? decrypt_i : in_decrypt;
        assign refused = enter ? refused_i : end_refused;
        assign lap = enter ? '0 : in_lap + 1'b1;
      end else begin : g_follow
        assign in_decrypt = g_step[s-1].out_decrypt;
        assign in_lap = g_step[s-1].out_lap;
        assign in_state = g_step[s-1].out_state;
        assign enter = 1'b0;
        assign valid = g_step[s-1].out_valid;
        assign decrypt = in_decrypt;
        assign refused = g_step[s-1].out_refused;
        assign lap = in_lap;
      end

      assign round = 3'(in_lap * Steps) | 3'(Round);
      assign subkey = (!Looped && decrypt) ? subkeys_i[128*(Steps-s)+:128] : subkeys_i[128*s+:128];

      rf_serpent_round #(
          .Round         (Round),
          .Stride        (Looped ? Steps : 8),
          .BothDirections(BothDirections)
      ) u_round (
          .decrypt_i    (in_decrypt),
          .round_i      (round),
          .state_i      (in_state),
          .enter_i      (enter),
          .block_i      (block_i),
          .subkey_i     (subkey),
          .substituted_o(substituted),
          .state_o      (step_result)
      );

      if ((s + 1) % StepsPerStage == 0) begin : g_register
        logic valid_q, decrypt_q, refused_q;
        logic [LapBits-1:0] lap_q;
        logic [127:0] state_q;

        always_ff @(posedge clk_i) begin
          if (clear_i) begin
            valid_q   <= 1'b0;
            decrypt_q <= 1'b0;
            refused_q <= 1'b0;
            lap_q     <= '0;
            state_q   <= '0;
          end else if (advance_i) begin
            valid_q   <= valid;
            decrypt_q <= decrypt;
            refused_q <= refused;
            lap_q     <= lap;
            state_q   <= step_result;
          end
        end

        assign {out_valid, out_refused, out_lap, out_state} = {valid_q, refused_q, lap_q, state_q};
        assign out_decrypt = BothDirections && decrypt_q;
        assign occupied[s/StepsPerStage] = valid_q;
      end else begin : g_wire
        assign {out_valid, out_decrypt, out_lap, out_state} = {valid, decrypt, lap, step_result};
        assign out_refused = refused;
      end
    end
  endgenerate

  assign end_valid = g_step[Steps-1].out_valid;
  assign end_decrypt = g_step[Steps-1].out_decrypt;
  assign end_refused = g_step[Steps-1].out_refused;
  assign end_lap = g_step[Steps-1].out_lap;
  assign end_state = g_step[Steps-1].out_state;

  assign finishing = end_valid && !returning_q;
  assign last_subkey = (!Looped && end_decrypt) ? subkeys_i[0+:128] : subkeys_i[128*Steps+:128];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      returning_q    <= 1'b0;
      result_valid_q <= 1'b0;
      result_error_q <= 1'b0;
    end else if (advance_i) begin
      // Worked out a clock early, because it steers a whole block.
      returning_q    <= g_step[Steps-1].valid && g_step[Steps-1].lap != LapBits'(LastLap);
      result_valid_q <= finishing;
      result_error_q <= finishing && end_refused;
    end
  end

  // Only results reach the port. Working state would give the key away. With the clear inside the
  // enable, synthesis can merge it and a refusal into each flip-flop's own reset.
  always_ff @(posedge clk_i) begin
    if (clear_i || (advance_i && finishing)) begin
      if (clear_i || end_refused) result_q <= '0;
      else result_q <= g_step[0].substituted ^ last_subkey;
    end
  end

  assign result_valid_o = result_valid_q;
  assign result_error_o = result_error_q;
  assign result_o = result_q;
  assign occupied_o = occupied != '0;

endmodule
