// SPDX-License-Identifier: MIT
// Threefish a slice a clock, for rf_threefish_folded and rf_skein_folded: one of two machines, and
// the output channel. It runs the step that its core names, which must be a wipe after a clear. The
// step may change when done_o is high, and from LoadTweak to LoadKey with the first beat.
module rf_threefish_folded_engine #(
    parameter int BlockBits  = 256,
    parameter int Width      = 16,
    parameter bit AllMixes   = 1'b0,      // the parallel machine, which cannot decrypt
    parameter bit Chains     = 1'b0,      // whether Feed, Save, Restore and accumulate_i are used
    parameter int ResultBits = BlockBits  // how much of the state Emit shows
) (
    input logic clk_i,
    input logic clear_i,

    input  logic [rf_threefish_folded_pkg::StepBits-1:0] step_i,
    input  logic                                         decrypt_i,
    input  logic                                         accumulate_i,  // add to the tweak's word 0
    input  logic                                         refused_i,     // Emit then gives an error
    output logic                                         done_o,

    // A step that loads asks for each beat in turn. data_i must be zero while none is wanted.
    output logic                               wanted_o,
    output logic [$clog2(BlockBits/Width)-1:0] beat_o,
    input  logic                               starved_i,
    input  logic [                  Width-1:0] data_i,

    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o,
    output logic             out_last_o,
    output logic             out_error_o
);

  localparam int Words = BlockBits / 64;
  localparam int Beats = BlockBits / Width;
  localparam int BeatBits = $clog2(Beats);

  localparam int LastBeat = (ResultBits - 1) / Width;
  localparam int BitsBeyondResult = Width * (LastBeat + 1) - ResultBits;
  localparam logic [Beats-1:0] ShownBeats = {Beats{1'b1}} >> (Beats - 1 - LastBeat);
  localparam logic [Width-1:0] LastBeatMask = {Width{1'b1}} >> BitsBeyondResult;

  // One beat is on its way out at a time, so the pipeline never has to hold one.
  logic fetching_q, fetching_last_q, out_valid_q, out_last_q, out_error_q;
  logic blocked_q;  // the next beat has nowhere to go
  logic [Width-1:0] out_data_q;
  logic [Width-1:0] fetched;  // a beat of the state, on the clock after it was wanted and not held
  logic held, emitting, fetch, out_valid;

  assign held      = starved_i || blocked_q;
  assign emitting  = step_i == rf_threefish_folded_pkg::Emit;
  assign fetch     = wanted_o && !held && emitting && ShownBeats[beat_o];
  assign out_valid = fetching_q || (out_valid_q && !out_ready_i);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      fetching_q      <= 1'b0;
      fetching_last_q <= 1'b0;
      blocked_q       <= 1'b0;
      out_valid_q     <= 1'b0;
      out_last_q      <= 1'b0;
      out_error_q     <= 1'b0;
    end else begin
      fetching_q      <= fetch;
      fetching_last_q <= beat_o == BeatBits'(LastBeat);
      blocked_q       <= fetch || (emitting && out_valid);
      out_valid_q     <= out_valid;
      out_error_q     <= fetching_q ? refused_i : out_error_q && !out_ready_i;
      if (fetching_q) out_last_q <= fetching_last_q;
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      fetched_beat_has_room : assert (!fetching_q || (blocked_q && !out_valid_q));
      unwanted_data_is_zero : assert (wanted_o || data_i == '0);
    end
  end
`endif

  always_ff @(posedge clk_i) begin
    if (fetching_q || clear_i) begin
      if (refused_i || clear_i) out_data_q <= '0;
      else out_data_q <= (decrypt_i ? ~fetched : fetched) & (fetching_last_q ? LastBeatMask : '1);
    end
  end

  assign out_valid_o = out_valid_q;
  assign out_last_o  = out_last_q;
  assign out_error_o = out_error_q;
  assign out_data_o  = out_data_q;

  if (AllMixes) begin : g_parallel
    rf_threefish_folded_parallel #(
        .Words (Words),
        .Width (Width),
        .Chains(Chains)
    ) u_machine (
        .clk_i       (clk_i),
        .clear_i     (clear_i),
        .step_i      (step_i),
        .accumulate_i(accumulate_i),
        .done_o      (done_o),
        .wanted_o    (wanted_o),
        .beat_o      (beat_o),
        .held_i      (held),
        .data_i      (data_i),
        .fetched_o   (fetched)
    );
  end else begin : g_serial
    logic unused_chains;  // this machine can always chain
    assign unused_chains = Chains;

    rf_threefish_folded_serial #(
        .Words(Words),
        .Width(Width)
    ) u_machine (
        .clk_i       (clk_i),
        .clear_i     (clear_i),
        .step_i      (step_i),
        .decrypt_i   (decrypt_i),
        .accumulate_i(accumulate_i),
        .done_o      (done_o),
        .wanted_o    (wanted_o),
        .beat_o      (beat_o),
        .held_i      (held),
        .data_i      (data_i),
        .fetched_o   (fetched)
    );
  end

endmodule
