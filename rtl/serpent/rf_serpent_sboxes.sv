// SPDX-License-Identifier: MIT
// One of several S-boxes, applied to every column of four words, with no state.
//
// S-boxes 8 to 15 are the inverses of 0 to 7. Only those in the mask Boxes are laid out, and box_i
// must name one of them.
module rf_serpent_sboxes #(
    parameter int          Columns = 32,
    parameter logic [15:0] Boxes   = 16'h00FF
) (
    input  logic [          3:0] box_i,
    input  logic [4*Columns-1:0] words_i,
    output logic [4*Columns-1:0] words_o
);

  localparam logic [Columns-1:0] Ones = '1;

  // Sums of products of whole words simulate far faster than a look-up for each column.
  logic [Columns-1:0] x0, x1, x2, x3;
  logic [4*Columns-1:0] low;
  logic [16*Columns-1:0] products;

  assign {x3, x2, x1, x0} = words_i;
  assign low = {x1 & x0, x1, x0, Ones};
  assign products = {low & {4{x3 & x2}}, low & {4{x3}}, low & {4{x2}}, low};

  function automatic logic [Columns-1:0] sum(input logic [16*Columns-1:0] all,
                                             input logic [63:0] terms);
    sum = '0;
    for (int m = 0; m < 16; m++) sum = sum ^ (all[Columns*m+:Columns] & {Columns{terms[4*m]}});
  endfunction

  genvar box, j;
  generate
    for (box = 0; box < 16; box++) begin : g_box
      logic [4*Columns-1:0] earlier, chosen;

      if (box == 0) begin : g_first
        assign earlier = '0;
      end else begin : g_later
        assign earlier = g_box[box-1].chosen;
      end

      if (Boxes[box]) begin : g_present
        localparam logic [63:0] Terms = rf_serpent_pkg::sbox_terms(box);
        // Kept, so that synthesis gives each bit one LUT and does not blend it into its neighbours.
        (* keep *) logic [4*Columns-1:0] result;

        for (j = 0; j < 4; j++) begin : g_word
          assign result[Columns*j+:Columns] = sum(products, Terms >> j);
        end
        assign chosen = earlier | (box_i == 4'(box) ? result : '0);
      end else begin : g_absent
        assign chosen = earlier;
      end
    end
  endgenerate

  assign words_o = g_box[15].chosen;

endmodule
