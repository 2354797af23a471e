// rf_serpent_round against the bitslice form of the AES submission, at each of Stride positions.
//
// The RTL cuts a round before its S-box and adds the next subkey, so the step that undoes the
// linear transform and that subkey is one ahead of the step that undoes the S-box.
module rf_serpent_round_checker #(
    parameter int Stride         = 1,
    parameter int BothDirections = 0,

    // A byte for each entry, and 16 for each S-box.
    parameter logic [1023:0] Sboxes = '0
) (
    input  logic         clk_i,
    input  logic [  2:0] lap_i,
    input  logic [127:0] state_i,
    input  logic [127:0] block_i,
    input  logic [127:0] subkey_i,
    input  logic         enter_i,
    output logic         definition_o,
    output logic         inverse_o,
    output logic         cover_o
);

  function automatic logic [127:0] linear(input logic [127:0] block);
    logic [31:0] x0, x1, x2, x3;
    {x3, x2, x1, x0} = block;
    x0 = {x0[18:0], x0[31:19]};
    x2 = {x2[28:0], x2[31:29]};
    x1 = x1 ^ x0 ^ x2;
    x3 = x3 ^ x2 ^ (x0 << 3);
    x1 = {x1[30:0], x1[31]};
    x3 = {x3[24:0], x3[31:25]};
    x0 = x0 ^ x1 ^ x3;
    x2 = x2 ^ x3 ^ (x1 << 7);
    x0 = {x0[26:0], x0[31:27]};
    x2 = {x2[9:0], x2[31:10]};
    linear = {x3, x2, x1, x0};
  endfunction

  logic [Stride-1:0] as_defined, undone, changed;

  for (genvar p = 0; p < Stride; p++) begin : g_position
    logic [2:0] round;
    logic [127:0] sbox, looked_up, substituted, encrypted, restored, backward;

    assign round = 3'(p + lap_i * Stride);
    assign sbox  = Sboxes[{round, 7'b0}+:128];

    for (genvar c = 0; c < 32; c++) begin : g_column
      logic [3:0] column;
      assign column = {state_i[96+c], state_i[64+c], state_i[32+c], state_i[c]};
      assign {looked_up[96+c], looked_up[64+c], looked_up[32+c], looked_up[c]} = sbox[{column, 3'b0}+:4];
    end

    rf_serpent_round #(
        .Round         (p),
        .Stride        (Stride),
        .BothDirections(BothDirections != 0)
    ) u_forward (
        .decrypt_i    (1'b0),
        .round_i      (round),
        .state_i      (state_i),
        .enter_i      (enter_i),
        .block_i      (block_i),
        .subkey_i     (subkey_i),
        .substituted_o(substituted),
        .state_o      (encrypted)
    );

    // Decryption counts its rounds from the other end.
    rf_serpent_round #(
        .Round         (Stride - 1 - p),
        .Stride        (Stride),
        .BothDirections(1'b1)
    ) u_backward (
        .decrypt_i    (1'b1),
        .round_i      (~round),
        .state_i      (substituted),
        .enter_i      (1'b0),
        .block_i      (block_i),
        .subkey_i     (subkey_i),
        .substituted_o(restored),
        .state_o      (backward)
    );

    assign as_defined[p] = substituted == looked_up &&
        encrypted == ((enter_i ? block_i : linear(substituted)) ^ subkey_i);

    // The linear transform is one to one, so only its inverse meets the second condition.
    assign undone[p] = restored == state_i && linear(backward) == (restored ^ subkey_i);
    assign changed[p] = !enter_i && encrypted != state_i;
  end

  assign definition_o = &as_defined;
  assign inverse_o    = &undone;
  assign cover_o      = &changed;

endmodule
