// Hashes the Skein paper's examples of one byte and of two blocks on a Skein-256 core under a
// four-state simulator, with unknown values on every line that carries nothing.
module rf_skein_tb #(
    parameter int Unroll = 1,
    parameter int Stages = 1,
    parameter int Mac    = 0
);

  localparam int IdBits = $clog2(Stages > 1 ? Stages : 2);

  // Byte 0 of each byte string is at the right.
  localparam logic [255:0] DigestOfOneByte =
      256'hd27ee6341f7f63a6_70f2a1c90fc130da_235ce244c444a2a7_500eea98d1dc980b;
  localparam logic [511:0] TwoBlocks = {
    256'hc0c1c2c3c4c5c6c7_c8c9cacbcccdcecf_d0d1d2d3d4d5d6d7_d8d9dadbdcdddedf,
    256'he0e1e2e3e4e5e6e7_e8e9eaebecedeeef_f0f1f2f3f4f5f6f7_f8f9fafbfcfdfeff
  };
  localparam logic [255:0] DigestOfTwoBlocks =
      256'h2f16aec45a865db1_56823132f730cb07_7af0029adc49a8c4_440b0d6316e928df;

  localparam int KeyBits = 256, DataBits = 256;
  `include "rf_host.svh"
  logic [IdBits-1:0] in_id_i, out_id_o;

  rf_skein #(
      .Unroll(Unroll),
      .Stages(Stages),
      .Mac   (Mac)
  ) u_core (.*);

  task automatic expect_digest(input logic [255:0] expected);
    while (!out_valid_o) tick();
    if (out_data_o !== expected || out_id_o !== in_id_i) begin
      $fatal(1, "got %h for id %d", out_data_o, out_id_o);
    end
  endtask

  initial begin
    in_id_i = IdBits'(Stages - 1);
    reset();
    if (Mac == 1) send_key_beat('0, 1'b1, 0);  // the empty key
    send_beat({{248{1'bx}}, 8'hff}, 1'b1, 8);
    expect_digest(DigestOfOneByte);
    send_beat(TwoBlocks[255:0], 1'b0, 256);
    repeat (500) tick();
    send_beat(TwoBlocks[511:256], 1'b1, 256);
    expect_digest(DigestOfTwoBlocks);
    $display("both digests passed");
    $finish;
  end

endmodule
