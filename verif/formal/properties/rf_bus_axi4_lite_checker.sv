// The handshakes of rf_bus_axi4_lite, for any manager and any register block.
module rf_bus_axi4_lite_checker (
    input  logic clk_i,
    output logic stall_o,
    output logic answers_o,
    output logic invariant_o,
    output logic cover_o
);

  logic rst_ni, access_o, write_o, error_i;
  logic s_axi_awvalid, s_axi_awready, s_axi_wvalid, s_axi_wready, s_axi_bvalid, s_axi_bready;
  logic s_axi_arvalid, s_axi_arready, s_axi_rvalid, s_axi_rready;
  logic [1:0] s_axi_bresp, s_axi_rresp;
  logic [2:0] s_axi_awprot, s_axi_arprot;
  logic [3:0] s_axi_wstrb, strobes_o;
  logic [7:0] s_axi_awaddr, s_axi_araddr, address_o;
  logic [31:0] s_axi_wdata, s_axi_rdata, write_data_o, read_data_i;

  rf_bus_axi4_lite dut (.*);

  logic write_was_stalled, write_holds, read_was_stalled, read_holds;
  logic [ 1:0] write_answer_before;
  logic [33:0] read_answer_before;

  rf_stall_monitor #(
      .Bits(2)
  ) u_write_stall (
      .clk_i        (clk_i),
      .clear_i      (!rst_ni),
      .valid_i      (s_axi_bvalid),
      .ready_i      (s_axi_bready),
      .beat_i       (s_axi_bresp),
      .was_stalled_o(write_was_stalled),
      .beat_before_o(write_answer_before),
      .holds_o      (write_holds)
  );

  rf_stall_monitor #(
      .Bits(34)
  ) u_read_stall (
      .clk_i        (clk_i),
      .clear_i      (!rst_ni),
      .valid_i      (s_axi_rvalid),
      .ready_i      (s_axi_rready),
      .beat_i       ({s_axi_rresp, s_axi_rdata}),
      .was_stalled_o(read_was_stalled),
      .beat_before_o(read_answer_before),
      .holds_o      (read_holds)
  );

  assign stall_o = write_holds && read_holds;

  // A manager must hold what it offers, so a ready that follows an offer takes it.
  logic write_was_offered_q, read_was_offered_q;
  logic [1:0] writes_owed_q, reads_owed_q;

  always_ff @(posedge clk_i) begin
    write_was_offered_q <= s_axi_awvalid && s_axi_wvalid;
    read_was_offered_q  <= s_axi_arvalid;
    if (!rst_ni) begin
      writes_owed_q <= '0;
      reads_owed_q  <= '0;
    end else begin
      writes_owed_q <= writes_owed_q + 2'(s_axi_awready) - 2'(s_axi_bvalid && s_axi_bready);
      reads_owed_q  <= reads_owed_q + 2'(s_axi_arready) - 2'(s_axi_rvalid && s_axi_rready);
    end
  end

  logic takes_only_offers, accesses_once, answers_once;
  assign takes_only_offers = s_axi_awready == s_axi_wready &&
      (!s_axi_awready || write_was_offered_q) && (!s_axi_arready || read_was_offered_q);
  assign accesses_once = (access_o && write_o) == s_axi_awready &&
      (access_o && !write_o) == s_axi_arready;
  assign answers_once = writes_owed_q == 2'(s_axi_bvalid) && reads_owed_q == 2'(s_axi_rvalid);
  assign answers_o = takes_only_offers && accesses_once && answers_once;

  assign invariant_o = 1'b1;
  assign cover_o = write_was_stalled && s_axi_bready && read_was_stalled && s_axi_rready;

endmodule
