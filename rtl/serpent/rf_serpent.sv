// SPDX-License-Identifier: MIT
// Serpent, from one round a clock to a block a clock, with keys of 1 to 32 bytes.
//
//   Unroll          rounds laid out: 1, 2, 4 or 8, or 0 for all of them
//   Stages          blocks in flight: a power of two up to Unroll, or 32 for the full pipeline
//   BothDirections  1 to decrypt as well; with 0, a block with in_decrypt_i gets out_error_o
//   StoredKeys      0 to make subkeys on the fly; 1 to expand a key once
//
// The latency is 32 * Stages / Unroll + 1 clocks, and a loop takes a batch of Stages blocks in
// that time. The full pipeline takes a block every clock, with a latency of 33.
//
// Under a key of any other length, every block gets zeros with out_error_o.
//
// There is no protection against power or fault attacks.
module rf_serpent #(
    parameter int Unroll         = 1,
    parameter int Stages         = (Unroll != 0) ? 1 : 32,
    parameter int BothDirections = 0,
    parameter int StoredKeys     = 0
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic [255:0] key_data_i,
    input  logic         key_last_i,
    input  logic [  8:0] key_bits_i,

    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [127:0] in_data_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,

    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [127:0] out_data_o,
    output logic         out_last_o,
    output logic         out_error_o
);

  localparam bit Looped = Unroll != 0;

  // verilator coverage_off
  // It runs only at elaboration.
  function automatic bit is_1_2_4_or_8(input int value);
    is_1_2_4_or_8 = value == 1 || value == 2 || value == 4 || value == 8;
  endfunction
  // verilator coverage_on

  // A key or block is one beat, so every beat is a last one.
  logic unused_last;
  assign unused_last = key_last_i ^ in_last_i;
  assign out_last_o  = 1'b1;

  // An illegal value asks for a module that does not exist, whose name is the message.
  if (Looped && !is_1_2_4_or_8(Unroll)) begin : g_bad_unroll
    Unroll_must_be_1_2_4_8_or_0_for_all u_error ();
  end else if (Looped && (Stages > Unroll || !is_1_2_4_or_8(Stages))) begin : g_bad_stages
    Stages_must_be_1_2_4_or_8_and_at_most_Unroll u_error ();
  end else if (!Looped && Stages != 32) begin : g_bad_pipeline
    Stages_must_be_32_for_the_full_pipeline u_error ();
  end else if (BothDirections != 0 && BothDirections != 1) begin : g_bad_direction
    BothDirections_must_be_0_or_1 u_error ();
  end else if (StoredKeys != 0 && StoredKeys != 1) begin : g_bad_keys
    StoredKeys_must_be_0_or_1 u_error ();
  end else begin : g_legal
    rf_serpent_core #(
        .Unroll        (Looped ? Unroll : 32),
        .Stages        (Stages),
        .BothDirections(BothDirections == 1),
        .StoredKeys    (StoredKeys == 1)
    ) u_core (
        .clk_i       (clk_i),
        .clear_i     (!rst_ni || wipe_i),
        .key_valid_i (key_valid_i),
        .key_ready_o (key_ready_o),
        .key_data_i  (key_data_i),
        .key_bits_i  (key_bits_i),
        .in_valid_i  (in_valid_i),
        .in_ready_o  (in_ready_o),
        .in_data_i   (in_data_i),
        .in_decrypt_i(in_decrypt_i),
        .out_valid_o (out_valid_o),
        .out_ready_i (out_ready_i),
        .out_data_o  (out_data_o),
        .out_error_o (out_error_o)
    );
  end

endmodule
