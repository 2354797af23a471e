// SPDX-License-Identifier: MIT
// The handshakes of a Serpent core, and its datapath under the control of a loop or a pipeline.
// Instantiate rf_serpent, which checks the parameters and describes them.
module rf_serpent_core #(
    parameter int Unroll         = 1,  // 32 for the full pipeline
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0,
    parameter bit StoredKeys     = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic [255:0] key_data_i,
    input  logic [  8:0] key_bits_i,

    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [127:0] in_data_i,
    input  logic         in_decrypt_i,

    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [127:0] out_data_o,
    output logic         out_error_o
);

  logic advance, takes_key, load_key, offered, admits, accept, occupied, entry_decrypt, erasing;
  logic [255:0] key;
  logic [128*(Unroll+1)-1:0] subkeys;

  // An offered key holds back new blocks, or a steady stream of them would keep it out for ever.
  assign advance     = !out_valid_o || out_ready_i;
  assign key_ready_o = !clear_i && takes_key;
  assign in_ready_o  = !clear_i && !key_valid_i && advance && admits;
  assign load_key    = key_valid_i && key_ready_o;
  assign offered     = in_valid_i && !key_valid_i;
  assign accept      = in_valid_i && in_ready_o;

  rf_serpent_pad u_pad (
      .count_i(key_bits_i[8:3]),
      .data_i (key_data_i),
      .data_o (key)
  );

  logic illegal_key, bad_key_q;

  rf_serpent_key_check u_check (
      .last_i   (1'b1),
      .bits_i   (key_bits_i),
      .illegal_o(illegal_key)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) bad_key_q <= 1'b0;
    else if (load_key) bad_key_q <= illegal_key;
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      one_channel_at_a_time : assert (!(load_key && accept));
      only_results_are_errors : assert (!out_error_o || out_valid_o);
    end
  end
`endif

  if (Unroll == 32) begin : g_pipeline
    rf_serpent_pipeline #(
        .BothDirections(BothDirections),
        .StoredKeys    (StoredKeys)
    ) u_pipeline (
        .clk_i      (clk_i),
        .clear_i    (clear_i),
        .advance_i  (advance),
        .load_key_i (load_key),
        .key_i      (key),
        .takes_key_o(takes_key),
        .accept_i   (accept),
        .occupied_i (occupied),
        .admits_o   (admits),
        .subkeys_o  (subkeys)
    );

    assign erasing = 1'b0;
    assign entry_decrypt = BothDirections && offered && in_decrypt_i;
  end else begin : g_loop
    logic unused_occupied;

    rf_serpent_loop #(
        .Unroll        (Unroll),
        .Stages        (Stages),
        .BothDirections(BothDirections),
        .StoredKeys    (StoredKeys)
    ) u_loop (
        .clk_i            (clk_i),
        .clear_i          (clear_i),
        .advance_i        (advance),
        .erasing_o        (erasing),
        .load_key_i       (load_key),
        .key_i            (key),
        .takes_key_o      (takes_key),
        .offered_i        (offered),
        .offered_decrypt_i(in_decrypt_i),
        .admits_o         (admits),
        .decrypt_o        (entry_decrypt),
        .subkeys_o        (subkeys)
    );

    assign unused_occupied = occupied;
  end

  // Empty slots take in whatever is on the port, so the datapath stays clear until a wipe is over.
  rf_serpent_datapath #(
      .Steps         (Unroll),
      .Stages        (Stages),
      .BothDirections(BothDirections)
  ) u_datapath (
      .clk_i         (clk_i),
      .clear_i       (clear_i || erasing),
      .advance_i     (advance),
      .subkeys_i     (subkeys),
      .valid_i       (accept),
      .decrypt_i     (entry_decrypt),
      .refused_i     (bad_key_q || (!BothDirections && in_decrypt_i)),
      .block_i       (in_data_i),
      .result_valid_o(out_valid_o),
      .result_error_o(out_error_o),
      .result_o      (out_data_o),
      .occupied_o    (occupied)
  );

endmodule
