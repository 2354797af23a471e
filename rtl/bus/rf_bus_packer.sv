// SPDX-License-Identifier: MIT
// Makes a core's beats of 32-bit words. Keys and data share its one buffer, which keeps them in
// order. Both widths are multiples of 32, or else both are 8 or both 16.
module rf_bus_packer #(
    parameter int KeyWidth = 32,
    parameter int InWidth  = 32,
    parameter int Width    = KeyWidth > InWidth ? KeyWidth : InWidth
) (
    input logic clk_i,
    input logic clear_i,

    input  logic        push_i,    // only while valid_o is low
    input  logic [31:0] word_i,
    input  logic [ 5:0] bits_i,    // 32, unless the word is a last one
    input  logic        is_key_i,
    input  logic        last_i,
    output logic        empty_o,

    output logic                   valid_o,
    input  logic                   ready_i,
    output logic [      Width-1:0] data_o,
    output logic [$clog2(Width):0] bits_o,
    output logic                   is_key_o,
    output logic                   last_o
);

  localparam int BufferBits = Width < 32 ? 32 : Width;
  localparam int CountBits = $clog2(BufferBits) + 1;

  logic [BufferBits-1:0] buffer_q;
  logic [ CountBits-1:0] bits_q;
  logic full_q, is_key_q, last_q;
  logic pass, fills, is_final_beat, drop, stores;

  assign pass = full_q && ready_i;
  // Zeroing the buffer after each use leaves no part of a key in it.
  assign drop = clear_i || (pass && is_final_beat);
  // A core takes an empty key only if its beat is all zeros.
  assign stores = push_i && bits_i != '0;

  always_ff @(posedge clk_i) begin
    if (drop) begin
      full_q   <= 1'b0;
      is_key_q <= 1'b0;
      last_q   <= 1'b0;
    end else if (push_i) begin
      full_q   <= fills;
      is_key_q <= is_key_i;
      last_q   <= last_i;
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      pushed_word_has_room : assert (!(push_i && full_q));
      short_word_ends_its_beat : assert (full_q || bits_q[4:0] == '0);
    end
  end
`endif

  if (Width < 32) begin : g_split
    assign fills = 1'b1;
    assign is_final_beat = bits_q <= CountBits'(Width);
    assign bits_o = ($clog2(Width) + 1)'(is_final_beat ? bits_q : CountBits'(Width));

    always_ff @(posedge clk_i) begin
      if (drop) begin
        buffer_q <= '0;
        bits_q   <= '0;
      end else if (stores || pass) begin
        buffer_q <= full_q ? buffer_q >> Width : word_i;
        bits_q   <= full_q ? bits_q - CountBits'(Width) : bits_i;
      end
    end
  end else begin : g_gather
    logic [CountBits-6:0] words;
    assign words = bits_q[CountBits-1:5];
    assign fills = last_i || 32'(words) == (is_key_i ? KeyWidth : InWidth) / 32 - 1;
    assign is_final_beat = 1'b1;
    assign bits_o = bits_q;

    always_ff @(posedge clk_i) begin
      if (drop) bits_q <= '0;
      else if (push_i) bits_q <= {bits_i[5] ? words + 1'b1 : words, bits_i[4:0]};

      for (int word = 0; word < Width / 32; word++) begin
        if (drop) buffer_q[32*word+:32] <= '0;
        else if (stores && 32'(words) == word) buffer_q[32*word+:32] <= word_i;
      end
    end
  end

  assign empty_o  = !full_q && bits_q == '0;
  assign valid_o  = full_q;
  assign data_o   = buffer_q[Width-1:0];
  assign is_key_o = is_key_q;
  assign last_o   = last_q && is_final_beat;

endmodule
