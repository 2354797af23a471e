// SPDX-License-Identifier: MIT
// The folded engine's smaller machine: Threefish on words in RAM, one MIX at a time and a slice a
// clock. rf_threefish_folded_engine describes the ports.
//
// With S slices to a word, an operation starts every S + 1 clocks. A paced one, which takes data
// from the core or gives a result, may wait between slices and overlaps no other: it takes S + 4
// clocks at the least.
module rf_threefish_folded_serial #(
    parameter int Words = 4,
    parameter int Width = 16
) (
    input logic clk_i,
    input logic clear_i,

    input  logic [rf_threefish_folded_pkg::StepBits-1:0] step_i,
    input  logic                                         decrypt_i,
    input  logic                                         accumulate_i,
    output logic                                         done_o,

    output logic                              wanted_o,
    output logic [$clog2(64*Words/Width)-1:0] beat_o,
    input  logic                              held_i,
    input  logic [                 Width-1:0] data_i,
    output logic [                 Width-1:0] fetched_o
);

  localparam int Slices = 64 / Width;
  localparam int SliceBits = rf_threefish_folded_pkg::slice_bits(Width);
  localparam logic [63:0] KeyParity = rf_threefish_pkg::KeyParity;

  logic [rf_threefish_folded_pkg::AddressBits-1:0] even_source, odd_source, third_source;
  logic [rf_threefish_folded_pkg::AddressBits-1:0] even_target, odd_target;
  logic [rf_threefish_folded_pkg::ActionBits-1:0] action;
  logic [5:0] rotation;
  logic [4:0] subkey_number;
  logic [$clog2(Words)-1:0] word;
  logic reads_third, writes_even, writes_odd, paced, last_operation;

  logic [2:0] clock_q;  // one-hot, over the first three clocks of an operation
  logic [SliceBits-1:0] slice_q;
  logic streaming_q, pacing_q;  // issuing the slices of an ordinary operation, or of a paced one
  logic turn_q, done_q;  // the last clock of an operation, and of a step

  logic issue, paced_issue, last_slice, turn;

  assign paced_issue = pacing_q && !held_i;
  assign issue       = streaming_q || paced_issue;
  assign last_slice  = &slice_q;
  assign turn        = streaming_q ? slice_q == SliceBits'(Slices - 4) : paced_issue && last_slice;

  assign done_o      = done_q;
  assign wanted_o    = pacing_q;
  assign beat_o      = {word, slice_q};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      clock_q     <= 3'b001;
      slice_q     <= '0;
      streaming_q <= 1'b0;
      pacing_q    <= 1'b0;
      turn_q      <= 1'b0;
      done_q      <= 1'b0;
    end else begin
      clock_q     <= {clock_q[1:0], turn_q};
      streaming_q <= (clock_q[2] && !paced) || (streaming_q && !last_slice);
      pacing_q    <= (clock_q[2] && paced) || (pacing_q && !(paced_issue && last_slice));
      turn_q      <= turn;
      done_q      <= turn && last_operation;
      if (issue) slice_q <= slice_q + 1'b1;
    end
  end

  // The sources of an immediate value never overlap. Decryption works on the block's complement.
  logic complements, takes_parity;
  logic [Width-1:0] parity, number, immediate;

  assign complements  = pacing_q && step_i == rf_threefish_folded_pkg::LoadBlock && decrypt_i;
  assign takes_parity = pacing_q && step_i == rf_threefish_folded_pkg::ExtendKey;
  assign parity       = takes_parity ? KeyParity[Width*slice_q+:Width] : '0;
  assign number       = (slice_q == '0) ? Width'(subkey_number) : '0;
  assign immediate    = (complements ? ~data_i : data_i) | parity | number;

  rf_threefish_folded_sequencer #(
      .Words(Words)
  ) u_sequencer (
      .clk_i           (clk_i),
      .clear_i         (clear_i),
      .step_i          (step_i),
      .decrypt_i       (decrypt_i),
      .accumulate_i    (accumulate_i),
      .turn_i          (turn_q),
      .last_operation_o(last_operation),
      .word_o          (word),
      .even_source_o   (even_source),
      .odd_source_o    (odd_source),
      .third_source_o  (third_source),
      .reads_third_o   (reads_third),
      .rotation_o      (rotation),
      .action_o        (action),
      .even_target_o   (even_target),
      .odd_target_o    (odd_target),
      .writes_even_o   (writes_even),
      .writes_odd_o    (writes_odd),
      .paced_o         (paced),
      .subkey_number_o (subkey_number)
  );

  rf_threefish_folded_datapath #(
      .Width(Width)
  ) u_datapath (
      .clk_i         (clk_i),
      .clear_i       (clear_i),
      .clock_i       (clock_q),
      .even_source_i (even_source),
      .odd_source_i  (odd_source),
      .third_source_i(third_source),
      .reads_third_i (reads_third),
      .rotation_i    (rotation),
      .action_i      (action),
      .even_target_i (even_target),
      .odd_target_i  (odd_target),
      .writes_even_i (writes_even),
      .writes_odd_i  (writes_odd),
      .issue_i       (issue),
      .slice_i       (slice_q),
      .immediate_i   (immediate),
      .fetched_o     (fetched_o)
  );

endmodule
