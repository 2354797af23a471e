// SPDX-License-Identifier: MIT
// A UART's receiver: eight data bits, no parity, one stop bit. A byte without its stop bit is lost.
module rf_board_receiver #(
    parameter int ClocksPerBit = 12
) (
    input logic clk_i,
    input logic rst_ni,

    input logic line_i,  // asynchronous

    output logic       valid_o,  // for one clock
    output logic [7:0] data_o
);

  localparam int DelayBits = $clog2(ClocksPerBit);
  localparam logic [3:0] StartBit = 4'd0;
  localparam logic [3:0] StopBit = 4'd9;

  logic unsettled_q, line_q, busy_q, valid_q;
  logic [DelayBits-1:0] delay_q;  // until the middle of the next bit
  logic [3:0] bit_q;
  logic [7:0] data_q;

  always_ff @(posedge clk_i) begin
    unsettled_q <= line_i;
    line_q      <= unsettled_q;
    valid_q     <= 1'b0;

    if (!rst_ni || !busy_q) begin
      busy_q  <= rst_ni && !line_q;
      delay_q <= DelayBits'(ClocksPerBit / 2 - 1);
      bit_q   <= StartBit;
    end else if (delay_q != '0) begin
      delay_q <= delay_q - 1'b1;
    end else begin
      delay_q <= DelayBits'(ClocksPerBit - 1);
      bit_q   <= bit_q + 1'b1;
      if (bit_q == StartBit) begin
        // A start bit that has ended already was a glitch.
        busy_q <= !line_q;
      end else if (bit_q == StopBit) begin
        busy_q  <= 1'b0;
        valid_q <= line_q;
      end else begin
        data_q <= {line_q, data_q[7:1]};
      end
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (rst_ni) begin
      ends_at_the_stop_bit : assert (!busy_q || bit_q <= StopBit);
      byte_is_whole : assert (!valid_q || !busy_q);
    end
  end
`endif

  assign valid_o = valid_q;
  assign data_o  = data_q;

endmodule
