// SPDX-License-Identifier: MIT
// The handshakes of a wide HPC core, around its table and its ring.
// Instantiate rf_hpc, which checks the parameters and describes them.
module rf_hpc_core #(
    parameter int BlockBits      = 128,
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0,
    parameter bit HostKeys       = 1'b0,
    parameter bit Is1998         = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input  logic        key_valid_i,
    output logic        key_ready_o,
    input  logic [63:0] key_data_i,
    input  logic        key_last_i,
    input  logic [ 6:0] key_bits_i,

    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [BlockBits-1:0] in_data_i,
    input  logic [        511:0] in_tweak_i,
    input  logic                 in_decrypt_i,

    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [BlockBits-1:0] out_data_o,
    output logic                 out_error_o
);

  logic keyed_q, decrypt_q;
  logic advance, idle, erasing, whole, has_room, occupied, decrypt, turns;

  // The table's words, from the host or from the key expansion.
  logic word_valid, word_ready, word_last, load_word;
  logic [63:0] word;

  if (HostKeys) begin : g_host
    logic unused_bits;

    assign {word_valid, word_last, word} = {key_valid_i, key_last_i, key_data_i};
    assign key_ready_o = word_ready;
    assign unused_bits = ^{key_bits_i, Is1998};
  end else begin : g_stored
    logic unused_ready, unused_error;

    // A key that is refused gives a table that is too short.
    rf_hpc_engine #(
        .Is1998 (Is1998),
        .Setting(BlockBits == 128 ? 3 : 4)
    ) u_engine (
        .clk_i       (clk_i),
        .clear_i     (clear_i),
        .key_valid_i (key_valid_i),
        .key_ready_o (key_ready_o),
        .key_data_i  (key_data_i),
        .key_last_i  (key_last_i),
        .key_bits_i  (key_bits_i),
        .in_valid_i  (1'b0),
        .in_ready_o  (unused_ready),
        .in_data_i   (64'b0),
        .in_last_i   (1'b0),
        .in_bits_i   (7'b0),
        .in_decrypt_i(1'b0),
        .out_valid_o (word_valid),
        .out_ready_i (word_ready),
        .out_data_o  (word),
        .out_last_o  (word_last),
        .out_error_o (unused_error)
    );
  end

  assign advance = !out_valid_o || out_ready_i;
  assign idle = !occupied && !out_valid_o;
  assign decrypt = BothDirections && decrypt_q;
  assign turns = BothDirections && in_valid_i && in_decrypt_i != decrypt_q;

  // An offered key holds back new blocks, or a steady stream of them would keep it out for ever.
  assign in_ready_o = !clear_i && keyed_q && !key_valid_i && advance && has_room && !turns;
  assign word_ready = !clear_i && !erasing && idle;
  assign load_word = word_valid && word_ready;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      keyed_q   <= 1'b0;
      decrypt_q <= 1'b0;
    end else begin
      if (load_word) keyed_q <= word_last;
      else if (key_valid_i && key_ready_o) keyed_q <= 1'b0;
      if (turns && idle && keyed_q) decrypt_q <= !decrypt_q;
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      table_waits_for_blocks : assert (!load_word || !occupied);
      no_key_while_erasing : assert (!keyed_q || !erasing);
    end
  end
`endif

  logic [2:0][7:0] indices;
  logic [2:0][63:0] words;
  logic [2:0] round;
  logic [63:0] constant;
  logic [BlockBits-1:0] on_entry, on_exit, entering, finished;

  rf_hpc_table #(
      .BlockBits(BlockBits)
  ) u_table (
      .clk_i     (clk_i),
      .clear_i   (clear_i),
      .erasing_o (erasing),
      .load_i    (load_word),
      .word_i    (word),
      .last_i    (word_last),
      .whole_o   (whole),
      .read_i    (advance),
      .indices_i (indices),
      .words_o   (words),
      .round_i   (round),
      .constant_o(constant),
      .on_entry_o(on_entry),
      .on_exit_o (on_exit)
  );

  // Empty slots take in whatever is on the port, so the ring stays clear until there is a key.
  rf_hpc_ring #(
      .BlockBits(BlockBits),
      .Stages   (Stages)
  ) u_ring (
      .clk_i         (clk_i),
      .clear_i       (clear_i || (!keyed_q && idle)),
      .advance_i     (advance),
      .decrypt_i     (decrypt),
      .has_room_o    (has_room),
      .valid_i       (in_valid_i && in_ready_o),
      .refused_i     (!whole || (!BothDirections && in_decrypt_i)),
      .block_i       (entering),
      .spice_i       (in_tweak_i),
      .indices_o     (indices),
      .words_i       (words),
      .round_o       (round),
      .constant_i    (constant),
      .result_valid_o(out_valid_o),
      .result_error_o(out_error_o),
      .result_o      (finished),
      .occupied_o    (occupied)
  );

  // The block plus or minus the table's words, word by word.
  function automatic logic [BlockBits-1:0] whitened(input logic [BlockBits-1:0] block,
                                                    input logic [BlockBits-1:0] terms,
                                                    input logic subtract);
    for (int j = 0; j < BlockBits / 64; j++) begin
      whitened[64*j+:64] = block[64*j+:64] + (terms[64*j+:64] ^ {64{subtract}}) + {63'b0, subtract};
    end
  endfunction

  assign entering = whitened(in_data_i, decrypt ? on_exit : on_entry, decrypt);

  // Only results reach the port. Working state would give the key away.
  logic shows_result;
  assign shows_result = out_valid_o && !out_error_o;
  assign out_data_o = shows_result ? whitened(finished, decrypt ? on_entry : on_exit, decrypt) : '0;

endmodule
