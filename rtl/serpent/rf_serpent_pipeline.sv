// SPDX-License-Identifier: MIT
// Control of the full Serpent pipeline, and its 33 subkeys.
module rf_serpent_pipeline #(
    parameter bit BothDirections = 1'b0,
    parameter bit StoredKeys     = 1'b0
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    input  logic         load_key_i,
    input  logic [255:0] key_i,
    output logic         takes_key_o,

    input  logic accept_i,
    input  logic occupied_i,
    output logic admits_o,

    output logic [128*33-1:0] subkeys_o
);

  // Decryption runs against the wave of a live key, so it cannot share the pipeline with one.
  localparam bit MustDrain = StoredKeys || BothDirections;

  logic keyed_q, busy_q, empty_q, done;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      keyed_q <= 1'b0;
      busy_q  <= 1'b0;
      empty_q <= 1'b1;
    end else begin
      keyed_q <= keyed_q || load_key_i;
      busy_q  <= busy_q ? !done : load_key_i;
      empty_q <= !occupied_i && !accept_i;
    end
  end

  assign takes_key_o = advance_i && !busy_q && (empty_q || !MustDrain);
  assign admits_o = keyed_q && !busy_q;

  if (StoredKeys) begin : g_stored
    logic [128*33-1:0] subkeys_q;
    logic [127:0] subkey;
    logic subkey_valid, unused_busy;

    rf_serpent_expander u_expander (
        .clk_i   (clk_i),
        .clear_i (clear_i),
        .load_i  (load_key_i),
        .key_i   (key_i),
        .busy_o  (unused_busy),
        .valid_o (subkey_valid),
        .last_o  (done),
        .subkey_o(subkey)
    );

    // A shift register, which takes no LUTs.
    always_ff @(posedge clk_i) begin
      if (clear_i) subkeys_q <= '0;
      else if (subkey_valid) subkeys_q <= {subkey, subkeys_q[128*33-1:128]};
    end

    assign subkeys_o = subkeys_q;
  end else begin : g_live
    logic [32:0] front;

    rf_serpent_key_wave u_keys (
        .clk_i    (clk_i),
        .clear_i  (clear_i),
        .advance_i(advance_i),
        .load_i   (load_key_i),
        .key_i    (key_i),
        .front_o  (front),
        .subkeys_o(subkeys_o)
    );

    assign done = advance_i && front[MustDrain?32 : 0];
  end

endmodule
