// SPDX-License-Identifier: MIT
// Makes one subkey and adds or subtracts it (Skein 1.3, section 3.3.2), with no state.
//
// key_i and tweak_i are the windows that start at word number_i of the extended key and tweak.
module rf_threefish_inject #(
    parameter int Words          = 4,
    parameter bit BothDirections = 1'b0
) (
    input  logic                enable_i,
    input  logic                decrypt_i,
    input  logic [         4:0] number_i,
    input  logic [64*Words-1:0] key_i,
    input  logic [       127:0] tweak_i,
    input  logic [64*Words-1:0] state_i,
    output logic [64*Words-1:0] state_o
);

  logic         decrypt;
  logic [191:0] extras;

  assign decrypt = BothDirections && decrypt_i;
  assign extras  = {64'(number_i), tweak_i};

  genvar i;
  generate
    for (i = 0; i < Words; i++) begin : g_word
      logic [63:0] word, subkey, addend, sum;

      if (i < Words - 3) begin : g_key_alone
        assign subkey = key_i[64*i+:64];
      end else begin : g_key_and_extra
        assign subkey = key_i[64*i+:64] + extras[64*(i-Words+3)+:64];
      end

      assign word   = state_i[64*i+:64];
      assign addend = decrypt ? ~subkey : subkey;

      // word + addend + decrypt. Adding the top bit by xor keeps Yosys from merging this sum with
      // the one above into a compressor tree, which takes half as many LUTs again.
      assign sum = (word ^ {addend[63], 63'b0}) + {1'b0, addend[62:0]} + 64'(decrypt);

      // Bypassing the sum is cheaper than zeroing the subkey: on iCE40 it fits the adder's own LUT.
      assign state_o[64*i+:64] = enable_i ? sum : word;
    end
  endgenerate

endmodule
