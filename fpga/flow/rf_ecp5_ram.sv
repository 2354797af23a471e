// SPDX-License-Identifier: MIT
// A simulation model of ECP5's block RAM, DP16KD, with its pins gathered into vectors and with both
// ports on one rising clock edge. It has never been compared with a device.
//
// It holds 2,048 bytes of 9 bits. Ports of 1, 2 or 4 bits leave out each ninth bit. A port of 18 or
// 36 bits takes its byte enables on the low address pins, and one of 36 borrows the other's data pins.
module rf_ecp5_ram #(
    parameter int WidthA = 18,
    parameter int WidthB = 18,

    // What a port reads while it writes; with neither, its output holds.
    parameter bit ReadsOldA = 1'b0,
    parameter bit ReadsNewA = 1'b0,
    parameter bit ReadsOldB = 1'b0,
    parameter bit ReadsNewB = 1'b0,

    // Two bytes in each 20 bits.
    parameter logic [20*1024-1:0] Contents = 0
) (
    input  logic        a_clk_i,
    input  logic        a_enable_i,
    input  logic        a_write_i,
    input  logic        a_reset_i,
    input  logic [13:0] a_address_i,
    input  logic [17:0] a_data_i,
    output logic [17:0] a_data_o,

    input  logic        b_clk_i,
    input  logic        b_enable_i,
    input  logic        b_write_i,
    input  logic        b_reset_i,
    input  logic [13:0] b_address_i,
    input  logic [17:0] b_data_i,
    output logic [17:0] b_data_o
);

  logic [35:0] rows[512];
  logic [35:0] a_read = '0, b_read = '0;

  initial begin
    for (int i = 0; i < 512; i++) rows[i] = {Contents[40*i+20+:18], Contents[40*i+:18]};
  end

  // Of a word's lowest bit within its row.
  function automatic int offset_of(input int width, input logic [4:0] address);
    int bits = (width < 9) ? width : width / 9 * 8;
    int plain = int'(address) / bits * bits;
    offset_of = plain + plain / 8;
  endfunction

  function automatic logic [35:0] written(input int width, input logic [13:0] address,
                                          input logic [35:0] data);
    logic [35:0] enabled = (36'b1 << width) - 1'b1;
    if (width > 9) enabled &= {{9{address[3]}}, {9{address[2]}}, {9{address[1]}}, {9{address[0]}}};
    enabled <<= offset_of(width, address[4:0]);
    written = (rows[address[13:5]] & ~enabled) | ((data << offset_of(width, address[4:0])) & enabled);
  endfunction

  function automatic logic [35:0] word_of(input int width, input logic [4:0] address,
                                          input logic [35:0] row);
    word_of = (row >> offset_of(width, address)) & ((36'b1 << width) - 1'b1);
  endfunction

  // Blocking assignments let the two ports write different parts of one row on the same clock.
  // verilator lint_off BLKSEQ
  always @(posedge a_clk_i or posedge b_clk_i) begin
    automatic logic [35:0] a_row = rows[a_address_i[13:5]];
    automatic logic [35:0] b_row = rows[b_address_i[13:5]];

    if (a_enable_i && a_write_i) begin
      rows[a_address_i[13:5]] = written(WidthA, a_address_i, {b_data_i, a_data_i});
      if (ReadsNewA) a_row = rows[a_address_i[13:5]];
    end
    if (b_enable_i && b_write_i) begin
      rows[b_address_i[13:5]] = written(WidthB, b_address_i, 36'(b_data_i));
      if (ReadsNewB) b_row = rows[b_address_i[13:5]];
    end

    if (a_reset_i) a_read <= '0;
    else if (a_enable_i && (!a_write_i || ReadsOldA || ReadsNewA)) begin
      a_read <= word_of(WidthA, a_address_i[4:0], a_row);
    end
    if (b_reset_i) b_read <= '0;
    else if (b_enable_i && (!b_write_i || ReadsOldB || ReadsNewB)) begin
      b_read <= word_of(WidthB, b_address_i[4:0], b_row);
    end
  end
  // verilator lint_on BLKSEQ

  logic unused_high_half;
  assign unused_high_half = ^a_read[35:18];

  assign a_data_o = (WidthB == 36) ? b_read[17:0] : a_read[17:0];
  assign b_data_o = (WidthB == 36) ? b_read[35:18] : b_read[17:0];

endmodule
