// SPDX-License-Identifier: MIT
// Stands between both AXI4-Stream ports and the module that feeds a core, and sees that each packet
// gets exactly one answer, under one key. It outlives a wipe, which clears all that is behind it:
// then it ends each unfinished answer with an error, and swallows the rest of each cut packet.
module rf_bus_axis_packets #(
    parameter int Width    = 32,  // of an answer's beats
    parameter int Ids      = 1,
    parameter int InFlight = 1,   // blocks that the core can hold for one id
    parameter int IdBits   = Ids > 1 ? $clog2(Ids) : 1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input  logic key_settled_i,  // the core has a whole key, and no other has been begun
    output logic hold_key_o,     // packets still need the key that the core has
    output logic bad_id_o,

    input  logic              s_axis_tlast,
    input  logic [IdBits-1:0] s_axis_tid,
    input  logic              s_axis_tvalid,
    output logic              s_axis_tready,

    output logic [  Width-1:0] m_axis_tdata,
    output logic [Width/8-1:0] m_axis_tkeep,
    output logic               m_axis_tlast,
    output logic [ IdBits-1:0] m_axis_tid,
    output logic               m_axis_tuser,
    output logic               m_axis_tvalid,
    input  logic               m_axis_tready,

    // The handshake of the beats that go on towards the core.
    output logic beat_valid_o,
    input  logic beat_ready_i,

    input  logic               answer_valid_i,
    output logic               answer_ready_o,
    input  logic [  Width-1:0] answer_data_i,   // may be working state while it is not valid
    input  logic [Width/8-1:0] answer_keep_i,
    input  logic               answer_last_i,
    input  logic [ IdBits-1:0] answer_id_i,
    input  logic               answer_error_i
);

  // One packet may be arriving and one leaving beside those in the core.
  localparam int CountBits = $clog2(InFlight + 3);

  // No bit is set for an id that the core lacks.
  function automatic logic [Ids-1:0] one_hot(input logic [IdBits-1:0] id);
    for (int i = 0; i < Ids; i++) one_hot[i] = Ids == 1 || 32'(id) == i;
  endfunction

  function automatic logic [IdBits-1:0] highest(input logic [Ids-1:0] ids);
    highest = '0;
    for (int i = 0; i < Ids; i++) begin
      if (ids[i]) highest = IdBits'(i);
    end
  endfunction

  // These have a bit for each id.
  logic [Ids-1:0] open_q;  // a packet is part way in
  logic [Ids-1:0] cut_q;  // likewise, but a wipe has taken its beginning
  logic [Ids-1:0] is_owed, is_full;

  logic failing_q;  // a wipe has taken the work of every answer that is owed
  logic hold_key_q;

  // Packets in

  logic [Ids-1:0] offered;
  logic is_open, is_cut, is_stray, has_key, may_begin, passes, begins, stray_ends;
  assign offered = one_hot(s_axis_tid);
  assign is_open = (open_q & offered) != '0;
  assign is_cut = s_axis_tvalid && (cut_q & offered) != '0;
  assign is_stray = s_axis_tvalid && offered == '0;

  // A new key holds packets back only once none is open: the beat that it held back might stand
  // in front of one that an open packet needs.
  assign has_key = key_settled_i || (Ids > 1 && open_q != '0);
  assign may_begin = has_key && !failing_q && (offered & ~cut_q & ~is_full) != '0;

  assign beat_valid_o = s_axis_tvalid && rst_ni && !wipe_i && (is_open || may_begin);
  assign passes = beat_valid_o && beat_ready_i;
  assign begins = passes && !is_open;

  assign s_axis_tready = passes || is_cut || (is_stray && (!s_axis_tlast || stray_ends));
  assign bad_id_o = is_stray;
  assign hold_key_o = hold_key_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || wipe_i) open_q <= '0;
    else if (passes) open_q <= s_axis_tlast ? open_q & ~offered : open_q | offered;

    if (!rst_ni) cut_q <= '0;
    else cut_q <= (is_cut && s_axis_tlast ? cut_q & ~offered : cut_q) | (wipe_i ? open_q : '0);

    failing_q  <= rst_ni && (wipe_i || failing_q) && is_owed != '0;
    hold_key_q <= rst_ni && !wipe_i && !failing_q && (begins || is_owed != '0);
  end

  // Answers out. Each beat has a register, so that it holds still while the core is wiped.

  logic has_room, forwards, fails, ends_answer;
  logic [IdBits-1:0] next_id;
  assign has_room = !m_axis_tvalid || m_axis_tready;
  assign forwards = answer_valid_i && !wipe_i;
  assign fails = failing_q && is_owed != '0;
  assign stray_ends = is_stray && s_axis_tlast && has_room && !forwards && !fails;
  assign ends_answer = has_room && (fails || (forwards && answer_last_i));
  assign next_id = forwards ? answer_id_i : stray_ends ? s_axis_tid : highest(is_owed);
  assign answer_ready_o = has_room;

  logic [Width-1:0] data_q;
  logic [Width/8-1:0] keep_q;
  logic [IdBits-1:0] id_q;
  logic valid_q, last_q, error_q, refuses;
  assign refuses = fails || stray_ends;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {valid_q, last_q, error_q, id_q, keep_q, data_q} <= '0;
    end else if (has_room) begin
      valid_q <= forwards || refuses;
      last_q  <= forwards ? answer_last_i : refuses;
      error_q <= forwards ? answer_error_i : refuses;
      id_q    <= forwards || refuses ? next_id : '0;
      keep_q  <= forwards ? answer_keep_i : '0;
      data_q  <= forwards ? answer_data_i : '0;
    end
  end

  assign m_axis_tvalid = valid_q;
  assign m_axis_tlast = last_q;
  assign m_axis_tuser = error_q;
  assign m_axis_tid = id_q;
  assign m_axis_tkeep = keep_q;
  assign m_axis_tdata = data_q;

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (rst_ni) begin
      cut_packet_is_not_open : assert ((open_q & cut_q) == '0);
      only_answers_show : assert (valid_q || data_q == '0);
    end
  end
`endif

  // The answers that each id is owed

  logic [Ids-1:0] gains, loses;
  assign gains = begins ? offered : '0;
  assign loses = ends_answer ? one_hot(next_id) : '0;

  genvar id;
  generate
    for (id = 0; id < Ids; id++) begin : g_id
      logic [CountBits-1:0] owed_q;

      always_ff @(posedge clk_i) begin
        if (!rst_ni) owed_q <= '0;
        else if (gains[id] != loses[id]) owed_q <= loses[id] ? owed_q - 1'b1 : owed_q + 1'b1;
      end

      assign is_owed[id] = owed_q != '0;
      assign is_full[id] = owed_q == '1;
    end
  endgenerate

endmodule
