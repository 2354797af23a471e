// SPDX-License-Identifier: MIT
// Threefish-256, -512 and -1024, version 1.3, from one round a clock to a block a clock.
//
//   BlockBits       256, 512 or 1024
//   Unroll          rounds laid out: 1, 2, 4 or 8, or 0 for all of them
//   Stages          blocks in flight: from 1 to 2, 3, 5 or 10 for Unroll 1, 2, 4 or 8, and from 1
//                   to 91 (101 for 1024 bits) for the full pipeline
//   BothDirections  1 to decrypt as well; with 0, a block with in_decrypt_i gets out_error_o
//   MaskOutput      1 to hold out_data_o at zero while out_valid_o is low; with 0 it then shows
//                   working state, which reveals the key
//
// With R rounds (72, or 80 for 1024 bits), a loop takes a block every R / Unroll + 1 clocks, in
// batches of Stages. Its latency is Stages * R / Unroll + 1 clocks, and one more when Stages
// exceeds Unroll. The full pipeline takes a block every clock, with a latency of Stages.
//
// There is no protection against power or fault attacks.
module rf_threefish #(
    parameter int BlockBits      = 256,
    parameter int Unroll         = 1,
    parameter int Stages         = (Unroll != 0) ? 1 : (BlockBits == 1024) ? 80 : 72,
    parameter int BothDirections = 0,
    parameter int MaskOutput     = 1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic [BlockBits-1:0] key_data_i,
    input  logic                 key_last_i,

    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [BlockBits-1:0] in_data_i,
    input  logic                 in_last_i,
    input  logic [        127:0] in_tweak_i,
    input  logic                 in_decrypt_i,

    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [BlockBits-1:0] out_data_o,
    output logic                 out_last_o,
    output logic                 out_error_o
);

  localparam int MostStages = rf_threefish_pkg::steps(Unroll, rf_threefish_pkg::rounds(BlockBits));

  // A key or block is one beat, so every beat is a last one.
  logic unused_last;
  assign unused_last = key_last_i ^ in_last_i;
  assign out_last_o  = 1'b1;

  logic [BlockBits-1:0] result;

  // An illegal value asks for a module that does not exist, whose name is the message. Icarus 11
  // has no $error at elaboration, and other tools let it be waived.
  if (BlockBits != 256 && BlockBits != 512 && BlockBits != 1024) begin : g_bad_block_bits
    BlockBits_must_be_256_512_or_1024 u_error ();
  end else if (Unroll != 0 && Unroll != 1 && Unroll != 2 && Unroll != 4 && Unroll != 8)
  begin : g_bad_unroll
    Unroll_must_be_1_2_4_8_or_0_for_all u_error ();
  end else if (BothDirections != 0 && BothDirections != 1) begin : g_bad_direction
    BothDirections_must_be_0_or_1 u_error ();
  end else if (Stages < 1 || Stages > MostStages) begin : g_bad_stages
    case (MostStages)
      2: begin : g_unroll_1
        Stages_must_be_1_to_2_for_this_Unroll u_error ();
      end
      3: begin : g_unroll_2
        Stages_must_be_1_to_3_for_this_Unroll u_error ();
      end
      5: begin : g_unroll_4
        Stages_must_be_1_to_5_for_this_Unroll u_error ();
      end
      10: begin : g_unroll_8
        Stages_must_be_1_to_10_for_this_Unroll u_error ();
      end
      91: begin : g_72_rounds
        Stages_must_be_1_to_91_for_this_Unroll u_error ();
      end
      default: begin : g_80_rounds
        Stages_must_be_1_to_101_for_this_Unroll u_error ();
      end
    endcase
  end else begin : g_legal
    // Wiping already needs a synchronous clear on every register, so a reset can use it for free.
    rf_threefish_core #(
        .BlockBits     (BlockBits),
        .Unroll        (Unroll),
        .Stages        (Stages),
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
        .in_tweak_i  (in_tweak_i),
        .in_decrypt_i(in_decrypt_i),
        .out_valid_o (out_valid_o),
        .out_ready_i (out_ready_i),
        .out_data_o  (result),
        .out_error_o (out_error_o)
    );
  end

  if (MaskOutput != 0 && MaskOutput != 1) begin : g_bad_mask
    MaskOutput_must_be_0_or_1 u_error ();
  end else if (MaskOutput == 1) begin : g_masked
    assign out_data_o = out_valid_o ? result : '0;
  end else begin : g_unmasked
    assign out_data_o = result;
  end

endmodule
