// SPDX-License-Identifier: MIT
// Pads a key's last beat, with no state: a byte 01 follows the bytes that count, and then zeros.
module rf_serpent_pad #(
    parameter int Bytes = 32
) (
    input  logic [$clog2(Bytes):0] count_i,
    input  logic [    8*Bytes-1:0] data_i,
    output logic [    8*Bytes-1:0] data_o
);

  // A shift, because a comparison for each byte would take a carry chain each.
  logic [Bytes-1:0] beyond, first_beyond;

  assign beyond = {Bytes{1'b1}} << count_i;
  assign first_beyond = beyond & ~(beyond << 1);

  genvar i;
  generate
    for (i = 0; i < Bytes; i++) begin : g_byte
      assign data_o[8*i+:8] = beyond[i] ? {7'b0, first_beyond[i]} : data_i[8*i+:8];
    end
  endgenerate

endmodule
