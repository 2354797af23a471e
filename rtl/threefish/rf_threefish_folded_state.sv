// SPDX-License-Identifier: MIT
// The state of the parallel machine. Each word is a ring of as many registers as it has slices:
//
//   line_q --> head_q --> add --> sum_q --> xor, permute --> line_q
//
// A pass moves every slice once around. It mixes, or injects a subkey, or else moves each word to
// the one below, which loads and unloads the state. A pass leaves its last two slices in head_q and
// sum_q, and the next pass finishes them, so no clock is lost between the two.
module rf_threefish_folded_state #(
    parameter int Words = 4,
    parameter int Width = 16
) (
    input logic clk_i,
    input logic clear_i,

    input logic                                                  moves_i,
    input logic [rf_threefish_folded_pkg::slice_bits(Width)-1:0] slice_i,  // that leaves line_q

    input  logic                   mixes_i,
    input  logic [            2:0] row_i,      // of the rotations; taken with slice 1
    input  logic                   injects_i,
    input  logic [Words*Width-1:0] subkey_i,
    input  logic [      Width-1:0] data_i,     // for the top word
    output logic [      Width-1:0] data_o      // from word 0
);

  localparam int SliceBits = rf_threefish_folded_pkg::slice_bits(Width);
  localparam int LineBits = 64 - 2 * Width;

  // The pass that sum_q belongs to.
  logic mixed_q;
  logic [7:0] rows_q;  // one-hot

  logic first_slice, second_slice, shifts;

  assign first_slice  = slice_i == SliceBits'(0);
  assign second_slice = slice_i == SliceBits'(1);
  assign shifts       = !mixes_i && !injects_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      mixed_q <= 1'b0;
      rows_q  <= '0;
    end else if (moves_i && second_slice) begin
      mixed_q <= mixes_i;
      rows_q  <= 8'b1 << row_i;
    end
  end

  logic [(Words+1)*Width-1:0] taps;  // the slice that leaves each line, and then data_i
  logic [Words/2*Width-1:0] pair_sums;
  logic [Words*Width-1:0] mixed;

  assign taps[Words*Width+:Width] = data_i;
  assign data_o                   = taps[0+:Width];

  genvar word, row;
  generate
    for (word = 0; word < Words; word++) begin : g_word
      localparam int Source = rf_threefish_pkg::permutation(Words, word);

      logic [LineBits-1:0] line_q;
      logic [Width-1:0] head_q, addend_q, sum_q;
      logic carry_q;

      logic [Width-1:0] above, addend, result;
      logic [Width:0] sum;

      assign taps[Width*word+:Width] = line_q[Width-1:0];

      assign above  = taps[Width*(word+1)+:Width];
      assign sum    = {1'b0, head_q} + {1'b0, addend_q} + (Width + 1)'(carry_q);
      assign result = mixed_q ? mixed[Width*Source+:Width] : sum_q;

      always_comb begin
        if (injects_i) addend = subkey_i[Width*word+:Width];
        else addend = (mixes_i && word % 2 == 0) ? above : '0;
      end

      always_ff @(posedge clk_i) begin
        if (clear_i) begin
          line_q   <= '0;
          head_q   <= '0;
          addend_q <= '0;
          sum_q    <= '0;
          carry_q  <= 1'b0;
        end else if (moves_i) begin
          line_q   <= {result, line_q[LineBits-1:Width]};
          head_q   <= shifts ? above : line_q[Width-1:0];
          addend_q <= addend;
          sum_q    <= sum[Width-1:0];
          carry_q  <= sum[Width] && !first_slice;
        end
      end

      if (word % 2 == 0) begin : g_even
        assign pair_sums[Width*(word/2)+:Width] = sum_q;
        assign mixed[Width*word+:Width]         = sum_q;
      end else begin : g_odd
        // A rotation needs the whole word after its ring has begun to lose it, so this is a copy.
        // It turns with the slices, and each rotation is then a fixed window on it.
        logic [63:0] twin_q;
        logic [8*Width-1:0] windows;
        logic [Width-1:0] rotated;

        always_ff @(posedge clk_i) begin
          if (clear_i) twin_q <= '0;
          else if (moves_i && second_slice) twin_q <= {result, line_q, head_q};
          else if (moves_i) twin_q <= {twin_q[Width-1:0], twin_q[63:Width]};
        end

        for (row = 0; row < 8; row++) begin : g_row
          localparam int Amount = rf_threefish_pkg::rotation(Words, row, word / 2);
          assign windows[Width*row+:Width] = Width'({twin_q, twin_q} >> (64 - Amount));
        end

        always_comb begin
          rotated = '0;
          for (int r = 0; r < 8; r++) begin
            rotated = rotated | (windows[Width*r+:Width] & {Width{rows_q[r]}});
          end
        end

        assign mixed[Width*word+:Width] = pair_sums[Width*(word/2)+:Width] ^ rotated;
      end
    end
  endgenerate

endmodule
