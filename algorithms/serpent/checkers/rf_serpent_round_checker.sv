// The rest of rf_serpent_round, with its S-boxes cut away, against the bitslice form of the AES
// submission: the linear transform, and the next subkey.
module rf_serpent_round_checker #(
    parameter int Stride         = 1,
    parameter int BothDirections = 0
) (
    input  logic                 clk_i,
    output logic                 definition_o,
    output logic                 inverse_o,
    output logic [64*Stride-1:0] parts_o,
    output logic                 cover_o
);

  logic enter_i;
  logic [2:0] lap_i;
  logic [127:0] state_i, block_i, subkey_i;

  `include "rf_serpent_linear.svh"

  logic [32*Stride-1:0] as_defined, undone;
  logic [Stride-1:0] changed;

  for (genvar p = 0; p < Stride; p++) begin : g_position
    `include "rf_serpent_round_pair.svh"

    // A block that enters gets the subkey alone.
    logic [127:0] defined, redone;

    assign defined = (enter_i ? block_i : linear(substituted)) ^ subkey_i;
    assign as_defined[32*p+:32] = same_columns(encrypted, defined);

    // The linear transform is one to one, so only its inverse leads back to where it started.
    assign redone = enter_i ? backward : linear(backward);
    assign undone[32*p+:32] = same_columns(redone, (enter_i ? block_i : restored) ^ subkey_i);
    assign changed[p] = !enter_i && encrypted != substituted;
  end

  assign definition_o = &as_defined;
  assign inverse_o    = &undone;
  assign parts_o      = {undone, as_defined};
  assign cover_o      = &changed;

endmodule
