// SPDX-License-Identifier: MIT
// The full pipeline's subkeys, made on the fly. Each stage holds the prekeys of its subkey. A new
// key sweeps through them a stage a clock, just ahead of its first block and behind the old key's
// last.
module rf_serpent_key_wave (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    input logic         load_i,
    input logic [255:0] key_i,

    // The subkeys that are renewed when the pipeline next advances.
    output logic [      32:0] front_o,
    output logic [128*33-1:0] subkeys_o
);

  logic [255:0] key_q;
  logic [ 32:0] front_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      key_q   <= '0;
      front_q <= '0;
    end else begin
      if (load_i) key_q <= key_i;
      if (advance_i) front_q <= {front_q[31:0], load_i};
    end
  end

  genvar n;
  generate
    for (n = 0; n <= 32; n++) begin : g_subkey
      localparam logic [2:0] Box = 3'(3 - n);

      logic [255:0] window;
      logic [127:0] prekeys_q, prekeys, unused_older;

      if (n == 0) begin : g_first
        assign window = key_q;
      end else begin : g_later
        assign window = {g_subkey[n-1].prekeys_q, g_subkey[n-1].window[255:128]};
      end

      rf_serpent_prekeys u_prekeys (
          .backward_i(1'b0),
          .subkey_i  (6'(n)),
          .window_i  (window),
          .window_o  ({prekeys, unused_older})
      );

      always_ff @(posedge clk_i) begin
        if (clear_i) prekeys_q <= '0;
        else if (advance_i && front_q[n]) prekeys_q <= prekeys;
      end

      rf_serpent_sboxes #(
          .Boxes(16'b1 << Box)
      ) u_sboxes (
          .box_i  ({1'b0, Box}),
          .words_i(prekeys_q),
          .words_o(subkeys_o[128*n+:128])
      );
    end
  endgenerate

  assign front_o = front_q;

endmodule
