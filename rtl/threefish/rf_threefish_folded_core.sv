// SPDX-License-Identifier: MIT
// The handshakes of a folded Threefish core, and the order of its engine's steps. Instantiate
// rf_threefish_folded, which checks the parameters and describes them.
module rf_threefish_folded_core #(
    parameter int BlockBits      = 256,
    parameter int Width          = 16,
    parameter bit AllMixes       = 1'b0,
    parameter bit BothDirections = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input  logic             key_valid_i,
    output logic             key_ready_o,
    input  logic [Width-1:0] key_data_i,

    input  logic             in_valid_i,
    output logic             in_ready_o,
    input  logic [Width-1:0] in_data_i,
    input  logic             in_decrypt_i,

    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o,
    output logic             out_last_o,
    output logic             out_error_o
);

  logic [rf_threefish_folded_pkg::StepBits-1:0] step_q;
  logic takes_key_q, takes_input_q;  // the channels that the step may load from
  logic decrypt_q;  // as the block asked, even if the core cannot

  logic done, wanted, key_offered, key_beat, in_beat, starved;
  logic [$clog2(BlockBits/Width)-1:0] unused_beat;

  // An idle core is waiting for a tweak, and loads a key instead if one comes. An offered key holds
  // back new blocks, or a steady stream of them would keep it out for ever.
  assign key_offered = takes_key_q && key_valid_i;
  assign key_beat    = wanted && key_offered;
  assign in_beat     = wanted && takes_input_q && !key_offered && in_valid_i;
  assign starved     = !key_offered && (takes_input_q ? !in_valid_i : takes_key_q);
  assign key_ready_o = !clear_i && wanted && takes_key_q;
  assign in_ready_o  = !clear_i && wanted && takes_input_q && !key_offered;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      step_q        <= rf_threefish_folded_pkg::Wipe;
      takes_key_q   <= 1'b0;
      takes_input_q <= 1'b0;
      decrypt_q     <= 1'b0;
    end else if (done) begin
      takes_key_q   <= 1'b0;
      takes_input_q <= step_q == rf_threefish_folded_pkg::LoadTweak;
      case (step_q)
        rf_threefish_folded_pkg::LoadKey:   step_q <= rf_threefish_folded_pkg::ExtendKey;
        rf_threefish_folded_pkg::LoadTweak: step_q <= rf_threefish_folded_pkg::LoadBlock;
        rf_threefish_folded_pkg::LoadBlock: step_q <= rf_threefish_folded_pkg::Cipher;
        rf_threefish_folded_pkg::Cipher:    step_q <= rf_threefish_folded_pkg::Emit;
        rf_threefish_folded_pkg::Wipe: begin
          step_q      <= rf_threefish_folded_pkg::LoadTweak;
          takes_key_q <= 1'b1;
        end
        // Any other step ends with a key in place.
        default: begin
          step_q        <= rf_threefish_folded_pkg::LoadTweak;
          takes_key_q   <= 1'b1;
          takes_input_q <= 1'b1;
        end
      endcase
    end else if (key_beat) begin
      step_q        <= rf_threefish_folded_pkg::LoadKey;
      takes_input_q <= 1'b0;
    end else if (in_beat && takes_key_q) begin
      takes_key_q <= 1'b0;
      decrypt_q   <= in_decrypt_i;
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      step_is_a_ciphers : assert (step_q < rf_threefish_folded_pkg::Feed);
      one_channel_at_a_time : assert (!(key_beat && in_beat));
    end
  end
`endif

  rf_threefish_folded_engine #(
      .BlockBits(BlockBits),
      .Width    (Width),
      .AllMixes (AllMixes)
  ) u_engine (
      .clk_i       (clk_i),
      .clear_i     (clear_i),
      .step_i      (step_q),
      .decrypt_i   (BothDirections && decrypt_q),
      .accumulate_i(1'b0),
      .refused_i   (!BothDirections && decrypt_q),
      .done_o      (done),
      .wanted_o    (wanted),
      .beat_o      (unused_beat),
      .starved_i   (starved),
      .data_i      ((key_beat ? key_data_i : '0) | (in_beat ? in_data_i : '0)),
      .out_valid_o (out_valid_o),
      .out_ready_i (out_ready_i),
      .out_data_o  (out_data_o),
      .out_last_o  (out_last_o),
      .out_error_o (out_error_o)
  );

endmodule
