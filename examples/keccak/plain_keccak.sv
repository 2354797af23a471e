// SPDX-License-Identifier: MIT
// Keccak-256 of the SHA-3 competition, a round a clock and a block a beat. roundfold has no core of
// its own for this hash, and checks this one against its reference:
//   roundfold sim keccak-256 --rtl examples/keccak/plain_keccak.sv --top plain_keccak
module plain_keccak #(
    parameter int PadByte = 1  // 6 would make it SHA3-256
) (
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          in_valid_i,
    output logic          in_ready_o,
    input  logic [1087:0] in_data_i,
    input  logic          in_last_i,
    input  logic [  10:0] in_bits_i,
    output logic          out_valid_o,
    input  logic          out_ready_i,
    output logic [ 255:0] out_data_o
);
  localparam int Rate = 1088;
  localparam int Rounds = 24;

  typedef enum logic [1:0] {
    Absorbing,
    Permuting,
    Padding,
    Answering
  } step_e;

  function automatic logic [63:0] rotated(input logic [63:0] lane, input int places);
    rotated = lane << places | lane >> (64 - places);
  endfunction

  // The register whose bit 0 makes the round constants, some steps later.
  function automatic logic [7:0] advanced(input logic [7:0] lfsr, input int steps);
    advanced = lfsr;
    for (int i = 0; i < steps; i++) advanced = advanced << 1 ^ (advanced[7] ? 8'h71 : 8'h00);
  endfunction

  function automatic logic [1599:0] theta(input logic [1599:0] state);
    logic [319:0] parity;
    parity = '0;
    for (int y = 0; y < 5; y++) parity ^= state[320*y+:320];
    for (int lane = 0; lane < 25; lane++) begin
      theta[64*lane+:64] = state[64*lane+:64] ^ parity[64*((lane+4)%5)+:64] ^
          rotated(parity[64*((lane+1)%5)+:64], 1);
    end
  endfunction

  function automatic logic [1599:0] rho_and_pi(input logic [1599:0] state);
    int from, to;
    rho_and_pi = state;
    from = 1;
    for (int t = 1; t < 25; t++) begin
      to = from / 5 + 5 * ((2 * (from % 5) + 3 * (from / 5)) % 5);
      rho_and_pi[64*to+:64] = rotated(state[64*from+:64], t * (t + 1) / 2 % 64);
      from = to;
    end
  endfunction

  function automatic logic [1599:0] chi_and_iota(input logic [1599:0] state, input logic [7:0] lfsr);
    for (int row = 0; row < 25; row += 5) begin
      for (int x = 0; x < 5; x++) begin
        chi_and_iota[64*(row+x)+:64] = state[64*(row+x)+:64] ^
            (~state[64*(row+(x+1)%5)+:64] & state[64*(row+(x+2)%5)+:64]);
      end
    end
    for (int j = 0; j < 7; j++) chi_and_iota[2**j-1] ^= 1'(advanced(lfsr, j));
  endfunction

  function automatic logic [Rate-1:0] padded(input logic [Rate-1:0] data, input logic [10:0] bits);
    padded = data & ~({Rate{1'b1}} << bits) | Rate'(PadByte) << bits;
    padded[Rate-1] = 1'b1;
  endfunction

  step_e step_q, after_rounds_q;
  logic [1599:0] state_q;
  logic [7:0] lfsr_q;
  logic [4:0] round_q;

  // A last beat that is full leaves the padding to a block of its own.
  logic has_padding;
  logic [Rate-1:0] block;
  assign has_padding = in_last_i && in_bits_i != 11'(Rate);
  assign block = has_padding ? padded(in_data_i, in_bits_i) : in_data_i;

  always_ff @(posedge clk_i) begin
    round_q <= step_q == Permuting ? round_q + 1'b1 : '0;
    lfsr_q  <= step_q == Permuting ? advanced(lfsr_q, 7) : 8'h01;

    if (!rst_ni || (out_valid_o && out_ready_i)) begin
      step_q  <= Absorbing;
      state_q <= '0;
    end else if (in_valid_i && in_ready_o) begin
      state_q <= state_q ^ 1600'(block);
      step_q <= Permuting;
      after_rounds_q <= has_padding ? Answering : in_last_i ? Padding : Absorbing;
    end else if (step_q == Padding) begin
      state_q <= state_q ^ 1600'(padded('0, '0));
      step_q <= Permuting;
      after_rounds_q <= Answering;
    end else if (step_q == Permuting) begin
      state_q <= chi_and_iota(rho_and_pi(theta(state_q)), lfsr_q);
      if (round_q == 5'(Rounds - 1)) step_q <= after_rounds_q;
    end
  end

  assign in_ready_o  = rst_ni && step_q == Absorbing;
  assign out_valid_o = step_q == Answering;
  assign out_data_o  = out_valid_o ? state_q[255:0] : '0;

endmodule
