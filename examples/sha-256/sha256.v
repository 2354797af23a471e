// SPDX-License-Identifier: MIT
// SHA-256 (FIPS 180-4), a round a clock. Its user pads the message.
//
// Pulse `start` with a block while `busy` is low, and with `first_block` high if it begins a
// message. `done` pulses 67 clocks later, and `digest` then covers the blocks so far. Both values
// have their first byte in the top bits.
module sha256 (
    input  wire         clk,
    input  wire         rst,
    input  wire         start,
    input  wire         first_block,
    input  wire [511:0] block,
    output reg          busy,
    output reg          done,
    output reg  [255:0] digest
);
  localparam [255:0] INITIAL_HASH =
    256'h6a09e667_bb67ae85_3c6ef372_a54ff53a_510e527f_9b05688c_1f83d9ab_5be0cd19;

  localparam [2047:0] ROUND_CONSTANTS = {
    256'h428a2f98_71374491_b5c0fbcf_e9b5dba5_3956c25b_59f111f1_923f82a4_ab1c5ed5,
    256'hd807aa98_12835b01_243185be_550c7dc3_72be5d74_80deb1fe_9bdc06a7_c19bf174,
    256'he49b69c1_efbe4786_0fc19dc6_240ca1cc_2de92c6f_4a7484aa_5cb0a9dc_76f988da,
    256'h983e5152_a831c66d_b00327c8_bf597fc7_c6e00bf3_d5a79147_06ca6351_14292967,
    256'h27b70a85_2e1b2138_4d2c6dfc_53380d13_650a7354_766a0abb_81c2c92e_92722c85,
    256'ha2bfe8a1_a81a664b_c24b8b70_c76c51a3_d192e819_d6990624_f40e3585_106aa070,
    256'h19a4c116_1e376c08_2748774c_34b0bcb5_391c0cb3_4ed8aa4a_5b9cca4f_682e6ff3,
    256'h748f82ee_78a5636f_84c87814_8cc70208_90befffa_a4506ceb_bef9a3f7_c67178f2
  };

  function [31:0] rotr(input [31:0] x, input integer places);
    rotr = x >> places | x << (32 - places);
  endfunction

  // Step 0 prepares, steps 1 to 64 are the rounds, and step 65 adds up.
  reg [6:0] step;
  wire adds_up = step == 7'd65;

  // The sixteen latest words of the schedule, the oldest at the top.
  reg  [511:0] window;
  wire [ 31:0] w0 = window[511:480];
  wire [ 31:0] w1 = window[479:448];
  wire [ 31:0] w9 = window[223:192];
  wire [ 31:0] w14 = window[63:32];
  wire [ 31:0] sigma0 = rotr(w1, 7) ^ rotr(w1, 18) ^ w1 >> 3;
  wire [ 31:0] sigma1 = rotr(w14, 17) ^ rotr(w14, 19) ^ w14 >> 10;

  reg [31:0] constants[0:63];
  integer n;
  initial for (n = 0; n < 64; n = n + 1) constants[n] = ROUND_CONSTANTS[2047-32*n-:32];

  // h + K + W is added a clock early, which takes two adders off the longest path.
  reg [31:0] a, b, c, d, e, f, g, h_k_w, k;
  wire [ 31:0] next_h = step == 7'd0 ? digest[31:0] : g;
  wire [ 31:0] t1 = h_k_w + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + (e & f ^ ~e & g);
  wire [ 31:0] t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + (a & b ^ a & c ^ b & c);
  reg  [ 31:0] h;
  wire [255:0] working = {a, b, c, d, e, f, g, h};
  wire [  5:0] next_constant = busy ? step[5:0] + 6'd1 : 6'd0;

  always @(posedge clk) begin
    step   <= busy ? step + 7'd1 : 7'd0;
    window <= busy ? {window[479:0], w0 + sigma0 + w9 + sigma1} : block;
    k      <= constants[next_constant];
    h_k_w  <= next_h + k + w0;
    h      <= next_h;
    {a, b, c, d, e, f, g} <= step == 7'd0 ? digest[255:32] : {t1 + t2, a, b, c, d + t1, e, f};
  end

  integer i;
  always @(posedge clk) begin
    if (!busy && start && first_block) digest <= INITIAL_HASH;
    else if (busy && adds_up)
      for (i = 0; i < 8; i = i + 1) digest[32*i+:32] <= digest[32*i+:32] + working[32*i+:32];
    busy <= !rst && (busy ? !adds_up : start);
    done <= !rst && busy && adds_up;
  end
endmodule
