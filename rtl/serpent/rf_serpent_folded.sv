// SPDX-License-Identifier: MIT
// The smallest Serpent core, with keys of 1 to 32 bytes.
//
//   Width           bits of the S-box and of the data ports: 8, 16 or 32
//   BothDirections  1 to decrypt as well; with 0, a block with in_decrypt_i gets out_error_o
//   StoredKeys      0 to make subkeys on the fly, with no RAM; 1 to expand a key once into RAM,
//                   which takes fewer cells and clocks
//
// A key, block or result is a series of beats. The core works on one block at a time. Under a key of
// any other length, every block gets zeros with out_error_o.
//
// There is no protection against power or fault attacks.
module rf_serpent_folded #(
    parameter int Width          = 8,
    parameter int BothDirections = 0,
    parameter int StoredKeys     = 0
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic                   key_valid_i,
    output logic                   key_ready_o,
    input  logic [      Width-1:0] key_data_i,
    input  logic                   key_last_i,
    input  logic [$clog2(Width):0] key_bits_i,

    input  logic             in_valid_i,
    output logic             in_ready_o,
    input  logic [Width-1:0] in_data_i,
    input  logic             in_last_i,
    input  logic             in_decrypt_i,

    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o,
    output logic             out_last_o,
    output logic             out_error_o
);

  // An illegal value asks for a module that does not exist, whose name is the message.
  if (Width != 8 && Width != 16 && Width != 32) begin : g_bad_width
    Width_must_be_8_16_or_32 u_error ();
  end else if (BothDirections != 0 && BothDirections != 1) begin : g_bad_direction
    BothDirections_must_be_0_or_1 u_error ();
  end else if (StoredKeys != 0 && StoredKeys != 1) begin : g_bad_keys
    StoredKeys_must_be_0_or_1 u_error ();
  end else begin : g_legal
    // The core counts a block's beats itself.
    logic unused_last;
    assign unused_last = in_last_i;

    rf_serpent_folded_core #(
        .Width         (Width),
        .BothDirections(BothDirections == 1),
        .StoredKeys    (StoredKeys == 1)
    ) u_core (
        .clk_i       (clk_i),
        .clear_i     (!rst_ni || wipe_i),
        .key_valid_i (key_valid_i),
        .key_ready_o (key_ready_o),
        .key_data_i  (key_data_i),
        .key_last_i  (key_last_i),
        .key_bits_i  (key_bits_i),
        .in_valid_i  (in_valid_i),
        .in_ready_o  (in_ready_o),
        .in_data_i   (in_data_i),
        .in_decrypt_i(in_decrypt_i),
        .out_valid_o (out_valid_o),
        .out_ready_i (out_ready_i),
        .out_data_o  (out_data_o),
        .out_last_o  (out_last_o),
        .out_error_o (out_error_o)
    );
  end

endmodule
