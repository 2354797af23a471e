// SPDX-License-Identifier: MIT
// The folded core's subkeys, made on the fly. It takes a key in beats and pads it. From then on it
// holds only a window of eight prekeys, which slides either way, a word a clock, to the subkey that
// is wanted. A step of one subkey takes five clocks.
module rf_serpent_folded_window #(
    parameter int Width = 8
) (
    input logic clk_i,
    input logic clear_i,

    input  logic                     load_i,
    input  logic [        Width-1:0] key_data_i,
    input  logic                     key_last_i,
    input  logic [$clog2(Width/8):0] key_bytes_i,
    output logic                     is_full_o,    // it has had 32 bytes
    output logic                     loaded_o,

    // A key may be loaded while subkey 0 is ready. The columns come a clock after their number.
    input  logic [                  5:0] subkey_i,
    output logic                         ready_o,
    input  logic [$clog2(128/Width)-1:0] shift_i,
    output logic [            Width-1:0] columns_o
);

  localparam int Columns = Width / 4;
  localparam int Beats = 32 / Width;  // in a word
  localparam int PlaceBits = $clog2(8 * Beats) + 1;
  localparam int CountBits = $clog2(Width / 8) + 1;

  typedef enum logic [1:0] {
    Resting,
    Padding,
    Forward,
    Backward
  } phase_e;

  phase_e phase_q;
  logic [PlaceBits-1:0] place_q;  // beats of the key so far
  logic mark_due_q;
  logic [5:0] subkey_q;  // whose prekeys are the window's newer half, or are entering or leaving
  logic [1:0] tick_q;
  logic [31:0] word_q;  // gathers the key's beats
  logic word_is_whole_q;
  logic [255:0] window_q;
  logic [Width-1:0] columns_q, padded, beat, picked, substituted;
  logic key_is_full, ends_word, takes_beat, sliding;

  rf_serpent_pad #(
      .Bytes(Width / 8)
  ) u_pad (
      .count_i(key_last_i ? key_bytes_i : CountBits'(Width / 8)),
      .data_i (key_data_i),
      .data_o (padded)
  );

  assign key_is_full = place_q[PlaceBits-1];
  assign is_full_o = key_is_full;
  assign ends_word = (place_q & PlaceBits'(Beats - 1)) == PlaceBits'(Beats - 1);
  assign takes_beat = (load_i || phase_q == Padding) && !key_is_full;
  assign beat = (phase_q == Padding) ? Width'(mark_due_q) : padded;
  assign loaded_o = phase_q == Padding && key_is_full;
  assign sliding = phase_q == Forward || phase_q == Backward;
  assign ready_o = phase_q == Resting && subkey_q == subkey_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      phase_q  <= Resting;
      subkey_q <= '0;
      tick_q   <= '0;
    end else if (sliding) begin
      tick_q <= tick_q + 1'b1;
      if (tick_q == '1) phase_q <= Resting;
      if (tick_q == '1 && phase_q == Backward) subkey_q <= subkey_q - 1'b1;
    end else if (phase_q == Padding) begin
      if (key_is_full) phase_q <= Forward;
    end else if (subkey_q < subkey_i) begin
      phase_q  <= Forward;
      subkey_q <= subkey_q + 1'b1;
    end else if (subkey_q != subkey_i) begin
      phase_q <= Backward;
    end else if (load_i && key_last_i) begin
      phase_q <= Padding;
    end
  end

  // A last beat that is full leaves no room for the padding's 1 bit.
  always_ff @(posedge clk_i) begin
    mark_due_q <= !clear_i && load_i && key_bytes_i[CountBits-1];
    word_is_whole_q <= !clear_i && takes_beat && ends_word;
    if (clear_i || loaded_o) begin
      place_q <= '0;
      word_q  <= '0;
    end else if (takes_beat) begin
      place_q <= place_q + 1'b1;
      word_q  <= 32'({beat, word_q} >> Width);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      window_q <= '0;
    end else if (phase_q == Backward) begin
      window_q <= rf_serpent_pkg::previous_window(window_q, {subkey_q, ~tick_q});
    end else if (phase_q == Forward) begin
      window_q <= rf_serpent_pkg::next_window(window_q, {subkey_q, tick_q});
    end else if (word_is_whole_q) begin
      window_q <= {word_q, window_q[255:32]};
    end
  end

  genvar j;
  generate
    for (j = 0; j < 4; j++) begin : g_word
      logic [31:0] prekey;
      assign prekey = window_q[128+32*j+:32];
      assign picked[Columns*j+:Columns] = prekey[Columns*shift_i+:Columns];
    end
  endgenerate

  rf_serpent_sboxes #(
      .Columns(Columns)
  ) u_sboxes (
      .box_i  ({1'b0, rf_serpent_pkg::key_box(subkey_q[2:0])}),
      .words_i(picked),
      .words_o(substituted)
  );

  always_ff @(posedge clk_i) begin
    columns_q <= clear_i ? '0 : substituted;
  end

  assign columns_o = columns_q;

endmodule
