// The Serpent round at position p, and the one of decryption that undoes its S-box.
logic [2:0] round;
logic [127:0] substituted, encrypted, restored, backward;

assign round = 3'(p + lap_i * Stride);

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
    .enter_i      (enter_i),
    .block_i      (block_i),
    .subkey_i     (subkey_i),
    .substituted_o(restored),
    .state_o      (backward)
);

// Of the 32 columns, those in which two blocks agree.
function automatic logic [31:0] same_columns(input logic [127:0] left, input logic [127:0] right);
  logic [127:0] same;
  same = ~(left ^ right);
  same_columns = same[96+:32] & same[64+:32] & same[32+:32] & same[0+:32];
endfunction
