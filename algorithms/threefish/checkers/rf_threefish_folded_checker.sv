// The control of rf_threefish_folded.
module rf_threefish_folded_checker #(
    parameter int BlockBits      = 256,
    parameter int Width          = 16,
    parameter int AllMixes       = 0,
    parameter int BothDirections = 0
) (
    input logic clk_i,
    `include "rf_control_outputs.svh"
);

  localparam int KeyBits = Width, InBits = Width, OutBits = Width;
  localparam int Words = BlockBits / 64;
  localparam int ResultBeats = BlockBits / Width;
  localparam int TweakBeats = 128 / Width;
  localparam bit Chains = 1'b0;

  `include "rf_core_ports.svh"
  `include "rf_folded_engine.svh"

  localparam int CipherClocks = cipher_clocks(BothDirections != 0);
  localparam int Bound = CipherClocks + ClocksToEmit + 2;

  `include "rf_owed_beats.svh"

  logic in_decrypt_i;

  rf_threefish_folded #(
      .BlockBits     (BlockBits),
      .Width         (Width),
      .AllMixes      (AllMixes),
      .BothDirections(BothDirections)
  ) dut (
      .*
  );

  logic [7:0] taken_q;  // beats of the tweak and the block

  assign input_ends = accept && taken_q == 8'(TweakBeats + ResultBeats - 1);

  always_ff @(posedge clk_i) begin
    if (clear || input_ends) taken_q <= '0;
    else if (accept) taken_q <= taken_q + 1'b1;
  end

  logic asked_to_decrypt_q;

  always_ff @(posedge clk_i) begin
    if (clear) asked_to_decrypt_q <= 1'b0;
    else if (accept && taken_q == '0) asked_to_decrypt_q <= in_decrypt_i;
  end

  assign is_illegal = asked_to_decrypt_q && BothDirections == 0;

  logic [7:0] loaded;
  logic channels_are_sound;

  assign result_is_due = ciphering || (loading_block && issued == 8'(ResultBeats));
  assign beats_left = result_beats_left;
  assign clocks_left = emitting ? emit_clocks_left :
      step_clocks_left + 16'(ClocksToEmit) + (ciphering ? '0 : 16'(CipherClocks));

  always_comb begin
    if (loading_tweak) loaded = (issued < 8'(TweakBeats)) ? issued : 8'(TweakBeats);
    else loaded = (loading_block && !result_is_due) ? 8'(TweakBeats) + issued : '0;
  end

  if (1) begin : \dut.core0 
    (* hierconn *) logic takes_key_q, takes_input_q, decrypt_q;

    logic fits_tweak, fits_step;
    assign fits_tweak = (issued == '0) ? takes_key_q : !takes_key_q && takes_input_q;
    assign fits_step = loading_tweak ? fits_tweak :
        takes_key_q == loading_key && takes_input_q == loading_block;
    assign channels_are_sound = fits_step && decrypt_q == asked_to_decrypt_q;
  end

  assign invariant_o = engine_is_sound && debt_agrees && channels_are_sound && taken_q == loaded &&
      step <= rf_threefish_folded_pkg::Emit;

endmodule
