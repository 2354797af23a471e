// SPDX-License-Identifier: MIT
// Threefish-256, -512 and -1024, version 1.3, folded onto a narrow datapath.
//
//   BlockBits       256, 512 or 1024
//   Width           bits of the datapath and of each data port: 8 or 16
//   AllMixes        0 for one MIX at a time, in RAM; 1 for all of a round's at once, in registers
//   BothDirections  1 to decrypt as well, which needs AllMixes = 0; with 0, a block with
//                   in_decrypt_i gets out_error_o
//
// A block's 16 bytes of tweak come first on the input channel. One block is in flight at a time.
// After a reset or wipe the core clears its RAMs, and is not ready until it has. docs/cores/folded.md
// has the clocks that each part takes.
//
// There is no protection against power or fault attacks.
module rf_threefish_folded #(
    parameter int BlockBits      = 256,
    parameter int Width          = 16,
    parameter int AllMixes       = 0,
    parameter int BothDirections = 0
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic             key_valid_i,
    output logic             key_ready_o,
    input  logic [Width-1:0] key_data_i,
    input  logic             key_last_i,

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

  // Keys and blocks have one length, so the core counts their beats itself.
  logic unused_last;
  assign unused_last = key_last_i ^ in_last_i;

  // An illegal value asks for a module that does not exist, whose name is the message.
  if (BlockBits != 256 && BlockBits != 512 && BlockBits != 1024) begin : g_bad_block_bits
    BlockBits_must_be_256_512_or_1024 u_error ();
  end else if (Width != 8 && Width != 16) begin : g_bad_width
    Width_must_be_8_or_16 u_error ();
  end else if (AllMixes != 0 && AllMixes != 1) begin : g_bad_mixes
    AllMixes_must_be_0_or_1 u_error ();
  end else if (BothDirections != 0 && BothDirections != 1) begin : g_bad_direction
    BothDirections_must_be_0_or_1 u_error ();
  end else if (AllMixes == 1 && BothDirections == 1) begin : g_bad_combination
    BothDirections_must_be_0_with_AllMixes u_error ();
  end else begin : g_legal
    rf_threefish_folded_core #(
        .BlockBits     (BlockBits),
        .Width         (Width),
        .AllMixes      (AllMixes == 1),
        .BothDirections(BothDirections == 1)
    ) u_core (
        .clk_i       (clk_i),
        .clear_i     (!rst_ni || wipe_i),
        .key_valid_i (key_valid_i),
        .key_ready_o (key_ready_o),
        .key_data_i  (key_data_i),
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
