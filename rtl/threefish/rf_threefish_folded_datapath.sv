// SPDX-License-Identifier: MIT
// The RAMs and adders of the serial machine: a pipeline that never stalls, though it may have gaps.
//
// A MIX needs its odd word twice, once rotated, so the odd bank has a twin that is read from
// another slice onwards. Clocks count from the start of an operation, and i is the slice:
//
//   i + 2  the twin is addressed; on clock 1, for the extra slice that the rotator needs
//   i + 3  the slice is issued: both banks are addressed, and the twin's slice is rotated coarsely
//   i + 4  the banks' slices are added, and the twin's is rotated finely
//   i + 5  the sum meets the third operand
//   i + 6  the results are written
//
// Operations overlap, so each stage copies its part of one on a clock of its own.
module rf_threefish_folded_datapath #(
    parameter int Width = 16
) (
    input logic clk_i,
    input logic clear_i,

    // The operation, which holds still from clock 0 to the clock after its first slice is issued.
    input logic [                                     2:0] clock_i,  // one-hot: 0, 1 or 2
    input logic [rf_threefish_folded_pkg::AddressBits-1:0] even_source_i,
    input logic [rf_threefish_folded_pkg::AddressBits-1:0] odd_source_i,
    input logic [rf_threefish_folded_pkg::AddressBits-1:0] third_source_i,
    input logic                                            reads_third_i,
    input logic [                                     5:0] rotation_i,
    input logic [ rf_threefish_folded_pkg::ActionBits-1:0] action_i,
    input logic [rf_threefish_folded_pkg::AddressBits-1:0] even_target_i,
    input logic [rf_threefish_folded_pkg::AddressBits-1:0] odd_target_i,
    input logic                                            writes_even_i,
    input logic                                            writes_odd_i,

    // An operation that carries or reads the twin must issue its slices without a gap.
    input logic                                                  issue_i,
    input logic [rf_threefish_folded_pkg::slice_bits(Width)-1:0] slice_i,
    input logic [                                     Width-1:0] immediate_i,

    // On the clock after an issue: what the two banks read, or'ed together.
    output logic [Width-1:0] fetched_o
);

  localparam int AddressBits = rf_threefish_folded_pkg::AddressBits;
  localparam int SliceBits = rf_threefish_folded_pkg::slice_bits(Width);
  localparam int ShiftBits = $clog2(Width);

  logic [AddressBits-1:0] even_source_q, odd_source_q, third_source_q, even_target_q, odd_target_q;
  logic [SliceBits-1:0] third_slice_q, write_slice_q;
  logic [1:0] quarters_q;
  logic [ShiftBits-3:0] bits_q;
  logic reads_third_q, writes_even_q, writes_odd_q, adds_q, mixes_q, unmixes_q, erases_q;
  logic first_summing_q, summing_q, combining_q, writing_q, writing_even_q, writing_odd_q;

  logic unmixes;
  assign unmixes = action_i == rf_threefish_folded_pkg::Unmix;

  always_ff @(posedge clk_i) begin
    third_source_q <= third_source_i;
    // Whole slices are rotated by starting elsewhere: ~n is -n - 1, one early for the rotator.
    third_slice_q  <= clock_i[0] ? ~rotation_i[5:ShiftBits] : third_slice_q + 1'b1;
    if (clock_i[1]) quarters_q <= rotation_i[ShiftBits-1-:2];
    if (clock_i[1]) reads_third_q <= reads_third_i;
    if (clock_i[2]) begin
      bits_q        <= rotation_i[ShiftBits-3:0];
      even_source_q <= even_source_i;
      odd_source_q  <= odd_source_i;
    end
    // This late, a core can still choose the target when it sees which channel a beat came from.
    if (first_summing_q) begin
      even_target_q <= even_target_i;
      odd_target_q  <= odd_target_i;
      writes_even_q <= writes_even_i;
      writes_odd_q  <= writes_odd_i;
      adds_q        <= action_i == rf_threefish_folded_pkg::Add || unmixes;
      mixes_q       <= action_i == rf_threefish_folded_pkg::Mix;
      unmixes_q     <= unmixes;
      erases_q      <= action_i == rf_threefish_folded_pkg::Erase;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      first_summing_q <= 1'b0;
      summing_q       <= 1'b0;
      combining_q     <= 1'b0;
      writing_q       <= 1'b0;
      writing_even_q  <= 1'b0;
      writing_odd_q   <= 1'b0;
      write_slice_q   <= '0;
    end else begin
      first_summing_q <= issue_i && slice_i == '0;
      summing_q       <= issue_i;
      combining_q     <= summing_q;
      writing_q       <= combining_q;
      writing_even_q  <= combining_q && writes_even_q;
      writing_odd_q   <= combining_q && writes_odd_q;
      write_slice_q   <= write_slice_q + SliceBits'(writing_q);
    end
  end

  logic [Width-1:0] even_slice, odd_slice, twin_slice, rotated, combined;
  logic [Width-1:0] immediate_q, sum_q, third_q, even_result_q, odd_result_q;
  logic [Width:0] sum, total;
  logic sum_carry_q, total_carry_q;

  assign sum       = {1'b0, even_slice} + {1'b0, odd_slice} + (Width + 1)'(sum_carry_q);
  assign total     = {1'b0, sum_q} + {1'b0, third_q} + (Width + 1)'(total_carry_q);
  assign combined  = adds_q ? total[Width-1:0] : sum_q ^ third_q;
  assign fetched_o = even_slice | odd_slice;

  // None of these needs a reset: a wipe reads zeros through them. The gap between two operations
  // clears the carries.
  always_ff @(posedge clk_i) begin
    immediate_q   <= immediate_i;
    sum_q         <= sum[Width-1:0];
    sum_carry_q   <= summing_q && sum[Width];
    third_q       <= rotated | immediate_q;
    total_carry_q <= combining_q && total[Width];
    if (erases_q) begin
      even_result_q <= '0;
      odd_result_q  <= '0;
    end else begin
      even_result_q <= mixes_q ? sum_q : combined;
      odd_result_q  <= unmixes_q ? ~third_q : combined;
    end
  end

  rf_threefish_folded_rotator #(
      .Width(Width)
  ) u_rotator (
      .clk_i     (clk_i),
      .slice_i   (twin_slice),
      .enable_i  (reads_third_q),
      .quarters_i(quarters_q),
      .bits_i    (bits_q),
      .slice_o   (rotated)
  );

  rf_ram #(
      .Width      (Width),
      .AddressBits(AddressBits + SliceBits)
  ) u_even (
      .clk_i          (clk_i),
      .write_i        (writing_even_q),
      .write_address_i({even_target_q, write_slice_q}),
      .write_data_i   (even_result_q),
      .read_address_i ({even_source_q, slice_i}),
      .read_data_o    (even_slice)
  );

  rf_ram #(
      .Width      (Width),
      .AddressBits(AddressBits + SliceBits)
  ) u_odd (
      .clk_i          (clk_i),
      .write_i        (writing_odd_q),
      .write_address_i({odd_target_q, write_slice_q}),
      .write_data_i   (odd_result_q),
      .read_address_i ({odd_source_q, slice_i}),
      .read_data_o    (odd_slice)
  );

  rf_ram #(
      .Width      (Width),
      .AddressBits(AddressBits + SliceBits)
  ) u_twin (
      .clk_i          (clk_i),
      .write_i        (writing_odd_q),
      .write_address_i({odd_target_q, write_slice_q}),
      .write_data_i   (odd_result_q),
      .read_address_i ({third_source_q, third_slice_q}),
      .read_data_o    (twin_slice)
  );

endmodule
