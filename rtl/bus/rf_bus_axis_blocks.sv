// SPDX-License-Identifier: MIT
// AXI4-Stream for a cipher with one size of block. A packet is any number of blocks, and its answer
// is a packet of as many. One that ends inside a block is filled up with zeros, and that block's
// result is marked as an error. From an illegal tkeep on, a packet's results are errors of zeros.
// Beats pass in the clock in which they are offered. It stands behind rf_bus_axis_packets.
module rf_bus_axis_blocks #(
    parameter int Width     = 128,
    parameter int Beats     = 1,    // of a block, with a tweak that leads it
    parameter int TweakBits = 0,    // of the core's port
    parameter int InFlight  = 1
) (
    input logic clk_i,
    input logic clear_i,

    input  logic [  Width-1:0] s_axis_tdata,
    input  logic [Width/8-1:0] s_axis_tkeep,
    input  logic               s_axis_tlast,
    input  logic [TweakBits:0] s_axis_tuser,
    input  logic               beat_valid_i,
    output logic               beat_ready_o,
    output logic               bad_keep_o,

    output logic               answer_valid_o,
    input  logic               answer_ready_i,
    output logic [  Width-1:0] answer_data_o,
    output logic [Width/8-1:0] answer_keep_o,
    output logic               answer_last_o,
    output logic               answer_error_o,

    output logic                                   in_valid_o,
    input  logic                                   in_ready_i,
    output logic [                      Width-1:0] in_data_o,
    output logic                                   in_last_o,
    output logic [(TweakBits>0?TweakBits : 1)-1:0] in_tweak_o,
    output logic                                   in_decrypt_o,

    input  logic             out_valid_i,
    output logic             out_ready_o,
    input  logic [Width-1:0] out_data_i,
    input  logic             out_last_i,
    input  logic             out_error_i
);

  localparam int BeatBits = Beats > 1 ? $clog2(Beats) : 1;

  // A block's place in its packet. OnlyEnd is a last beat of no bytes, which the core never sees.
  localparam logic [1:0] Inner = 2'd0;
  localparam logic [1:0] Last = 2'd1;
  localparam logic [1:0] Short = 2'd2;
  localparam logic [1:0] OnlyEnd = 2'd3;

  logic [BeatBits-1:0] beat_q;
  logic padding_q;

  logic [Width-1:0] kept_data;
  logic [$clog2(Width/8):0] unused_bytes;
  logic bad_keep;

  rf_bus_axis_keep #(
      .Width(Width)
  ) u_keep (
      .data_i (s_axis_tdata),
      .keep_i (s_axis_tkeep),
      .last_i (s_axis_tlast),
      .data_o (kept_data),
      .bytes_o(unused_bytes),
      .bad_o  (bad_keep)
  );

  logic places_full, skips_core, takes, pass;
  assign skips_core = s_axis_tkeep == '0 && (!s_axis_tlast || beat_q == '0);
  assign takes = beat_valid_i && beat_ready_o;
  assign pass = in_valid_o && in_ready_i;

  assign beat_ready_o = !places_full && !padding_q && (skips_core || in_ready_i);
  assign bad_keep_o = takes && bad_keep;

  assign in_valid_o = !places_full && (padding_q || (beat_valid_i && !skips_core));
  assign in_data_o = padding_q ? '0 : kept_data;
  assign in_last_o = beat_q == BeatBits'(Beats - 1);
  assign in_decrypt_o = s_axis_tuser[0] && !padding_q;
  assign in_tweak_o = s_axis_tuser[TweakBits:(TweakBits>0?1 : 0)];

  always_ff @(posedge clk_i) begin
    if (clear_i || (pass && in_last_o)) begin
      beat_q    <= '0;
      padding_q <= 1'b0;
    end else if (pass && Beats > 1) begin
      beat_q    <= beat_q + 1'b1;
      padding_q <= padding_q || s_axis_tlast;
    end
  end

  logic [1:0] new_place, place;
  logic has_place, place_valid;
  assign has_place = (pass && in_last_o) || (takes && skips_core && s_axis_tlast);
  assign new_place = padding_q ? Short : skips_core ? OnlyEnd : !s_axis_tlast ? Inner :
      s_axis_tkeep[Width/8-1] ? Last : Short;

  // Bytes that are missing inside a packet put all its later blocks out of step.
  logic spoilt_q, is_spoilt;

  always_ff @(posedge clk_i) begin
    if (clear_i || (has_place && new_place != Inner)) spoilt_q <= 1'b0;
    else if (bad_keep_o) spoilt_q <= 1'b1;
  end

  // One place more than the core has blocks, so that one can enter as another leaves.
  logic only_end;

  rf_bus_fifo #(
      .Width      (3),
      .AddressBits($clog2(InFlight + 1))
  ) u_places (
      .clk_i  (clk_i),
      .clear_i(clear_i),
      .push_i (has_place),
      .data_i ({spoilt_q || bad_keep_o, new_place}),
      .full_o (places_full),
      .pop_i  (answer_valid_o && answer_ready_i && (only_end || out_last_i)),
      .data_o ({is_spoilt, place}),
      .valid_o(place_valid)
  );

  assign only_end = place_valid && place == OnlyEnd;
  assign out_ready_o = answer_ready_i && !only_end;

  assign answer_valid_o = out_valid_i || only_end;
  assign answer_data_o = only_end || is_spoilt ? '0 : out_data_i;
  assign answer_keep_o = {(Width / 8) {!only_end}};
  assign answer_last_o = only_end || (out_last_i && place != Inner);
  assign answer_error_o = is_spoilt || (!only_end && (out_error_i || place == Short));

endmodule
