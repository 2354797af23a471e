// rf_threefish_round against section 3.3 of Skein 1.3, at each of Stride positions, on any lap.
module rf_threefish_round_checker #(
    parameter int Words          = 4,
    parameter int Stride         = 1,
    parameter int BothDirections = 0,

    // A byte for each entry. Rotations has eight for each round.
    parameter logic [      511:0] Rotations   = '0,
    parameter logic [8*Words-1:0] Permutation = '0
) (
    input  logic                      clk_i,
    input  logic [               2:0] lap_i,
    input  logic [      64*Words-1:0] block_i,
    output logic                      definition_o,
    output logic                      inverse_o,
    output logic [2*Words*Stride-1:0] parts_o,
    output logic                      cover_o
);

  logic [Words*Stride-1:0] as_defined, undone;
  logic [Stride-1:0] changed;

  for (genvar p = 0; p < Stride; p++) begin : g_position
    logic [2:0] round;
    logic [64*Words-1:0] mixed, defined, encrypted, decrypted;

    assign round = 3'(p + lap_i * Stride);

    for (genvar j = 0; j < Words / 2; j++) begin : g_mix
      logic [63:0] x0, x1, y0;
      logic [511:0] rotated;

      for (genvar d = 0; d < 8; d++) begin : g_round
        localparam logic [7:0] Distance = Rotations[8*(8*d+j)+:8];
        assign rotated[64*d+:64] = 64'({x1, x1} >> (64 - Distance));
      end

      assign {x1, x0} = block_i[128*j+:128];
      assign y0 = x0 + x1;
      assign mixed[128*j+:128] = {rotated[{round, 6'b0}+:64] ^ y0, y0};
    end

    for (genvar i = 0; i < Words; i++) begin : g_word
      assign defined[64*i+:64] = mixed[64*Permutation[8*i+:8]+:64];
      assign as_defined[Words*p+i] = encrypted[64*i+:64] == defined[64*i+:64];
      assign undone[Words*p+i] = decrypted[64*i+:64] == block_i[64*i+:64];
    end

    rf_threefish_round #(
        .Words         (Words),
        .Position      (p),
        .Stride        (Stride),
        .BothDirections(BothDirections != 0)
    ) u_forward (
        .lap_i    (lap_i),
        .decrypt_i(1'b0),
        .state_i  (block_i),
        .state_o  (encrypted)
    );

    // Decryption counts its rounds from the other end.
    rf_threefish_round #(
        .Words         (Words),
        .Position      (Stride - 1 - p),
        .Stride        (Stride),
        .BothDirections(1'b1)
    ) u_backward (
        .lap_i    (~lap_i),
        .decrypt_i(1'b1),
        .state_i  (encrypted),
        .state_o  (decrypted)
    );

    assign changed[p] = encrypted != block_i;
  end

  assign definition_o = &as_defined;
  assign inverse_o    = &undone;
  assign parts_o      = {undone, as_defined};
  assign cover_o      = &changed;

endmodule
