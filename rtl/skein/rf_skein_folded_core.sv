// SPDX-License-Identifier: MIT
// UBI (Skein 1.3, section 3.4) as steps of the folded Threefish engine, whose key is the chaining
// value. Instantiate rf_skein_folded, which checks the parameters and describes them.
//
// The configuration is hashed once, after a wipe or a key, and the result is saved for each message
// to start from. The position is word 0 of the tweak, and stays in the engine.
module rf_skein_folded_core #(
    parameter int StateBits  = 256,
    parameter int Width      = 16,
    parameter bit AllMixes   = 1'b0,
    parameter int DigestBits = StateBits,
    parameter bit Mac        = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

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

  localparam int BeatBits = $clog2(StateBits / Width);
  localparam int BytesBits = $clog2(Width / 8) + 1;
  localparam int CountBits = $clog2(StateBits / 8) + 1;
  localparam int TweakBeatBits = $clog2(128 / Width);
  localparam logic [StateBits-1:0] ConfigurationBlock = {
    {(StateBits - 128) {1'b0}}, rf_skein_pkg::configuration(DigestBits)
  };

  // What is being hashed, in the order in which one follows another.
  typedef enum logic [1:0] {
    Key = 2'd0,
    Configuration = 2'd1,
    Message = 2'd2,
    Output = 2'd3
  } phase_e;

  logic [rf_threefish_folded_pkg::StepBits-1:0] step_q, next_step;
  phase_e phase_q;
  logic keyed_q;
  logic idle_q;  // between messages
  logic new_block_q;  // the first clock of loading a block
  logic listening_q;  // the block is still coming from a channel; after that, zeros fill it
  logic first_q, last_q;  // the flags of its tweak
  logic [CountBits-1:0] count_q;  // its bytes from a channel
  logic [BytesBits-1:0] beat_bytes_q;  // counted a clock late, to keep the ports off that adder

  logic done, wanted;
  logic [BeatBits-1:0] beat;

  // An idle core is waiting for a message, and hashes a key instead if one comes. An offered key
  // holds back new messages, or a steady stream of them would keep it out for ever.
  logic idle, hashing_key, takes_key, takes_input;
  logic key_offered, in_offered, open, key_beat, any_beat;

  assign idle        = Mac && idle_q;
  assign hashing_key = Mac && phase_q == Key;
  assign takes_key   = idle || hashing_key;
  assign takes_input = idle ? keyed_q && !key_valid_i : !hashing_key;
  assign key_offered = takes_key && key_valid_i;
  assign in_offered  = takes_input && in_valid_i;
  assign open        = wanted && listening_q;
  assign key_beat    = open && key_offered;
  assign any_beat    = open && (key_offered || in_offered);
  assign key_ready_o = !clear_i && open && takes_key;
  assign in_ready_o  = !clear_i && open && takes_input;

  logic offered_last;
  logic [$clog2(Width):0] offered_bits;
  logic [BytesBits-1:0] offered_bytes;
  logic [Width-1:0] offered_data, padded;

  assign offered_data  = key_offered ? key_data_i : in_data_i;
  assign offered_last  = key_offered ? key_last_i : in_last_i;
  assign offered_bits  = key_offered ? key_bits_i : in_bits_i;
  assign offered_bytes = offered_last ? offered_bits[$clog2(Width):3] : BytesBits'(Width / 8);

  logic illegal_beat, bad_key_q, bad_message_q;

  rf_skein_beat_check #(
      .Width(Width)
  ) u_check (
      .first_i   (idle_q),
      .last_i    (offered_last),
      .bits_i    (offered_bits),
      .is_key_i  (key_offered),
      .key_data_i(key_data_i),
      .illegal_o (illegal_beat)
  );

  always_ff @(posedge clk_i) begin
    if (key_beat && idle_q) bad_key_q <= 1'b0;
    if (key_beat && illegal_beat) bad_key_q <= 1'b1;
    if (any_beat && idle_q) bad_message_q <= 1'b0;
    if (any_beat && illegal_beat) bad_message_q <= 1'b1;
    if (clear_i) {bad_key_q, bad_message_q} <= '0;
  end

  // With two lanes at most, a shift can stand in for the comparison, which would be a carry chain.
  genvar lane;
  generate
    for (lane = 0; lane < Width / 8; lane++) begin : g_lane
      logic counts;
      assign counts            = any_beat && offered_bytes >> lane != '0;
      assign padded[8*lane+:8] = counts ? offered_data[8*lane+:8] : '0;
    end
  endgenerate

  logic [5:0] block_type;
  logic [7:0] own_bytes;

  always_comb begin
    own_bytes = '0;
    case (phase_q)
      Key:     block_type = rf_skein_pkg::TypeKey;
      Message: block_type = rf_skein_pkg::TypeMessage;
      Configuration: begin
        block_type = rf_skein_pkg::TypeConfiguration;
        own_bytes  = 8'(rf_skein_pkg::ConfigurationBytes);
      end
      default: begin
        block_type = rf_skein_pkg::TypeOutput;
        own_bytes  = 8'(rf_skein_pkg::OutputCounterBytes);
      end
    endcase
  end

  logic [127:0] tweak;
  logic [Width-1:0] tweak_beat, configuration_beat;
  logic gives_tweak, gives_configuration;

  // In the place of the position are the bytes of this block, which the engine adds to it.
  assign tweak = {last_q, first_q, block_type, 112'b0, own_bytes | 8'(count_q)};
  assign gives_tweak = wanted && step_q == rf_threefish_folded_pkg::LoadTweak;
  assign tweak_beat = gives_tweak ? tweak[Width*beat[TweakBeatBits-1:0]+:Width] : '0;

  assign gives_configuration =
      wanted && step_q == rf_threefish_folded_pkg::LoadBlock && phase_q == Configuration;
  assign configuration_beat = gives_configuration ? ConfigurationBlock[Width*beat+:Width] : '0;

  always_comb begin
    case (step_q)
      rf_threefish_folded_pkg::LoadBlock: begin
        if (first_q && phase_q == Message) next_step = rf_threefish_folded_pkg::Restore;
        else if (first_q && hashing_key) next_step = rf_threefish_folded_pkg::LoadKey;
        else next_step = rf_threefish_folded_pkg::LoadTweak;
      end
      // This loads the zeros that a key's chain starts from, and that an empty key leaves as it is.
      rf_threefish_folded_pkg::LoadKey: begin
        if (count_q == '0) next_step = rf_threefish_folded_pkg::LoadBlock;
        else next_step = rf_threefish_folded_pkg::LoadTweak;
      end
      rf_threefish_folded_pkg::Restore: next_step = rf_threefish_folded_pkg::LoadTweak;
      rf_threefish_folded_pkg::LoadTweak: next_step = rf_threefish_folded_pkg::ExtendKey;
      rf_threefish_folded_pkg::ExtendKey: next_step = rf_threefish_folded_pkg::Cipher;
      // The output block is all zeros, so there is nothing to feed forward.
      rf_threefish_folded_pkg::Cipher: begin
        if (phase_q == Output) next_step = rf_threefish_folded_pkg::Emit;
        else if (phase_q == Configuration) next_step = rf_threefish_folded_pkg::Save;
        else next_step = rf_threefish_folded_pkg::Feed;
      end
      default: next_step = rf_threefish_folded_pkg::LoadBlock;
    endcase
  end

  logic message_is_next;
  assign message_is_next = phase_q == Configuration || phase_q == Output;

  // A wipe ends as a phase would. Without Mac it stands for an empty key, so the configuration
  // follows; with Mac it stands for an output, so the core falls idle.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      step_q       <= rf_threefish_folded_pkg::Wipe;
      phase_q      <= Mac ? Output : Key;
      keyed_q      <= 1'b0;
      idle_q       <= 1'b0;
      new_block_q  <= 1'b0;
      listening_q  <= 1'b0;
      first_q      <= 1'b0;
      last_q       <= 1'b1;
      count_q      <= '0;
      beat_bytes_q <= '0;
    end else begin
      if (done) step_q <= next_step;
      new_block_q  <= done && next_step == rf_threefish_folded_pkg::LoadBlock;
      beat_bytes_q <= any_beat ? offered_bytes : '0;
      if (new_block_q) begin
        if (last_q && message_is_next) phase_q <= Message;
        else if (last_q) phase_q <= (phase_q == Key) ? Configuration : Output;
        idle_q      <= last_q && message_is_next;
        listening_q <= !last_q || message_is_next;
        first_q     <= last_q;
        last_q      <= last_q && !message_is_next;
        count_q     <= '0;
      end else begin
        if (key_beat) phase_q <= Key;
        keyed_q     <= keyed_q || key_beat;
        idle_q      <= idle_q && !any_beat;
        listening_q <= listening_q && !(any_beat && offered_last) && !done;
        last_q      <= last_q || (any_beat && offered_last);
        count_q     <= count_q + CountBits'(beat_bytes_q);
      end
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      idles_before_a_message : assert (!idle_q || phase_q == Message);
      one_channel_at_a_time : assert (!(key_beat && in_valid_i && in_ready_o));
    end
  end
`endif

  rf_threefish_folded_engine #(
      .BlockBits (StateBits),
      .Width     (Width),
      .AllMixes  (AllMixes),
      .Chains    (1'b1),
      .ResultBits(DigestBits)
  ) u_engine (
      .clk_i       (clk_i),
      .clear_i     (clear_i),
      .step_i      (step_q),
      .decrypt_i   (1'b0),
      .accumulate_i(!first_q),
      .refused_i   ((Mac && bad_key_q) || bad_message_q),
      .done_o      (done),
      .wanted_o    (wanted),
      .beat_o      (beat),
      .starved_i   (listening_q && !key_offered && !in_offered),
      .data_i      (padded | tweak_beat | configuration_beat),
      .out_valid_o (out_valid_o),
      .out_ready_i (out_ready_i),
      .out_data_o  (out_data_o),
      .out_last_o  (out_last_o),
      .out_error_o (out_error_o)
  );

endmodule
