// SPDX-License-Identifier: MIT
// Skein-256, -512 and -1024, version 1.3: the hash or MAC of a byte stream, a block a beat.
//
//   StateBits   256, 512 or 1024
//   Unroll      rounds laid out: 1, 2, 4 or 8
//   Stages      messages hashed at once, told apart by in_id_i: from 1 to 2, 3, 5 or 10 for Unroll
//               1, 2, 4 or 8
//   DigestBits  a multiple of 8, up to StateBits
//   Mac         1 to need a key, of any length; with 0, key_ready_o stays low
//   MaskOutput  1 to hold out_data_o at zero while out_valid_o is low, as a MAC core always does;
//               with 0 it then shows chaining values
//
// With R rounds (72, or 80 for 1024 bits), each message takes a block every
// Stages * (R / Unroll + 1) clocks, and as long again after its last for the output.
//
// A key or message whose lengths rf_skein_beat_check refuses gives zeros with out_error_o.
//
// There is no protection against power or fault attacks.
module rf_skein #(
    parameter int StateBits  = 256,
    parameter int Unroll     = 1,
    parameter int Stages     = 1,
    parameter int DigestBits = StateBits,
    parameter int Mac        = 0,
    parameter int MaskOutput = 1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic                       key_valid_i,
    output logic                       key_ready_o,
    input  logic [      StateBits-1:0] key_data_i,
    input  logic                       key_last_i,
    input  logic [$clog2(StateBits):0] key_bits_i,

    input  logic                                       in_valid_i,
    output logic                                       in_ready_o,
    input  logic [                      StateBits-1:0] in_data_i,
    input  logic                                       in_last_i,
    input  logic [                $clog2(StateBits):0] in_bits_i,
    input  logic [$clog2(Stages > 1 ? Stages : 2)-1:0] in_id_i,

    output logic                                       out_valid_o,
    input  logic                                       out_ready_i,
    output logic [                     DigestBits-1:0] out_data_o,
    output logic                                       out_last_o,
    output logic [$clog2(Stages > 1 ? Stages : 2)-1:0] out_id_o,
    output logic                                       out_error_o
);

  localparam int MostStages = rf_threefish_pkg::steps(Unroll, rf_threefish_pkg::rounds(StateBits));

  // A digest is one beat.
  assign out_last_o = 1'b1;

  // An illegal value asks for a module that does not exist, whose name is the message.
  if (StateBits != 256 && StateBits != 512 && StateBits != 1024) begin : g_bad_state_bits
    StateBits_must_be_256_512_or_1024 u_error ();
  end else if (Unroll != 1 && Unroll != 2 && Unroll != 4 && Unroll != 8) begin : g_bad_unroll
    Unroll_must_be_1_2_4_or_8 u_error ();
  end else if (Stages < 1 || Stages > MostStages) begin : g_bad_stages
    Stages_must_be_1_to_2_3_5_or_10_for_Unroll_1_2_4_or_8 u_error ();
  end else if (DigestBits < 8 || DigestBits > StateBits || DigestBits % 8 != 0) begin : g_bad_digest
    DigestBits_must_be_a_multiple_of_8_up_to_StateBits u_error ();
  end else if (Mac != 0 && Mac != 1) begin : g_bad_mac
    Mac_must_be_0_or_1 u_error ();
  end else if (MaskOutput != 0 && MaskOutput != 1) begin : g_bad_mask
    MaskOutput_must_be_0_or_1 u_error ();
  end else begin : g_legal
    rf_skein_core #(
        .StateBits (StateBits),
        .Unroll    (Unroll),
        .Stages    (Stages),
        .DigestBits(DigestBits),
        .Mac       (Mac == 1),
        .Masked    (MaskOutput == 1 || Mac == 1)
    ) u_core (
        .clk_i      (clk_i),
        .clear_i    (!rst_ni || wipe_i),
        .key_valid_i(key_valid_i),
        .key_ready_o(key_ready_o),
        .key_data_i (key_data_i),
        .key_last_i (key_last_i),
        .key_bits_i (key_bits_i),
        .in_valid_i (in_valid_i),
        .in_ready_o (in_ready_o),
        .in_data_i  (in_data_i),
        .in_last_i  (in_last_i),
        .in_bits_i  (in_bits_i),
        .in_id_i    (in_id_i),
        .out_valid_o(out_valid_o),
        .out_ready_i(out_ready_i),
        .out_data_o (out_data_o),
        .out_id_o   (out_id_o),
        .out_error_o(out_error_o)
    );
  end

endmodule
