// SPDX-License-Identifier: MIT
// Turns frames on a UART into register accesses, as docs/reference/board-protocol.md describes.
// Only a frame's first byte has bit 7 set, so whatever went before, the next frame is understood.
module rf_board_bridge #(
    parameter int ClocksPerBit = 12
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic uart_rx_i,
    output logic uart_tx_o,

    output logic        access_o,
    output logic        write_o,
    output logic [ 7:0] address_o,     // steady for a byte's time before the access
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i
);

  localparam logic [2:0] LongFrame = 3'd7;  // bytes of a write or a reply
  localparam logic [2:0] ShortFrame = 3'd2;  // of a read
  localparam logic [6:0] GoodCheck = 7'h7f;  // the XOR of a frame's bytes, without bit 7

  // Requests

  logic received, starts_frame;
  logic [6:0] payload;

  rf_board_receiver #(
      .ClocksPerBit(ClocksPerBit)
  ) u_receiver (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .line_i (uart_rx_i),
      .valid_o(received),
      .data_o ({starts_frame, payload})
  );

  logic [2:0] bytes_due_q, bytes_to_send_q;
  logic [6:0] request_check_q;
  logic [5:0] register_q;
  logic [34:0] word_q;
  logic write_q, access_q, damaged_q, starts_reply, can_serve;

  assign starts_reply = access_q && !write_q;
  assign can_serve = (request_check_q ^ payload) == GoodCheck && (write_q || bytes_to_send_q == '0);

  always_ff @(posedge clk_i) begin
    access_q <= 1'b0;
    if (!rst_ni) begin
      bytes_due_q <= '0;
      damaged_q   <= 1'b0;
    end else if (starts_reply) begin
      damaged_q <= 1'b0;
    end else if (received && starts_frame) begin
      if (bytes_due_q != '0) damaged_q <= 1'b1;
      {write_q, register_q} <= payload;
      request_check_q <= payload;
      bytes_due_q <= payload[6] ? LongFrame - 1'b1 : ShortFrame - 1'b1;
    end else if (received && bytes_due_q > 3'd1) begin
      word_q <= {payload, word_q[34:7]};
      request_check_q <= request_check_q ^ payload;
      bytes_due_q <= bytes_due_q - 1'b1;
    end else if (received) begin
      if (bytes_due_q == 3'd1 && can_serve) access_q <= 1'b1;
      else damaged_q <= 1'b1;
      bytes_due_q <= '0;
    end
  end

  assign access_o = access_q;
  assign write_o = write_q;
  assign address_o = {register_q, 2'b00};
  assign write_data_o = word_q[31:0];

  // Replies

  logic [38:0] reply_q;
  logic [6:0] reply_check_q, reply_payload;
  logic can_send;
  assign reply_payload = bytes_to_send_q == 3'd1 ? reply_check_q : reply_q[6:0];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      bytes_to_send_q <= '0;
    end else if (starts_reply) begin
      bytes_to_send_q <= LongFrame;
      reply_q         <= {read_data_i, damaged_q, register_q};
      reply_check_q   <= GoodCheck;
    end else if (bytes_to_send_q != '0 && can_send) begin
      bytes_to_send_q <= bytes_to_send_q - 1'b1;
      reply_q         <= reply_q >> 7;
      reply_check_q   <= reply_check_q ^ reply_q[6:0];
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (rst_ni) begin
      access_follows_a_whole_frame : assert (!access_q || bytes_due_q == '0);
      reply_has_room : assert (!starts_reply || bytes_to_send_q == '0);
    end
  end
`endif

  rf_board_transmitter #(
      .ClocksPerBit(ClocksPerBit)
  ) u_transmitter (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .valid_i(bytes_to_send_q != '0),
      .ready_o(can_send),
      .data_i ({bytes_to_send_q == LongFrame, reply_payload}),
      .line_o (uart_tx_o)
  );

endmodule
