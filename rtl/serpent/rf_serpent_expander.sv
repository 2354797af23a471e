// SPDX-License-Identifier: MIT
// Makes the 33 subkeys of a key in order, one every 12 clocks: four for its prekeys, a word each,
// and eight for its S-box, four columns each. subkey_o means something only with valid_o.
module rf_serpent_expander (
    input logic clk_i,
    input logic clear_i,

    input logic         load_i,
    input logic [255:0] key_i,

    output logic         busy_o,
    output logic         valid_o,
    output logic         last_o,
    output logic [127:0] subkey_o
);

  // Ticks 4 to 7 make words, and 8 to 15 pick columns.
  localparam logic [3:0] FirstTick = 4'd4;
  localparam logic [3:0] LastWordTick = 4'd7;

  logic busy_q, valid_q;
  logic [3:0] tick_q;
  logic [5:0] started_q;  // subkeys whose prekeys are made
  logic [2:0] box_q;
  logic [255:0] window_q;
  logic [15:0] columns_q, picked, substituted;
  logic [127:0] subkey_q, shifted;

  genvar j;
  generate
    for (j = 0; j < 4; j++) begin : g_word
      logic [31:0] prekey;
      assign prekey = window_q[128+32*j+:32];
      assign picked[4*j+:4] = prekey[{tick_q[2:0], 2'b0}+:4];
      assign shifted[32*j+:32] = {substituted[4*j+:4], subkey_q[32*j+4+:28]};
    end
  endgenerate

  rf_serpent_sboxes #(
      .Columns(4)
  ) u_sboxes (
      .box_i  ({1'b0, box_q}),
      .words_i(columns_q),
      .words_o(substituted)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) busy_q <= 1'b0;
    else busy_q <= busy_q ? !last_o : load_i;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || !busy_q) begin
      tick_q    <= FirstTick;
      started_q <= '0;
      box_q     <= '0;
      valid_q   <= 1'b0;
      columns_q <= '0;
      subkey_q  <= '0;
    end else begin
      tick_q <= (tick_q == '1) ? FirstTick : tick_q + 1'b1;
      if (tick_q == LastWordTick) begin
        started_q <= started_q + 1'b1;
        box_q     <= rf_serpent_pkg::key_box(started_q[2:0]);
      end
      // The last columns arrive a clock into the next subkey.
      valid_q   <= tick_q == FirstTick && started_q != '0;
      columns_q <= picked;
      subkey_q  <= shifted;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) window_q <= '0;
    else if (busy_q ? !tick_q[3] : load_i) begin
      window_q <= busy_q ? rf_serpent_pkg::next_window(window_q, {started_q, tick_q[1:0]}) : key_i;
    end
  end

  assign busy_o   = busy_q;
  assign valid_o  = valid_q;
  assign last_o   = valid_q && started_q == 6'd33;
  assign subkey_o = subkey_q;

endmodule
