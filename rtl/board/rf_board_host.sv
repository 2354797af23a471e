// SPDX-License-Identifier: MIT
// All of a board image but the accelerator and the ROM. It resets the accelerator at power-up, lets
// the self-test have its registers, and then hands them to the UART. It answers from 0x80 itself.
module rf_board_host #(
    parameter int ClocksPerBit = 12,
    parameter int RomWords     = 64,
    parameter bit LitLevel     = 1'b1,

    // This follows from the others.
    parameter int IndexBits = $clog2(RomWords)
) (
    input logic clk_i,

    input  logic uart_rx_i,
    output logic uart_tx_o,

    // Both are lit while the test runs.
    output logic led_pass_o,
    output logic led_fail_o,

    output logic [            IndexBits-1:0] rom_index_o,
    input  logic [rf_board_pkg::RomBits-1:0] rom_data_i,

    output logic        rst_no,
    output logic        access_o,
    output logic        write_o,
    output logic [ 7:0] address_o,
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i,
    input  logic        error_i
);

  localparam logic [7:0] BoardAddress = 8'h80;
  localparam logic [7:0] ProtocolVersion = 8'd1;

  // Milliseconds, because an iCE40's block RAM reads as zero for a while after configuration.
  localparam int ResetBits = 16;

  logic [ResetBits:0] age_q;
  initial age_q = '0;
  always @(posedge clk_i) if (!rst_no) age_q <= age_q + 1'b1;
  assign rst_no = age_q[ResetBits];

  logic [IndexBits-1:0] test_index;
  logic [7:0] test_address, uart_address;
  logic [31:0] test_data, uart_data, uart_answer;
  logic test_access, test_write, uart_access, uart_write, passed, failed;

  rf_board_self_test #(
      .RomWords(RomWords)
  ) u_self_test (
      .clk_i       (clk_i),
      .rst_ni      (rst_no),
      .index_o     (test_index),
      .step_i      (rom_data_i),
      .access_o    (test_access),
      .write_o     (test_write),
      .address_o   (test_address),
      .write_data_o(test_data),
      .read_data_i (read_data_i),
      .error_i     (error_i),
      .passed_o    (passed),
      .failed_o    (failed)
  );

  rf_board_bridge #(
      .ClocksPerBit(ClocksPerBit)
  ) u_bridge (
      .clk_i       (clk_i),
      .rst_ni      (rst_no),
      .uart_rx_i   (uart_rx_i),
      .uart_tx_o   (uart_tx_o),
      .access_o    (uart_access),
      .write_o     (uart_write),
      .address_o   (uart_address),
      .write_data_o(uart_data),
      .read_data_i (uart_answer)
  );

  logic testing, at_board;
  assign testing = !passed && !failed;
  assign at_board = uart_address >= BoardAddress;

  assign access_o = testing ? test_access : uart_access && !at_board;
  assign write_o = testing ? test_write : uart_write;
  assign address_o = testing ? test_address : uart_address;
  assign write_data_o = testing ? test_data : uart_data;
  assign rom_index_o = testing ? test_index : IndexBits'(uart_address[6:2]);

  always_comb begin
    if (uart_address == BoardAddress) begin
      uart_answer = {16'(test_index), ProtocolVersion, 6'd0, failed, passed};
    end else if (testing) begin
      uart_answer = '0;
    end else begin
      uart_answer = at_board ? 32'(rom_data_i) : read_data_i;
    end
  end

  assign led_pass_o = failed ? !LitLevel : LitLevel;
  assign led_fail_o = passed ? !LitLevel : LitLevel;

endmodule
