// SPDX-License-Identifier: MIT
// Makes 32-bit words of a core's result beats. A wide beat is read where it stands, so the core is
// stalled until its final word has been taken.
module rf_bus_unpacker #(
    parameter int Width   = 32,
    parameter bit Gathers = 1'b0  // a word is several beats, of 8 or 16 bits
) (
    input logic clk_i,
    input logic clear_i,

    input  logic             valid_i,
    output logic             ready_o,
    input  logic [Width-1:0] data_i,
    input  logic             last_i,
    input  logic             error_i,

    output logic        valid_o,
    input  logic        pop_i,    // only while valid_o is high
    output logic [31:0] word_o,   // may be working state while valid_o is low
    output logic        last_o,
    output logic        error_o
);

  localparam int Parts = Gathers ? 32 / Width : (Width + 31) / 32;
  localparam int PartBits = Parts > 1 ? $clog2(Parts) : 1;

  logic [PartBits-1:0] part_q;
  logic is_final_part;
  assign is_final_part = part_q == PartBits'(Parts - 1);

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      pops_only_a_valid_word : assert (!pop_i || valid_o);
    end
  end
`endif

  if (Gathers) begin : g_gather
    logic [31:0] word_q;
    logic full_q, last_q, error_q, pass, drop;

    assign pass = valid_i && !full_q;
    assign drop = clear_i || pop_i;

    always_ff @(posedge clk_i) begin
      if (drop) begin
        part_q  <= '0;
        full_q  <= 1'b0;
        last_q  <= 1'b0;
        error_q <= 1'b0;
      end else if (pass) begin
        part_q  <= part_q + 1'b1;
        full_q  <= is_final_part || last_i;
        last_q  <= last_i;
        error_q <= error_i;
      end

      for (int part = 0; part < Parts; part++) begin
        if (drop) word_q[Width*part+:Width] <= '0;
        else if (pass && 32'(part_q) == part) word_q[Width*part+:Width] <= data_i;
      end
    end

    assign ready_o = !full_q;
    assign valid_o = full_q;
    assign word_o  = word_q;
    assign last_o  = last_q;
    assign error_o = error_q;
  end else begin : g_select
    logic [32*Parts-1:0] words;
    assign words = (32 * Parts)'(data_i);

    always_ff @(posedge clk_i) begin
      if (clear_i || ready_o) part_q <= '0;
      else if (pop_i) part_q <= part_q + 1'b1;
    end

    assign ready_o = pop_i && is_final_part;
    assign valid_o = valid_i;
    assign word_o  = words[32*part_q+:32];
    assign last_o  = last_i;
    assign error_o = error_i;
  end

endmodule
