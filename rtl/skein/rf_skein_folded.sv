// SPDX-License-Identifier: MIT
// Skein-256, -512 and -1024, version 1.3: the hash or MAC of a byte stream, folded onto a narrow
// datapath.
//
//   StateBits   256, 512 or 1024
//   Width       bits of the datapath and of each data port: 8 or 16
//   AllMixes    0 for one MIX at a time, in RAM; 1 for all of a round's at once, in registers
//   DigestBits  a multiple of 8, up to StateBits
//   Mac         1 to need a key, of any length; with 0, key_ready_o stays low
//
// One message is hashed at a time. After a reset or wipe the core clears its RAMs, and is not ready
// until it has. docs/cores/folded.md has the clocks that each part takes.
//
// A key or message whose lengths rf_skein_beat_check refuses gives zeros with out_error_o.
//
// There is no protection against power or fault attacks.
module rf_skein_folded #(
    parameter int StateBits  = 256,
    parameter int Width      = 16,
    parameter int AllMixes   = 0,
    parameter int DigestBits = StateBits,
    parameter int Mac        = 0
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic                   key_valid_i,
    output logic                   key_ready_o,
    input  logic [      Width-1:0] key_data_i,
    input  logic                   key_last_i,
    input  logic [$clog2(Width):0] key_bits_i,

    input  logic                   in_valid_i,
    output logic                   in_ready_o,
    input  logic [      Width-1:0] in_data_i,
    input  logic                   in_last_i,
    input  logic [$clog2(Width):0] in_bits_i,

    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o,
    output logic             out_last_o,
    output logic             out_error_o
);

  // An illegal value asks for a module that does not exist, whose name is the message.
  if (StateBits != 256 && StateBits != 512 && StateBits != 1024) begin : g_bad_state_bits
    StateBits_must_be_256_512_or_1024 u_error ();
  end else if (Width != 8 && Width != 16) begin : g_bad_width
    Width_must_be_8_or_16 u_error ();
  end else if (AllMixes != 0 && AllMixes != 1) begin : g_bad_mixes
    AllMixes_must_be_0_or_1 u_error ();
  end else if (DigestBits < 8 || DigestBits > StateBits || DigestBits % 8 != 0) begin : g_bad_digest
    DigestBits_must_be_a_multiple_of_8_up_to_StateBits u_error ();
  end else if (Mac != 0 && Mac != 1) begin : g_bad_mac
    Mac_must_be_0_or_1 u_error ();
  end else begin : g_legal
    rf_skein_folded_core #(
        .StateBits (StateBits),
        .Width     (Width),
        .AllMixes  (AllMixes == 1),
        .DigestBits(DigestBits),
        .Mac       (Mac == 1)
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
        .out_valid_o(out_valid_o),
        .out_ready_i(out_ready_i),
        .out_data_o (out_data_o),
        .out_last_o (out_last_o),
        .out_error_o(out_error_o)
    );
  end

endmodule
