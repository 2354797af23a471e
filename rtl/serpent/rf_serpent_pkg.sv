// SPDX-License-Identifier: MIT
// Constants and linear steps of Serpent, in the bitslice form of its AES submission. A block is
// four words with word 0 in bits 31:0, and a window is eight prekeys with the oldest there.
package rf_serpent_pkg;

  // The outputs for the inputs 0 to 15, a hex digit each, from the left.
  function automatic logic [63:0] sbox_digits(input int box);
    case (box)
      0:       sbox_digits = 64'h38F1_A65B_ED42_709C;
      1:       sbox_digits = 64'hFC27_905A_1BE8_6D34;
      2:       sbox_digits = 64'h8679_3CAF_D1E4_0B52;
      3:       sbox_digits = 64'h0FB8_C963_D124_A75E;
      4:       sbox_digits = 64'h1F83_C0B6_254A_9E7D;
      5:       sbox_digits = 64'hF52B_4A9C_03E8_D671;
      6:       sbox_digits = 64'h72C5_846B_E91F_D3A0;
      default: sbox_digits = 64'h1DF0_E82B_74CA_9356;
    endcase
  endfunction

  // The algebraic normal form of S-boxes 0 to 7, and of their inverses as 8 to 15. Digit m, from
  // the right, has the output bits whose sums include the product of the input bits in m.
  function automatic logic [63:0] sbox_terms(input int box);
    logic [63:0] digits, terms;
    logic [3:0] digit;
    int entry;
    digits = sbox_digits(box % 8);
    terms  = '0;
    for (entry = 0; entry < 16; entry++) begin
      digit = digits[4*(15-entry)+:4];
      if (box < 8) terms = terms | ({60'b0, digit} << (4 * entry));
      else terms = terms | ({60'b0, entry[3:0]} << (4 * digit));
    end
    // The Moebius transform, an input bit at a time.
    terms = terms ^ ((terms & 64'h0F0F_0F0F_0F0F_0F0F) << 4);
    terms = terms ^ ((terms & 64'h00FF_00FF_00FF_00FF) << 8);
    terms = terms ^ ((terms & 64'h0000_FFFF_0000_FFFF) << 16);
    sbox_terms = terms ^ (terms << 32);
  endfunction

  // A mask of the S-boxes that are a multiple of `stride` away from `box`.
  function automatic logic [7:0] every_nth_box(input int box, input int stride);
    int other;
    every_nth_box = '0;
    for (other = 0; other < 8; other++) every_nth_box[other] = (other - box) % stride == 0;
  endfunction

  // 3 - `subkey`, modulo 8, written so that no carry chain is spent on it.
  function automatic logic [2:0] key_box(input logic [2:0] subkey);
    key_box = subkey ^ 3'd3;
  endfunction

  function automatic logic [31:0] rotate_left(input logic [31:0] word, input int distance);
    rotate_left = (word << distance) | (word >> (32 - distance));
  endfunction

  function automatic logic [127:0] linear(input logic [127:0] block);
    logic [31:0] x0, x1, x2, x3;
    {x3, x2, x1, x0} = block;
    x0 = rotate_left(x0, 13);
    x2 = rotate_left(x2, 3);
    x1 = rotate_left(x1 ^ x0 ^ x2, 1);
    x3 = rotate_left(x3 ^ x2 ^ (x0 << 3), 7);
    x0 = rotate_left(x0 ^ x1 ^ x3, 5);
    x2 = rotate_left(x2 ^ x3 ^ (x1 << 7), 22);
    linear = {x3, x2, x1, x0};
  endfunction

  function automatic logic [127:0] inverse_linear(input logic [127:0] block);
    logic [31:0] x0, x1, x2, x3;
    {x3, x2, x1, x0} = block;
    x2 = rotate_left(x2, 32 - 22) ^ x3 ^ (x1 << 7);
    x0 = rotate_left(x0, 32 - 5) ^ x1 ^ x3;
    x3 = rotate_left(x3, 32 - 7) ^ x2 ^ (x0 << 3);
    x1 = rotate_left(x1, 32 - 1) ^ x0 ^ x2;
    inverse_linear = {x3, rotate_left(x2, 32 - 3), x1, rotate_left(x0, 32 - 13)};
  endfunction

  function automatic logic [31:0] prekey_constant(input logic [7:0] i);
    prekey_constant = 32'h9E37_79B9 ^ {24'b0, i};
  endfunction

  // From w[i-8] to w[i-1], one word on.
  function automatic logic [255:0] next_window(input logic [255:0] w, input logic [7:0] i);
    logic [31:0] sum;
    sum = prekey_constant(i) ^ w[0+:32] ^ w[96+:32] ^ w[160+:32] ^ w[224+:32];
    next_window = {rotate_left(sum, 11), w[255:32]};
  endfunction

  // From w[i-7] to w[i], one word back.
  function automatic logic [255:0] previous_window(input logic [255:0] w, input logic [7:0] i);
    logic [31:0] sum;
    sum = rotate_left(w[224+:32], 32 - 11);
    previous_window = {w[223:0], sum ^ prekey_constant(i) ^ w[192+:32] ^ w[128+:32] ^ w[64+:32]};
  endfunction

endpackage
