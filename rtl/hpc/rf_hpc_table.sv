// SPDX-License-Identifier: MIT
// The table of a wide core, loaded a word at a time. The three look-ups of a round each have a
// copy. The words that a round's number picks have a small RAM, and those that are added to a block
// on its way in and out have registers. A clear fills it all with zeros in 257 clocks.
module rf_hpc_table #(
    parameter int BlockBits = 128
) (
    input  logic clk_i,
    input  logic clear_i,
    output logic erasing_o,

    input  logic        load_i,
    input  logic [63:0] word_i,
    input  logic        last_i,
    output logic        whole_o,  // the last table had 256 words

    input  logic             read_i,
    input  logic [2:0][ 7:0] indices_i,
    output logic [2:0][63:0] words_o,
    input  logic [2:0]       round_i,
    output logic [63:0]      constant_o,

    output logic [BlockBits-1:0] on_entry_o,
    output logic [BlockBits-1:0] on_exit_o
);

  localparam bit Medium = BlockBits == 128;
  localparam logic [7:0] EntryPlace = 8'(BlockBits);
  localparam logic [7:0] ExitPlace = 8'(BlockBits + 8);
  localparam logic [7:0] WithinBlock = 8'(BlockBits / 64 - 1);

  logic [7:0] place_q;
  logic wiping_q, flushing_q, overrun_q, whole_q;
  logic [BlockBits-1:0] on_entry_q, on_exit_q;

  logic write, is_constant;
  logic [63:0] word;

  assign write = wiping_q || load_i;
  assign word = wiping_q ? '0 : word_i;

  // Round r takes word 144 + r in Medium, and word 17 + 32 r in Long.
  assign is_constant = Medium ? place_q[7:3] == 5'(144 / 8) : place_q[4:0] == 5'd17;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      place_q    <= '0;
      wiping_q   <= 1'b1;
      flushing_q <= 1'b1;
      overrun_q  <= 1'b0;
      whole_q    <= 1'b0;
    end else begin
      if (write) place_q <= (load_i && last_i) ? '0 : place_q + 1'b1;
      if (place_q == '1) wiping_q <= 1'b0;
      flushing_q <= wiping_q;
      if (load_i) begin
        overrun_q <= !last_i && (overrun_q || place_q == '1);
        whole_q   <= !overrun_q && place_q == '1;
      end
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      erasing_outlasts_the_wipe : assert (!wiping_q || erasing_o);
      nothing_loads_while_erasing : assert (!load_i || !erasing_o);
    end
  end
`endif

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      on_entry_q <= '0;
      on_exit_q  <= '0;
    end else if (load_i) begin
      if ((place_q & ~WithinBlock) == EntryPlace) on_entry_q <= {word, on_entry_q[BlockBits-1:64]};
      if ((place_q & ~WithinBlock) == ExitPlace) on_exit_q <= {word, on_exit_q[BlockBits-1:64]};
    end
  end

  // A block RAM's output register has no reset, so a wipe ends by reading a zero into it.
  genvar copy;
  generate
    for (copy = 0; copy < 3; copy++) begin : g_copy
      rf_hpc_ram u_ram (
          .clk_i          (clk_i),
          .write_i        (write),
          .write_address_i(place_q),
          .word_i         (word),
          .read_i         (read_i),
          .read_address_i (indices_i[copy]),
          .word_o         (words_o[copy])
      );
    end
  endgenerate

  rf_hpc_ram #(
      .AddressBits(3)
  ) u_constants (
      .clk_i          (clk_i),
      .write_i        (write && is_constant),
      .write_address_i(Medium ? place_q[2:0] : place_q[7:5]),
      .word_i         (word),
      .read_i         (read_i),
      .read_address_i (round_i),
      .word_o         (constant_o)
  );

  assign erasing_o  = flushing_q;
  assign whole_o    = whole_q;
  assign on_entry_o = on_entry_q;
  assign on_exit_o  = on_exit_q;

endmodule
