// The AXI4-Stream output of rf_bus_axis_packets, whatever stands behind it.
module rf_bus_axis_packets_checker (
    input  logic clk_i,
    output logic stall_o,
    output logic invariant_o,
    output logic cover_o
);

  logic rst_ni, wipe_i, key_settled_i, hold_key_o, bad_id_o, beat_valid_o, beat_ready_i;
  logic s_axis_tlast, s_axis_tvalid, s_axis_tready;
  logic m_axis_tlast, m_axis_tuser, m_axis_tvalid, m_axis_tready;
  logic answer_valid_i, answer_ready_o, answer_last_i, answer_error_i;
  logic [1:0] s_axis_tid, m_axis_tid, answer_id_i;
  logic [3:0] m_axis_tkeep, answer_keep_i;
  logic [31:0] m_axis_tdata, answer_data_i;

  // Three ids leave one value of tid that is a stray.
  rf_bus_axis_packets #(.Ids(3)) dut (.*);

  logic was_stalled;
  logic [39:0] beat_before;

  // Unlike a core's, this output must hold through a wipe.
  rf_stall_monitor #(
      .Bits(40)
  ) u_stall (
      .clk_i        (clk_i),
      .clear_i      (!rst_ni),
      .valid_i      (m_axis_tvalid),
      .ready_i      (m_axis_tready),
      .beat_i       ({m_axis_tid, m_axis_tuser, m_axis_tlast, m_axis_tkeep, m_axis_tdata}),
      .was_stalled_o(was_stalled),
      .beat_before_o(beat_before),
      .holds_o      (stall_o)
  );

  assign invariant_o = 1'b1;
  assign cover_o = was_stalled && m_axis_tready && m_axis_tlast && !m_axis_tuser && hold_key_o;

endmodule
