// SPDX-License-Identifier: MIT
// Whether a beat of a key or message breaks the rules for its length. It has no state.
//
// A last beat has whole bytes, and has none only if it is the first too. Any other beat is full,
// and says so or says 0.
module rf_skein_beat_check #(
    parameter int Width = 256
) (
    input logic                   first_i,
    input logic                   last_i,
    input logic [$clog2(Width):0] bits_i,
    input logic                   is_key_i,
    input logic [      Width-1:0] key_data_i,

    output logic illegal_o
);

  localparam int FullBit = $clog2(Width);

  logic is_partial, is_ragged, is_empty, drops_key;

  assign is_partial = bits_i[FullBit-1:0] != '0;
  assign is_ragged = bits_i[2:0] != '0 || (bits_i[FullBit] && is_partial);
  assign is_empty = bits_i == '0;

  // A length that is tied off or cut short would otherwise turn the MAC into a plain hash.
  assign drops_key = is_key_i && key_data_i != '0;

  assign illegal_o = last_i ? is_ragged || (is_empty && (!first_i || drops_key)) : is_partial;

endmodule
