// SPDX-License-Identifier: MIT
// Gives plain_threefish the ports that roundfold expects.
module wrapped_threefish #(
    // roundfold has byte 0 in bits 7:0, and this core has it at the top.
    parameter bit SwapBytes = 1'b1
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic [255:0] key_data_i,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [255:0] in_data_i,
    input  logic [127:0] in_tweak_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [255:0] out_data_o
);
  logic [255:0] key_q, key, block, result;
  logic [127:0] tweak;
  logic occupied_q, start, done;

  genvar i;
  generate
    for (i = 0; i < 32; i++) begin : g_byte
      localparam int Place = SwapBytes ? 31 - i : i;
      assign key[8*Place+:8] = key_q[8*i+:8];
      assign block[8*Place+:8] = in_data_i[8*i+:8];
      assign out_data_o[8*i+:8] = result[8*Place+:8];
      if (i < 16) begin : g_tweak
        assign tweak[8*(Place%16)+:8] = in_tweak_i[8*i+:8];
      end
    end
  endgenerate

  // The core copies the key when it starts, so a new one may come at any time.
  assign key_ready_o = 1'b1;
  assign in_ready_o = !occupied_q;
  assign start = in_valid_i && in_ready_o;

  always_ff @(posedge clk_i) begin
    if (key_valid_i) key_q <= key_data_i;
    if (start) occupied_q <= 1'b1;
    // `done` is a pulse, but `out_valid_o` must stay up until the result is taken.
    if (done) out_valid_o <= 1'b1;
    if (!rst_ni || (out_valid_o && out_ready_i)) {occupied_q, out_valid_o} <= 2'b00;
  end

  plain_threefish u_core (
      .clk(clk_i),
      .reset(!rst_ni),
      .start(start),
      .key(key),
      .tweak(tweak),
      .block(block),
      .done(done),
      .result(result)
  );
endmodule
