// SPDX-License-Identifier: MIT
// Turns the beats of a message into those that someone else's core takes, within the same clock.
// It marks the first and last, and adds the padding or the empty last beat that a hash may need.
`default_nettype wire
module rf_adapter_beats #(
    parameter int BeatBytes   = 4,
    parameter int BlockBytes  = 64,
    parameter bit Hash        = 1,
    parameter bit EmptyLast   = 0,    // a last beat is never full
    parameter int Marker      = 128,  // the first byte of the padding, or 0 if there is none
    parameter int LengthBytes = 8,    // with 0, the padding ends in a set bit
    parameter bit BigLength   = 1
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic                   in_valid_i,
    output logic                   in_ready_o,
    input  logic [8*BeatBytes-1:0] in_data_i,
    input  logic                   in_last_i,
    input  logic [           15:0] in_bits_i,
    output logic                   valid_o,
    input  logic                   taken_i,
    output logic [8*BeatBytes-1:0] data_o,
    output logic [  BeatBytes-1:0] keep_o,
    output logic [           15:0] bytes_o,
    output logic                   first_o,
    output logic                   last_o,
    output logic                   ends_block_o
);
  localparam bit Pads = Marker != 0;

  logic [15:0] offset_q, offset;  // of this beat in its block
  logic [60:0] length_q, length;
  logic begun_q, past_end_q, marked_q;
  logic spills_q;  // the marker left no room in this block for the length
  logic ending, marks, is_final_block;
  logic [127:0] length_bits;
  logic [8*BlockBytes-1:0] tail;

  assign offset = BeatBytes == BlockBytes ? '0 : offset_q;
  assign bytes_o = past_end_q ? '0 : Hash && in_last_i ? in_bits_i >> 3 : 16'(BeatBytes);
  assign ending = past_end_q || in_last_i;
  assign marks = ending && !marked_q && bytes_o < 16'(BeatBytes);
  assign is_final_block = marks ? offset + bytes_o < 16'(BlockBytes - LengthBytes) :
                                  marked_q && !spills_q;
  assign length = length_q + 61'(bytes_o);
  assign length_bits = {64'b0, length, 3'b0};

  assign valid_o = past_end_q || in_valid_i;
  assign in_ready_o = taken_i && !past_end_q;
  assign first_o = !begun_q;
  assign ends_block_o = offset == 16'(BlockBytes - BeatBytes);
  assign last_o = Pads ? is_final_block && ends_block_o : EmptyLast ? marks : in_last_i;

  always_comb begin
    tail = '0;
    tail[8*BlockBytes-1] = LengthBytes == 0;
    for (int i = 0; i < LengthBytes; i++) begin
      tail[8*(BigLength?BlockBytes-1-i : BlockBytes-LengthBytes+i)+:8] = length_bits[8*i+:8];
    end
    tail = Pads && is_final_block ? tail >> 8 * offset : '0;
  end

  genvar i;
  generate
    for (i = 0; i < BeatBytes; i++) begin : g_byte
      logic [7:0] marker;
      assign marker = marks && bytes_o == 16'(i) ? 8'(Marker) : '0;
      assign keep_o[i] = Pads || 16'(i) < bytes_o;
      assign data_o[8*i+:8] = 16'(i) < bytes_o ? in_data_i[8*i+:8] : marker | tail[8*i+:8];
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (taken_i && last_o)) begin
      {offset_q, length_q, begun_q, past_end_q, marked_q, spills_q} <= '0;
    end else if (taken_i) begin
      offset_q   <= ends_block_o ? '0 : offset + 16'(BeatBytes);
      length_q   <= length;
      begun_q    <= 1'b1;
      past_end_q <= (Pads || EmptyLast) && ending;
      marked_q   <= marked_q || marks;
      spills_q   <= !ends_block_o && (spills_q || (marks && !is_final_block));
    end
  end
endmodule
