// The handshake of rf_bus_wishbone, for any master and any register block.
module rf_bus_wishbone_checker (
    input  logic clk_i,
    output logic answers_o,
    output logic invariant_o,
    output logic cover_o
);

  logic rst_ni, access_o, write_o, error_i;
  logic wb_cyc_i, wb_stb_i, wb_we_i, wb_ack_o, wb_err_o, wb_stall_o;
  logic [3:0] wb_sel_i, strobes_o;
  logic [7:0] wb_adr_i, address_o;
  logic [31:0] wb_dat_i, wb_dat_o, write_data_o, read_data_i;

  rf_bus_wishbone dut (.*);

  logic requested, owed_q, refused_q, is_due;
  assign requested = wb_cyc_i && wb_stb_i;
  assign is_due = requested && owed_q;

  always_ff @(posedge clk_i) begin
    owed_q    <= access_o;
    refused_q <= error_i;
  end

  assign answers_o = access_o == (rst_ni && requested && !owed_q) &&
      wb_ack_o == (is_due && !refused_q) && wb_err_o == (is_due && refused_q) &&
      wb_stall_o == (requested && !owed_q);

  assign invariant_o = 1'b1;
  assign cover_o = wb_ack_o && wb_dat_o != '0;

endmodule
