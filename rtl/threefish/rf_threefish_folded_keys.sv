// SPDX-License-Identifier: MIT
// The key and tweak of the parallel machine, as shift registers, and a slice of their subkey.
//
// Neither stores its extra word. That is the xor of the others, and comes in at the top as word 0
// leaves, so that turning both by a word gives the next subkey.
module rf_threefish_folded_keys #(
    parameter int Words = 4,
    parameter int Width = 16
) (
    input logic clk_i,
    input logic clear_i,

    input logic [rf_threefish_folded_pkg::slice_bits(Width)-1:0] slice_i,

    // A register that moves without turning takes a new slice.
    input  logic             moves_key_i,
    input  logic             turns_key_i,
    input  logic [Width-1:0] key_i,
    input  logic             moves_tweak_i,
    input  logic             turns_tweak_i,
    input  logic [Width-1:0] tweak_i,
    output logic [Width-1:0] position_o,     // the slice that leaves the tweak

    // A subkey's slices come on successive clocks, and its number only with the first.
    input  logic                   injects_i,
    input  logic [            4:0] subkey_number_i,
    output logic [Words*Width-1:0] subkey_o
);

  localparam logic [63:0] KeyParity = rf_threefish_pkg::KeyParity;

  logic [64*Words-1:0] key_q;
  logic [127:0] tweak_q;
  logic [2:0] carries_q, carries;
  logic [Width-1:0] parity, third_word;
  logic [3*Width-1:0] addends;  // for the last three words

  always_comb begin
    parity = KeyParity[Width*slice_i+:Width];
    for (int word = 0; word < Words; word++) parity = parity ^ key_q[64*word+:Width];
  end

  assign position_o = tweak_q[0+:Width];
  assign third_word = tweak_q[0+:Width] ^ tweak_q[64+:Width];
  assign addends    = {Width'(subkey_number_i), tweak_q[64+:Width], tweak_q[0+:Width]};

  genvar word;
  generate
    for (word = 0; word < Words - 3; word++) begin : g_plain_word
      assign subkey_o[Width*word+:Width] = key_q[64*word+:Width];
    end
  endgenerate

  genvar i;
  generate
    for (i = 0; i < 3; i++) begin : g_added_word
      localparam int Word = Words - 3 + i;
      logic [Width:0] own, addend;
      assign own = {1'b0, key_q[64*Word+:Width]};
      assign addend = {1'b0, addends[Width*i+:Width]};
      assign {carries[i], subkey_o[Width*Word+:Width]} = own + addend + (Width + 1)'(carries_q[i]);
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      key_q     <= '0;
      tweak_q   <= '0;
      carries_q <= '0;
    end else begin
      if (moves_key_i) key_q <= {turns_key_i ? parity : key_i, key_q[64*Words-1:Width]};
      if (moves_tweak_i) tweak_q <= {turns_tweak_i ? third_word : tweak_i, tweak_q[127:Width]};
      carries_q <= (injects_i && !(&slice_i)) ? carries : '0;
    end
  end

endmodule
