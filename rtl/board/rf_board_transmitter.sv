// SPDX-License-Identifier: MIT
// A UART's transmitter: eight data bits, no parity, one stop bit.
module rf_board_transmitter #(
    parameter int ClocksPerBit = 12
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic       valid_i,
    output logic       ready_o,
    input  logic [7:0] data_i,

    output logic line_o
);

  localparam int DelayBits = $clog2(ClocksPerBit);

  logic [DelayBits-1:0] delay_q;  // until the next bit
  logic [3:0] bits_left_q;
  logic [8:0] shift_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      bits_left_q <= '0;
      shift_q     <= '1;
    end else if (ready_o) begin
      delay_q <= DelayBits'(ClocksPerBit - 1);
      if (valid_i) begin
        bits_left_q <= 4'd10;
        shift_q     <= {data_i, 1'b0};
      end
    end else if (delay_q != '0) begin
      delay_q <= delay_q - 1'b1;
    end else begin
      delay_q     <= DelayBits'(ClocksPerBit - 1);
      bits_left_q <= bits_left_q - 1'b1;
      shift_q     <= {1'b1, shift_q[8:1]};
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (rst_ni) begin
      sends_ten_bits : assert (bits_left_q <= 4'd10);
      line_ends_high : assert (ready_o ? shift_q == '1 : ~shift_q >> (bits_left_q - 1'b1) == '0);
    end
  end
`endif

  assign ready_o = bits_left_q == '0;
  assign line_o  = shift_q[0];

endmodule
