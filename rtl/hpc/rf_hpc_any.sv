// SPDX-License-Identifier: MIT
// All of the Hasty Pudding Cipher in one compact core: keys of up to 8,192 bits, and blocks of any
// size that fits the buffer, each with a spice of its own.
//
//   BufferBits      the largest block: a power of two from 1,024 to 65,536
//   BothDirections  1 to decrypt as well; with 0, a block with in_decrypt_i gets out_error_o
//   Revision        of the key schedule: 1999, or 1998, which has equivalent keys
//
// A block is eight beats of spice and then its data. A larger one is answered with out_error_o, and
// so is one whose beats, or whose key's, have illegal lengths.
//
// HPC has had little cryptanalysis, and its table look-ups depend on secret data. There is no
// protection against power or fault attacks.
module rf_hpc_any #(
    parameter int BufferBits     = 4096,
    parameter int BothDirections = 0,
    parameter int Revision       = 1999
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic        key_valid_i,
    output logic        key_ready_o,
    input  logic [63:0] key_data_i,
    input  logic        key_last_i,
    input  logic [ 6:0] key_bits_i,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  logic [63:0] in_data_i,
    input  logic        in_last_i,
    input  logic [ 6:0] in_bits_i,
    input  logic        in_decrypt_i,

    output logic        out_valid_o,
    input  logic        out_ready_i,
    output logic [63:0] out_data_o,
    output logic        out_last_o,
    output logic        out_error_o
);

  localparam bit IsPowerOfTwo = (BufferBits & (BufferBits - 1)) == 0;

  // An illegal value asks for a module that does not exist, whose name is the message.
  if (!IsPowerOfTwo || BufferBits < 1024 || BufferBits > 65536) begin : g_bad_buffer
    BufferBits_must_be_a_power_of_two_from_1024_to_65536 u_error ();
  end else if (BothDirections != 0 && BothDirections != 1) begin : g_bad_direction
    BothDirections_must_be_0_or_1 u_error ();
  end else if (Revision != 1999 && Revision != 1998) begin : g_bad_revision
    Revision_must_be_1999_or_1998 u_error ();
  end else begin : g_legal
    rf_hpc_engine #(
        .WholeCipher   (1'b1),
        .BothDirections(BothDirections == 1),
        .Is1998        (Revision == 1998),
        .Setting       (BufferBits / 64)
    ) u_engine (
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
        .in_last_i   (in_last_i),
        .in_bits_i   (in_bits_i),
        .in_decrypt_i(in_decrypt_i),
        .out_valid_o (out_valid_o),
        .out_ready_i (out_ready_i),
        .out_data_o  (out_data_o),
        .out_last_o  (out_last_o),
        .out_error_o (out_error_o)
    );
  end

endmodule
