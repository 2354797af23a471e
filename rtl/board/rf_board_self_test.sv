// SPDX-License-Identifier: MIT
// Plays the steps of a ROM against the register map, and stops at the first that goes wrong.
module rf_board_self_test #(
    parameter int RomWords = 64,

    // This follows from the other.
    parameter int IndexBits = $clog2(RomWords)
) (
    input logic clk_i,
    input logic rst_ni,

    output logic [            IndexBits-1:0] index_o,
    input  logic [rf_board_pkg::RomBits-1:0] step_i,   // a clock later

    output logic        access_o,
    output logic        write_o,
    output logic [ 7:0] address_o,
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i,
    input  logic        error_i,

    output logic passed_o,
    output logic failed_o
);

  // A million polls, which is what the driver allows any design.
  localparam int PollBits = 20;

  logic [1:0] kind;
  logic [31:0] word;
  assign {kind, address_o, word} = step_i;

  logic [IndexBits-1:0] index_q;
  logic [PollBits:0] polls_q;
  logic access_q, passed_q, failed_q;

  logic must_wait, is_wrong;
  assign must_wait = kind == rf_board_pkg::Await && (read_data_i & word) != word;
  assign is_wrong = error_i != (kind == rf_board_pkg::Refused) || polls_q[PollBits] ||
      ((kind == rf_board_pkg::Read || kind == rf_board_pkg::Refused) && read_data_i != word);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      index_q  <= IndexBits'(rf_board_pkg::FirstStep);
      polls_q  <= '0;
      access_q <= 1'b0;
      passed_q <= 1'b0;
      failed_q <= 1'b0;
    end else if (!access_q) begin
      access_q <= !passed_q && !failed_q;
    end else begin
      access_q <= 1'b0;
      polls_q  <= must_wait ? polls_q + 1'b1 : '0;
      if (is_wrong) begin
        failed_q <= 1'b1;
      end else if (!must_wait) begin
        if (index_q == IndexBits'(RomWords - 1)) passed_q <= 1'b1;
        else index_q <= index_q + 1'b1;
      end
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (rst_ni) begin
      has_one_verdict : assert (!(passed_q && failed_q));
      stops_at_its_verdict : assert (!access_q || !(passed_q || failed_q));
    end
  end
`endif

  assign index_o = index_q;
  assign access_o = access_q;
  assign write_o = kind == rf_board_pkg::Write;
  assign write_data_o = word;
  assign passed_o = passed_q;
  assign failed_o = failed_q;

endmodule
