// SPDX-License-Identifier: MIT
// The handshakes of a Skein core, and UBI: what each slot does next as it comes round the ring.
// Instantiate rf_skein, which checks the parameters and describes them.
//
//   Vacant -> Message -> Output -> Digest -> Vacant, or Message again
//   Vacant -> Key -> Configuration -> Vacant          (an empty key has no Key phase)
module rf_skein_core #(
    parameter int StateBits  = 256,
    parameter int Unroll     = 1,
    parameter int Stages     = 1,
    parameter int DigestBits = StateBits,
    parameter bit Mac        = 1'b0,
    parameter bit Masked     = 1'b1
) (
    input logic clk_i,
    input logic clear_i,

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
    output logic [$clog2(Stages > 1 ? Stages : 2)-1:0] out_id_o,
    output logic                                       out_error_o
);

  localparam int LapBits = rf_threefish_pkg::LapBits;
  localparam int LastLap = rf_threefish_pkg::rounds(StateBits) / Unroll;
  localparam int Words = StateBits / 64;
  localparam int BlockBytes = StateBits / 8;
  localparam int CountBits = $clog2(BlockBytes) + 1;
  localparam int IdBits = $clog2(Stages > 1 ? Stages : 2);

  localparam logic [1023:0] ConfigurationBlock = {896'b0, rf_skein_pkg::configuration(DigestBits)};
  localparam logic [1023:0] UnkeyedChain = ConfigurationBlock ^ rf_threefish_pkg::encrypt_constant(
      StateBits, rf_skein_pkg::ConfigurationTweak, ConfigurationBlock
  );

  // The slot as it arrives, and as it enters the ring again.
  logic [rf_skein_pkg::TagBits-1:0] end_tag, tag;
  logic [2:0] end_phase, phase;
  logic end_first, end_last, unused_end_busy, end_continues, first, last, busy, continues;
  logic end_refused, refused;
  logic [LapBits-1:0] end_lap, lap;
  logic [1:0] end_tweak_word, tweak_word;
  logic [63:0] end_position, position;
  logic [StateBits-1:0] end_chain, end_block, end_state, chain, block, state;

  logic [IdBits-1:0] id_q, id;
  logic advance, keyed, key_refused, keying, message_open;
  logic free, vacant, wants_message, wants_key, starts_output, ends_key, key_done;
  logic key_has_turn, take_message, take_key, empty_key, configures, beat_last, pads;
  logic from_key, illegal_beat;
  logic [$clog2(StateBits):0] beat_bits;
  logic [CountBits-1:0] beat_bytes, counted_bytes;
  logic [Words-1:0] words_from_end, words_past_end;
  logic [7:0] bytes_from_end;
  logic [63:CountBits-1] next_blocks;
  logic [StateBits-1:0] data, start_chain, digest;

  assign {end_refused, end_phase, end_first, end_last, unused_end_busy, end_continues, end_lap,
          end_tweak_word} = end_tag;
  assign tag = {refused, phase, first, last, busy, continues, lap, tweak_word};

  assign free = !end_continues;
  assign vacant = end_phase == rf_skein_pkg::Vacant || end_phase == rf_skein_pkg::Digest;
  assign wants_message = free && end_phase == rf_skein_pkg::Message && !end_last;
  assign starts_output = free && end_phase == rf_skein_pkg::Message && end_last;
  assign wants_key = Mac && free && end_phase == rf_skein_pkg::Key && !end_last;
  assign ends_key = Mac && free && end_phase == rf_skein_pkg::Key && end_last;
  assign key_done = Mac && free && end_phase == rf_skein_pkg::Configuration;

  // An offered key holds back new messages, but only once none is open: the beat that it held back
  // might stand in front of one that an open message needs.
  assign key_has_turn = Mac && vacant && key_valid_i && !message_open && !keying;

  assign id = (Stages == 1 || id_q == IdBits'(Stages - 1)) ? '0 : id_q + 1'b1;
  assign advance = !out_valid_o || out_ready_i;
  assign key_ready_o = !clear_i && advance && from_key;
  assign in_ready_o = !clear_i && advance && (Stages == 1 || in_id_i == id) &&
      (wants_message || (vacant && keyed && !key_has_turn));
  assign take_key = key_valid_i && key_ready_o;
  assign take_message = in_valid_i && in_ready_o;

  // What a free slot loads does not wait for the handshake. Without one it is simply not used.
  assign empty_key = key_has_turn && key_last_i && key_bits_i == '0;
  assign configures = ends_key || empty_key;

  assign from_key = wants_key || key_has_turn;
  assign beat_bytes = beat_bits[$clog2(StateBits):3];

  always_comb begin
    {data, beat_last, beat_bits} = {in_data_i, in_last_i, in_bits_i};
    if (from_key) {data, beat_last, beat_bits} = {key_data_i, key_last_i, key_bits_i};
    if (configures) data = StateBits'(ConfigurationBlock);
  end

  rf_skein_beat_check #(
      .Width(StateBits)
  ) u_check (
      .first_i   (vacant),
      .last_i    (beat_last),
      .bits_i    (beat_bits),
      .is_key_i  (from_key),
      .key_data_i(key_data_i),
      .illegal_o (illegal_beat)
  );

  // A message is refused from the start if its key was.
  always_comb begin
    refused = vacant ? key_refused && !key_has_turn : end_refused;
    if ((take_key || take_message) && illegal_beat) refused = 1'b1;
  end

  always_comb begin
    {phase, first, last, busy} = {end_phase, end_first, end_last, !free};
    if (starts_output) begin
      {phase, first, last, busy} = {rf_skein_pkg::Output, 3'b111};
    end else if (configures) begin
      {phase, first, last, busy} = {rf_skein_pkg::Configuration, 3'b111};
    end else if (take_key) begin
      {phase, first, last, busy} = {rf_skein_pkg::Key, vacant, beat_last, 1'b1};
    end else if (take_message) begin
      {phase, first, last, busy} = {rf_skein_pkg::Message, vacant, beat_last, 1'b1};
    end else if (free && end_phase == rf_skein_pkg::Output) begin
      phase = rf_skein_pkg::Digest;
    end else if (vacant || key_done) begin
      phase = rf_skein_pkg::Vacant;
    end
  end

  // Everything above hangs on `free`, so it is worked out a lap ahead.
  assign continues = free ? busy : end_lap != LapBits'(LastLap - 1);
  assign lap = free ? '0 : end_lap + 1'b1;

  // The tweak repeats every three words, so a word a round is the same as a word a subkey.
  assign tweak_word = free ? '0 : 2'((3'(end_tweak_word) + 3'(Unroll % 3)) % 3'd3);

  // Until its last beat a stream has only whole blocks, so the counter's carry need not wait for
  // the length of the beat.
  assign counted_bytes = beat_last ? beat_bytes : CountBits'(BlockBytes);
  assign next_blocks = end_position[63:CountBits-1] + 1'b1;

  always_comb begin
    position = end_position;
    if (take_key || take_message) begin
      position[CountBits-2:0] = counted_bytes[CountBits-2:0];
      if (counted_bytes[CountBits-1]) position[63:CountBits-1] = next_blocks;
    end
    if (vacant) position = 64'(counted_bytes);
    if (configures) position = 64'(rf_skein_pkg::ConfigurationBytes);
    if (starts_output) position = 64'(rf_skein_pkg::OutputCounterBytes);
  end

  // A mask blanks a refused digest at no cost. Without one, the slot itself has to.
  logic blanks;
  assign blanks = vacant ? key_has_turn : !Masked && free && end_refused;
  assign chain  = blanks ? '0 : vacant ? start_chain : end_chain;

  // Finding the end's word and byte apart keeps the zero fill to a few levels of logic.
  assign pads = free && beat_last && !configures;
  assign words_from_end = pads ? {Words{1'b1}} << beat_bytes[CountBits-1:3] : '0;
  assign words_past_end = starts_output ? '1 : words_from_end << 1;
  assign bytes_from_end = 8'hff << beat_bytes[2:0];

  genvar i;
  generate
    for (i = 0; i < BlockBytes; i++) begin : g_byte
      logic zero_fill;
      assign zero_fill = words_past_end[i/8] || (words_from_end[i/8] && bytes_from_end[i%8]);
      assign block[8*i+:8] = zero_fill ? '0 : free ? data[8*i+:8] : end_block[8*i+:8];
      assign state[8*i+:8] = zero_fill ? '0 : free ? data[8*i+:8] : end_state[8*i+:8];
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    if (clear_i) id_q <= '0;
    else if (advance) id_q <= id;
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      one_channel_at_a_time : assert (!(take_key && take_message));
      only_free_slots_take_beats : assert (free || !(take_key || take_message));
    end
  end
`endif

  assign out_data_o = (Masked && (!out_valid_o || out_error_o)) ? '0 : DigestBits'(digest);
  assign out_id_o   = id_q;

  logic unused_digest;
  assign unused_digest = ^digest;

  rf_skein_key #(
      .StateBits   (StateBits),
      .Mac         (Mac),
      .UnkeyedChain(UnkeyedChain[StateBits-1:0])
  ) u_key (
      .clk_i    (clk_i),
      .clear_i  (clear_i),
      .forget_i (take_key),
      .store_i  (key_done && advance),
      .refused_i(end_refused),
      .chain_i  (end_chain),
      .keyed_o  (keyed),
      .refused_o(key_refused),
      .chain_o  (start_chain)
  );

  // A vacant slot needs the unkeyed chain anyway, so clearing to it costs no second reset value.
  rf_skein_ring #(
      .StateBits   (StateBits),
      .Unroll      (Unroll),
      .Stages      (Stages),
      .ClearedChain(Mac ? {StateBits{1'b0}} : UnkeyedChain[StateBits-1:0])
  ) u_ring (
      .clk_i         (clk_i),
      .clear_i       (clear_i),
      .advance_i     (advance),
      .tag_i         (tag),
      .position_i    (position),
      .chain_i       (chain),
      .block_i       (block),
      .state_i       (state),
      .digest_valid_o(out_valid_o),
      .digest_error_o(out_error_o),
      .digest_o      (digest),
      .end_tag_o     (end_tag),
      .end_position_o(end_position),
      .end_chain_o   (end_chain),
      .end_block_o   (end_block),
      .end_state_o   (end_state),
      .message_open_o(message_open),
      .keying_o      (keying)
  );

endmodule
