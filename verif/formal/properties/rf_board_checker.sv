// The UART, its bridge and the self-test, for the assertions within them.
module rf_board_checker (
    input  logic clk_i,
    output logic invariant_o,
    output logic cover_o
);

  logic rst_ni, uart_rx_i, uart_tx_o, error_i, passed_o, failed_o;
  logic [5:0] index_o;
  logic [31:0] read_data_i;
  logic [rf_board_pkg::RomBits-1:0] step_i;

  if (1) begin : g_bridge
    logic access_o, write_o;
    logic [ 7:0] address_o;
    logic [31:0] write_data_o;

    rf_board_bridge #(.ClocksPerBit(4)) dut (.*);
  end

  if (1) begin : g_self_test
    logic access_o, write_o;
    logic [ 7:0] address_o;
    logic [31:0] write_data_o;

    rf_board_self_test dut (.*);
  end

  assign invariant_o = 1'b1;
  assign cover_o = !uart_tx_o && failed_o;

endmodule
