// SPDX-License-Identifier: MIT
// One lap of a Skein core: Threefish's injections and rounds, with the registers between them.
//
// Every message has a slot, which carries all that UBI needs round the ring: a tag, the position,
// the chaining value that is Threefish's key, the block for the feed-forward, and the state. The
// chaining value slides along the extended key from lap to lap. A block's last lap only adds the
// last subkey, and leaves the new chaining value in place of the old.
module rf_skein_ring #(
    parameter int                   StateBits    = 256,
    parameter int                   Unroll       = 1,
    parameter int                   Stages       = 1,
    parameter logic [StateBits-1:0] ClearedChain = '0
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,

    // The slot that enters the first register.
    input logic [rf_skein_pkg::TagBits-1:0] tag_i,
    input logic [                     63:0] position_i,
    input logic [            StateBits-1:0] chain_i,
    input logic [            StateBits-1:0] block_i,
    input logic [            StateBits-1:0] state_i,

    // The slot in the first register.
    output logic                 digest_valid_o,
    output logic                 digest_error_o,
    output logic [StateBits-1:0] digest_o,

    // The slot that has done its lap.
    output logic [rf_skein_pkg::TagBits-1:0] end_tag_o,
    output logic [                     63:0] end_position_o,
    output logic [            StateBits-1:0] end_chain_o,
    output logic [            StateBits-1:0] end_block_o,
    output logic [            StateBits-1:0] end_state_o,

    // Whether any slot has a message that still lacks its last beat; and whether any has a key.
    output logic message_open_o,
    output logic keying_o
);

  localparam int LapBits = rf_threefish_pkg::LapBits;
  localparam int TagBits = rf_skein_pkg::TagBits;
  localparam int Words = StateBits / 64;
  localparam int Rounds = rf_threefish_pkg::rounds(StateBits);
  localparam int Steps = rf_threefish_pkg::steps(Unroll, Rounds);
  localparam int Injections = rf_threefish_pkg::injections(Unroll, Rounds);
  localparam int RoundStages = (Stages < Unroll) ? Stages : Unroll;

  logic [Steps-1:0] message_open, keying;

  // Yosys cannot see a package's enum from a function of that package.
  function automatic logic [5:0] block_type(input logic [2:0] phase);
    case (phase)
      rf_skein_pkg::Output:        block_type = rf_skein_pkg::TypeOutput;
      rf_skein_pkg::Key:           block_type = rf_skein_pkg::TypeKey;
      rf_skein_pkg::Configuration: block_type = rf_skein_pkg::TypeConfiguration;
      default:                     block_type = rf_skein_pkg::TypeMessage;
    endcase
  endfunction

  // Block s holds the optional register before step s, and the step.
  genvar s;
  generate
    for (s = 0; s < Steps; s++) begin : g_step
      logic [TagBits-1:0] tag_d, tag;
      logic [63:0] position_d, position;
      logic [StateBits-1:0] chain_d, block_d, state_d, chain, block, state, next_chain, step_result;
      logic [2:0] phase;
      logic first, last, busy, continues;  // a busy slot continues unless this lap is its last
      logic refused;
      logic [LapBits-1:0] lap;
      logic [1:0] tweak_word;
      logic [6:0] rounds_done;
      logic subkey_due, unused_tag;

      if (s == 0) begin : g_entry
        assign {tag_d, position_d} = {tag_i, position_i};
        assign chain_d = chain_i;
        assign block_d = block_i;
        assign state_d = state_i;
      end else begin : g_link
        assign {tag_d, position_d} = {g_step[s-1].tag, g_step[s-1].position};
        assign chain_d = g_step[s-1].next_chain;
        assign block_d = g_step[s-1].block;
        assign state_d = g_step[s-1].step_result;
      end

      // As in Threefish, an injection gets a stage of its own only when every round has one.
      localparam bit AfterInjection = s % 5 == 1;
      localparam bit Registered = s == 0 || rf_threefish_pkg::spread(
          AfterInjection ? s / 5 + 1 : s - (s + 4) / 5,
          AfterInjection ? Stages - RoundStages : RoundStages,
          AfterInjection ? Injections : Unroll
      );

      if (Registered) begin : g_register
        logic [TagBits-1:0] tag_q;
        logic [63:0] position_q;
        logic [StateBits-1:0] chain_q, block_q, state_q;

        // With the clear inside the enable, synthesis can merge it with the entry's zero fill into
        // each flip-flop's own reset.
        always_ff @(posedge clk_i) begin
          if (advance_i || clear_i) begin
            tag_q      <= clear_i ? '0 : tag_d;
            position_q <= clear_i ? '0 : position_d;
            chain_q    <= clear_i ? ClearedChain : chain_d;
            block_q    <= clear_i ? '0 : block_d;
            state_q    <= clear_i ? '0 : state_d;
          end
        end

        assign {tag, position} = {tag_q, position_q};
        assign chain = chain_q;
        assign block = block_q;
        assign state = state_q;
        assign message_open[s] = phase == rf_skein_pkg::Message && !last;
        assign keying[s] = phase == rf_skein_pkg::Key || phase == rf_skein_pkg::Configuration;
      end else begin : g_wire
        assign {tag, position} = {tag_d, position_d};
        assign chain = chain_d;
        assign block = block_d;
        assign state = state_d;
        assign message_open[s] = 1'b0;
        assign keying[s] = 1'b0;
      end

      assign {refused, phase, first, last, busy, continues, lap, tweak_word} = tag;
      assign rounds_done = 7'(lap * Unroll);
      assign subkey_due = rounds_done[1:0] == 2'b0;
      assign unused_tag =
          ^{refused, phase, first, last, busy, continues, tweak_word, rounds_done, subkey_due};

      // The chaining value moves one step after the first injection, so that a register between the
      // two takes the feed-forward off the longest path.
      if (s == 1) begin : g_chain_moves
        logic [StateBits-1:0] slid, moved;

        rf_threefish_window #(
            .Words        (Words),
            .Parity       (rf_threefish_pkg::KeyParity),
            .ForwardOffset(Injections)
        ) u_slide (
            .backward_i(1'b0),
            .window_i  (chain),
            .window_o  (slid)
        );

        assign moved = continues ? slid : state ^ block;
        assign next_chain = (busy && subkey_due) ? moved : chain;
      end else begin : g_chain_stays
        assign next_chain = chain;
      end

      if (s % 5 != 0) begin : g_round
        rf_threefish_round #(
            .Words   (Words),
            .Position(s - 1 - s / 5),
            .Stride  (Unroll)
        ) u_round (
            .lap_i    (lap[2:0]),
            .decrypt_i(1'b0),
            .state_i  (state),
            .state_o  (step_result)
        );
      end else begin : g_inject
        localparam int Index = s / 5;

        logic [63:0] flags;
        logic [127:0] tweak;
        logic [StateBits-1:0] key;

        assign flags = {last, first, block_type(phase), 56'b0};

        always_comb begin
          case (tweak_word)
            2'((3 - Index) % 3): tweak = {flags, position};
            2'((4 - Index) % 3): tweak = {flags ^ position, flags};
            default:             tweak = {position, flags ^ position};
          endcase
        end

        // By the second injection the chaining value has slid past it, so it looks one word back.
        rf_threefish_window #(
            .Words        (Words),
            .Parity       (rf_threefish_pkg::KeyParity),
            .ForwardOffset(-Index)
        ) u_key (
            .backward_i(1'b0),
            .window_i  (chain),
            .window_o  (key)
        );

        rf_threefish_inject #(
            .Words(Words)
        ) u_inject (
            .enable_i (subkey_due),
            .decrypt_i(1'b0),
            .number_i (rounds_done[6:2] + 5'(Index)),
            .key_i    (key),
            .tweak_i  (tweak),
            .state_i  (state),
            .state_o  (step_result)
        );
      end
    end
  endgenerate

  assign digest_valid_o = g_step[0].phase == rf_skein_pkg::Digest;
  assign digest_error_o = digest_valid_o && g_step[0].refused;
  assign digest_o       = g_step[0].chain;
  assign end_tag_o      = g_step[Steps-1].tag;
  assign end_position_o = g_step[Steps-1].position;
  assign end_chain_o    = g_step[Steps-1].next_chain;
  assign end_block_o    = g_step[Steps-1].block;
  assign end_state_o    = g_step[Steps-1].step_result;
  assign message_open_o = |message_open;
  assign keying_o       = |keying;

endmodule
