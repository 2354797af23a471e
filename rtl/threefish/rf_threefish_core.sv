// SPDX-License-Identifier: MIT
// The handshakes of a Threefish core, and its datapath closed into a loop or left as a pipeline.
// Instantiate rf_threefish, which checks the parameters and describes them.
module rf_threefish_core #(
    parameter int BlockBits      = 256,
    parameter int Unroll         = 1,
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic [BlockBits-1:0] key_data_i,

    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [BlockBits-1:0] in_data_i,
    input  logic [        127:0] in_tweak_i,
    input  logic                 in_decrypt_i,

    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [BlockBits-1:0] out_data_o,
    output logic                 out_error_o
);

  localparam int LapBits = rf_threefish_pkg::LapBits;
  localparam int LastSubkey = rf_threefish_pkg::rounds(BlockBits) / 4;

  logic keyed_q;
  logic advance, load_key, accept, admits, idle, occupied;
  logic entry_valid, entry_decrypt, entry_tail, first_tail, end_valid;
  logic new_refused, entry_refused, end_refused;
  logic [LapBits-1:0] entry_lap, first_lap;
  logic [127:0] new_tweak, entry_tweak, end_tweak;
  logic [BlockBits-1:0] key, entry_state, end_state;

  // An offered key holds back new blocks, or a steady stream of them would keep it out for ever.
  assign advance     = !out_valid_o || out_ready_i;
  assign key_ready_o = !clear_i && idle;
  assign in_ready_o  = !clear_i && keyed_q && !key_valid_i && advance && admits;
  assign load_key    = key_valid_i && key_ready_o;
  assign accept      = in_valid_i && in_ready_o;
  assign new_refused = !BothDirections && in_decrypt_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) keyed_q <= 1'b0;
    else if (load_key) keyed_q <= 1'b1;
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      key_waits_for_blocks : assert (!load_key || (!occupied && !accept));
      blocks_need_a_key : assert (keyed_q || idle);
    end
  end
`endif

  rf_threefish_window #(
      .Words         (2),
      .ForwardOffset (0),
      .BackwardOffset(LastSubkey)
  ) u_new_tweak (
      .backward_i(entry_decrypt),
      .window_i  (in_tweak_i),
      .window_o  (new_tweak)
  );

  if (Unroll == rf_threefish_pkg::UnrollAll) begin : g_pipeline
    logic [BlockBits-1:0] key_q;
    logic unused_loop;

    always_ff @(posedge clk_i) begin
      if (clear_i) key_q <= '0;
      else if (load_key) key_q <= key_data_i;
    end

    assign key           = key_q;
    assign admits        = 1'b1;
    assign idle          = !occupied;
    assign entry_valid   = accept;
    assign entry_decrypt = BothDirections && in_decrypt_i;
    assign entry_refused = new_refused;
    assign entry_tail    = 1'b0;
    assign entry_lap     = '0;
    assign entry_tweak   = new_tweak;
    assign entry_state   = in_data_i;
    assign unused_loop   = ^{first_tail, first_lap, end_valid, end_refused, end_tweak, end_state};
  end else begin : g_loop
    logic loading;
    logic [127:0] next_tweak;

    rf_threefish_loop #(
        .BlockBits     (BlockBits),
        .Unroll        (Unroll),
        .Stages        (Stages),
        .BothDirections(BothDirections)
    ) u_loop (
        .clk_i            (clk_i),
        .clear_i          (clear_i),
        .advance_i        (advance),
        .load_key_i       (load_key),
        .key_data_i       (key_data_i),
        .key_o            (key),
        .offered_i        (in_valid_i),
        .offered_decrypt_i(in_decrypt_i),
        .accept_i         (accept),
        .admits_o         (admits),
        .occupied_i       (occupied),
        .idle_o           (idle),
        .first_tail_i     (first_tail),
        .first_lap_i      (first_lap),
        .decrypt_o        (entry_decrypt),
        .tail_o           (entry_tail),
        .lap_o            (entry_lap)
    );

    // The tweak repeats every three words, so a word a round is the same as a word a subkey, and
    // laps without an injection need no path that holds it still.
    rf_threefish_window #(
        .Words         (2),
        .ForwardOffset (Unroll),
        .BackwardOffset(-Unroll)
    ) u_next_tweak (
        .backward_i(entry_decrypt),
        .window_i  (end_tweak),
        .window_o  (next_tweak)
    );

    assign loading       = entry_lap == '0;
    assign entry_valid   = loading ? accept : end_valid;
    assign entry_refused = loading ? new_refused : !BothDirections && end_refused;
    assign entry_tweak   = loading ? new_tweak : next_tweak;
    assign entry_state   = loading ? in_data_i : end_state;
  end

  rf_threefish_datapath #(
      .BlockBits     (BlockBits),
      .Unroll        (Unroll),
      .Stages        (Stages),
      .BothDirections(BothDirections)
  ) u_datapath (
      .clk_i         (clk_i),
      .clear_i       (clear_i),
      .advance_i     (advance),
      .key_i         (key),
      .valid_i       (entry_valid),
      .decrypt_i     (entry_decrypt),
      .refused_i     (entry_refused),
      .tail_i        (entry_tail),
      .lap_i         (entry_lap),
      .tweak_i       (entry_tweak),
      .state_i       (entry_state),
      .first_tail_o  (first_tail),
      .first_lap_o   (first_lap),
      .end_valid_o   (end_valid),
      .end_refused_o (end_refused),
      .end_tweak_o   (end_tweak),
      .end_state_o   (end_state),
      .result_valid_o(out_valid_o),
      .result_error_o(out_error_o),
      .result_o      (out_data_o),
      .occupied_o    (occupied)
  );

endmodule
