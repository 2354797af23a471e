// SPDX-License-Identifier: MIT
// The Hasty Pudding Cipher on blocks of one size, each with a spice of its own.
//
//   BlockBits       128 or 512
//   Stages          blocks in flight: 1, 2 or 4
//   BothDirections  1 to decrypt as well; with 0, a block with in_decrypt_i gets out_error_o
//   HostKeys        0 to expand a key of up to 8,192 bits; 1 to take the table's 256 words instead
//   Revision        of the key schedule: 1999, or 1998, which has equivalent keys
//
// The latency is 17 clocks, or 33 with four stages.
//
// HPC has had little cryptanalysis, and its table look-ups depend on secret data. There is no
// protection against power or fault attacks.
module rf_hpc #(
    parameter int BlockBits      = 128,
    parameter int Stages         = 1,
    parameter int BothDirections = 0,
    parameter int HostKeys       = 0,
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

    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [BlockBits-1:0] in_data_i,
    input  logic                 in_last_i,
    input  logic [        511:0] in_tweak_i,
    input  logic                 in_decrypt_i,

    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [BlockBits-1:0] out_data_o,
    output logic                 out_last_o,
    output logic                 out_error_o
);

  // A block is one beat, so every beat is a last one.
  logic unused_last;
  assign unused_last = in_last_i;
  assign out_last_o  = 1'b1;

  // An illegal value asks for a module that does not exist, whose name is the message.
  if (BlockBits != 128 && BlockBits != 512) begin : g_bad_block
    BlockBits_must_be_128_or_512 u_error ();
  end else if (Stages != 1 && Stages != 2 && Stages != 4) begin : g_bad_stages
    Stages_must_be_1_2_or_4 u_error ();
  end else if (BothDirections != 0 && BothDirections != 1) begin : g_bad_direction
    BothDirections_must_be_0_or_1 u_error ();
  end else if (HostKeys != 0 && HostKeys != 1) begin : g_bad_keys
    HostKeys_must_be_0_or_1 u_error ();
  end else if (Revision != 1999 && Revision != 1998) begin : g_bad_revision
    Revision_must_be_1999_or_1998 u_error ();
  end else begin : g_legal
    rf_hpc_core #(
        .BlockBits     (BlockBits),
        .Stages        (Stages),
        .BothDirections(BothDirections == 1),
        .HostKeys      (HostKeys == 1),
        .Is1998        (Revision == 1998)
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
        .in_tweak_i  (in_tweak_i),
        .in_decrypt_i(in_decrypt_i),
        .out_valid_o (out_valid_o),
        .out_ready_i (out_ready_i),
        .out_data_o  (out_data_o),
        .out_error_o (out_error_o)
    );
  end

endmodule
