// The S-boxes of rf_serpent_round against the tables of the AES submission, at each of Stride
// positions, on any lap.
module rf_serpent_sbox_checker #(
    parameter int Stride         = 1,
    parameter int BothDirections = 0,

    // A byte for each entry, and 16 for each S-box.
    parameter logic [1023:0] Sboxes = '0
) (
    input  logic                 clk_i,
    output logic                 sbox_o,
    output logic                 sbox_inverse_o,
    output logic [64*Stride-1:0] parts_o,
    output logic                 cover_o
);

  logic enter_i;
  logic [2:0] lap_i;
  logic [127:0] state_i, block_i, subkey_i;

  // For each entry of the table, the columns that equal its number take its value.
  function automatic logic [127:0] substitute(input logic [127:0] block, input logic [127:0] sbox);
    logic [31:0] columns;
    int entry, j;
    substitute = '0;
    for (entry = 0; entry < 16; entry++) begin
      columns = '1;
      for (j = 0; j < 4; j++) columns = columns & (entry[j] ? block[32*j+:32] : ~block[32*j+:32]);
      for (j = 0; j < 4; j++) begin
        substitute[32*j+:32] = substitute[32*j+:32] | (columns & {32{sbox[8*entry+j]}});
      end
    end
  endfunction

  logic [32*Stride-1:0] as_defined, undone;
  logic [Stride-1:0] changed;

  for (genvar p = 0; p < Stride; p++) begin : g_position
    `include "rf_serpent_round_pair.svh"

    logic [127:0] defined;

    assign defined = substitute(state_i, Sboxes[{round, 7'b0}+:128]);
    assign as_defined[32*p+:32] = same_columns(substituted, defined);
    assign undone[32*p+:32] = same_columns(restored, state_i);
    assign changed[p] = substituted != state_i;
  end

  assign sbox_o         = &as_defined;
  assign sbox_inverse_o = &undone;
  assign parts_o        = {undone, as_defined};
  assign cover_o        = &changed;

endmodule
