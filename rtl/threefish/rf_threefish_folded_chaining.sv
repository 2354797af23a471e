// SPDX-License-Identifier: MIT
// What the parallel machine needs only for Skein: a RAM that keeps the block for its feed-forward
// and, above that, the saved key; and the adder for the position.
module rf_threefish_folded_chaining #(
    parameter int Words = 4,
    parameter int Width = 16
) (
    input logic clk_i,
    input logic clear_i,

    // The beat that is being issued. Those that accumulate come on successive clocks.
    input logic [$clog2(64*Words/Width):0] beat_i,
    input logic                            keeps_i,       // the RAM takes key_o
    input logic                            feeds_i,       // key_o is the state xor the block
    input logic                            saves_i,
    input logic                            restores_i,    // key_o is the saved key
    input logic                            accumulates_i,

    // Its slices, a clock later.
    input  logic [Width-1:0] data_i,
    input  logic [Width-1:0] state_i,
    input  logic [Width-1:0] position_i,
    output logic [Width-1:0] key_o,
    output logic [Width-1:0] tweak_o
);

  localparam int BeatBits = $clog2(64 * Words / Width);

  logic [BeatBits:0] address_q;
  logic keeps_q, feeds_q, reads_q, accumulates_q, carry_q;
  logic [Width-1:0] kept, position;
  logic carry;

  assign key_o            = data_i | ((feeds_q ? state_i : '0) ^ (reads_q ? kept : '0));
  assign position         = accumulates_q ? position_i : '0;
  assign {carry, tweak_o} = {1'b0, data_i} + {1'b0, position} + (Width + 1)'(carry_q);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      address_q     <= '0;
      keeps_q       <= 1'b0;
      feeds_q       <= 1'b0;
      reads_q       <= 1'b0;
      accumulates_q <= 1'b0;
      carry_q       <= 1'b0;
    end else begin
      address_q     <= beat_i | {saves_i, {BeatBits{1'b0}}};
      keeps_q       <= keeps_i;
      feeds_q       <= feeds_i;
      reads_q       <= feeds_i || restores_i;
      accumulates_q <= accumulates_i;
      carry_q       <= accumulates_i && carry;
    end
  end

  rf_ram #(
      .Width      (Width),
      .AddressBits(BeatBits + 1)
  ) u_kept (
      .clk_i          (clk_i),
      .write_i        (keeps_q),
      .write_address_i(address_q),
      .write_data_i   (key_o),
      .read_address_i ({restores_i, beat_i[BeatBits-1:0]}),
      .read_data_o    (kept)
  );

endmodule
