// SPDX-License-Identifier: MIT
// One round in four segments, which a block goes round eight times, and the result's register.
//
// A look-up takes a clock edge, so two segments always start with a register. With four stages the
// others do too. Each block's spice travels with it, and turns by a word on every lap.
module rf_hpc_ring #(
    parameter int BlockBits = 128,
    parameter int Stages    = 1
) (
    input logic clk_i,
    input logic clear_i,
    input logic advance_i,
    input logic decrypt_i,  // steady while the ring is occupied

    output logic                 has_room_o,
    input  logic                 valid_i,
    input  logic                 refused_i,   // its result is then marked as an error
    input  logic [BlockBits-1:0] block_i,
    input  logic [        511:0] spice_i,

    // The look-up before segment 0, the later one, and the partner of whichever is one of a pair.
    output logic [2:0][ 7:0] indices_o,
    input  logic [2:0][63:0] words_i,
    output logic [2:0]       round_o,
    input  logic [63:0]      constant_i,

    output logic                 result_valid_o,
    output logic                 result_error_o,
    output logic [BlockBits-1:0] result_o,
    output logic                 occupied_o
);

  localparam bit Medium = BlockBits == 128;
  localparam int LaterLookUp = Medium ? 2 : 3;

  // The last register before the segment that uses the round's constant.
  localparam int ForwardConstant = Medium ? (Stages == 4 ? 3 : 2) : (Stages == 4 ? 2 : 0);
  localparam int BackwardConstant = (Medium && Stages == 4) ? 1 : 0;

  // What leaves the last segment.
  logic end_valid, end_refused, returning, finishing;
  logic [2:0] end_lap;
  logic [BlockBits-1:0] end_state;
  logic [511:0] end_spice;

  logic [3:0] occupied;

  genvar s;
  generate
    for (s = 0; s < 4; s++) begin : g_segment
      localparam bit Registered = Stages == 4 || s == 0 || s == LaterLookUp;

      // Before the register, if there is one, and after it.
      logic in_valid, valid, in_refused, refused;
      logic [2:0] in_lap, lap;
      logic [BlockBits-1:0] in_state, state, step_result;
      logic [511:0] in_spice, spice;
      /* verilator lint_off UNUSEDSIGNAL */
      logic [7:0] index;
      /* verilator lint_on UNUSEDSIGNAL */

      if (s == 0) begin : g_entry
        assign in_valid   = returning || valid_i;
        assign in_refused = returning ? end_refused : valid_i && refused_i;
        assign in_lap     = returning ? end_lap + 1'b1 : '0;
        assign in_state   = returning ? end_state : block_i;
        assign in_spice   = returning ? {end_spice[63:0], end_spice[511:64]} : spice_i;
      end else begin : g_follow
        assign in_valid   = g_segment[s-1].valid;
        assign in_refused = g_segment[s-1].refused;
        assign in_lap     = g_segment[s-1].lap;
        assign in_state   = g_segment[s-1].step_result;
        assign in_spice   = g_segment[s-1].spice;
      end

      if (Registered) begin : g_register
        logic valid_q, refused_q;
        logic [2:0] lap_q;
        logic [BlockBits-1:0] state_q;

        always_ff @(posedge clk_i) begin
          if (clear_i) begin
            {valid_q, refused_q, lap_q, state_q} <= '0;
          end else if (advance_i) begin
            {valid_q, refused_q, lap_q, state_q} <= {in_valid, in_refused, in_lap, in_state};
          end
        end

        assign {valid, refused, lap, state} = {valid_q, refused_q, lap_q, state_q};
      end else begin : g_wire
        assign {valid, refused, lap, state} = {in_valid, in_refused, in_lap, in_state};
      end

      // A lone block's spice stays in one register for the whole lap.
      if (Registered && (Stages > 1 || s == 0)) begin : g_spice
        logic [511:0] spice_q;

        always_ff @(posedge clk_i) begin
          if (clear_i) spice_q <= '0;
          else if (advance_i && !(Stages == 1 && valid)) spice_q <= in_spice;
        end

        assign spice = spice_q;
      end else begin : g_shared_spice
        assign spice = in_spice;
      end

      if (Medium) begin : g_medium
        rf_hpc_medium #(
            .Segment(s)
        ) u_segment (
            .decrypt_i (decrypt_i),
            .lap_i     (lap),
            .spice_i   (spice),
            .u_i       (words_i[s==0?0 : 1]),
            .v_i       (words_i[2]),
            .constant_i(constant_i),
            .state_i   (state),
            .state_o   (step_result),
            .index_o   (index)
        );
      end else begin : g_long
        rf_hpc_long #(
            .Segment(s)
        ) u_segment (
            .decrypt_i (decrypt_i),
            .lap_i     (lap),
            .spice_i   (spice),
            .u_i       (words_i[s==0?0 : 1]),
            .v_i       (words_i[2]),
            .constant_i(constant_i),
            .state_i   (state),
            .state_o   (step_result),
            .index_o   (index)
        );
      end

      assign occupied[s] = valid;
    end
  endgenerate

  assign end_valid = g_segment[3].valid;
  assign end_refused = g_segment[3].refused;
  assign end_lap = g_segment[3].lap;
  assign end_state = g_segment[3].step_result;
  assign end_spice = g_segment[3].spice;

  assign returning = end_valid && end_lap != '1;
  assign finishing = end_valid && end_lap == '1;
  assign has_room_o = !returning && !(Stages == 1 && occupied[0]);
  assign occupied_o = occupied != '0;

  logic pair_is_first;
  logic [2:0] pair_lap, pair_round;
  logic [7:0] first_index, later_index, backward_index;

  // Medium's inverse looks up by the block that is leaving, whether or not it returns.
  assign backward_index = Medium ? end_state[7:0] : g_segment[0].in_state[71:64];
  assign first_index = decrypt_i ? backward_index : g_segment[0].in_state[7:0];
  assign later_index = g_segment[LaterLookUp-1].index;

  assign pair_is_first = !Medium && !decrypt_i;
  assign pair_lap = pair_is_first ? g_segment[0].in_lap : g_segment[LaterLookUp].in_lap;
  assign pair_round = decrypt_i ? ~pair_lap : pair_lap;

  // A table of 3 r + 1, or synthesis would add it up on the longest path.
  localparam logic [63:0] Strides = {8'd22, 8'd19, 8'd16, 8'd13, 8'd10, 8'd7, 8'd4, 8'd1};

  assign indices_o[0] = first_index;
  assign indices_o[1] = later_index;
  assign indices_o[2] = (pair_is_first ? first_index : later_index) + Strides[8*pair_round+:8];
  assign round_o =
      decrypt_i ? ~g_segment[BackwardConstant].in_lap : g_segment[ForwardConstant].in_lap;

  logic result_valid_q, result_error_q;
  logic [BlockBits-1:0] result_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {result_valid_q, result_error_q, result_q} <= '0;
    end else if (advance_i) begin
      {result_valid_q, result_error_q, result_q} <= {finishing, finishing && end_refused, end_state};
    end
  end

  assign result_valid_o = result_valid_q;
  assign result_error_o = result_error_q;

  if (Medium) begin : g_finish
    logic [127:0] undone;

    assign undone   = rf_hpc_pkg::undo_first_look_up(result_q, words_i[0]);
    assign result_o = decrypt_i ? undone : result_q;
  end else begin : g_finished
    assign result_o = result_q;
  end

endmodule
