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

  logic clk, rst_n, key_valid, key_ready, in_valid, in_ready, in_last;
  logic out_valid, out_last, out_error;
  logic [8:0] in_bits;
  logic [IdBits-1:0] id, out_id;
  logic [255:0] in_data, out_data;

  // The key, if the core takes one, is empty.
  rf_skein #(
      .Unroll(Unroll),
      .Stages(Stages),
      .Mac   (Mac)
  ) u_core (
      .clk_i      (clk),
      .rst_ni     (rst_n),
      .wipe_i     (1'b0),
      .key_valid_i(key_valid),
      .key_ready_o(key_ready),
      .key_data_i ('0),
      .key_last_i (1'b1),
      .key_bits_i (9'd0),
      .in_valid_i (in_valid),
      .in_ready_o (in_ready),
      .in_data_i  (in_data),
      .in_last_i  (in_last),
      .in_bits_i  (in_bits),
      .in_id_i    (id),
      .out_valid_o(out_valid),
      .out_ready_i(1'b1),
      .out_data_o (out_data),
      .out_last_o (out_last),
      .out_id_o   (out_id),
      .out_error_o(out_error)
  );

  task automatic tick;
    #1 clk = 1'b1;
    #1 clk = 1'b0;
    #1;
    if (^{key_ready, in_ready, out_valid, out_last, out_data} === 1'bx) $fatal(1, "X on an output");
    if (out_error !== 1'b0) $fatal(1, "the core refuses the example");
  endtask

  task automatic send(input logic [255:0] data, input logic last, input logic [8:0] bits);
    {in_valid, in_data, in_last, in_bits} = {1'b1, data, last, bits};
    #1 while (!in_ready) tick();
    tick();
    {in_valid, in_data, in_last, in_bits} = {1'b0, {266{1'bx}}};
  endtask

  task automatic expect_digest(input logic [255:0] expected);
    while (!out_valid) tick();
    if (out_data !== expected || out_id !== id) $fatal(1, "got %h for id %d", out_data, out_id);
  endtask

  initial begin
    {clk, rst_n, key_valid, in_valid} = '0;
    id = IdBits'(Stages - 1);
    tick();
    {rst_n, key_valid} = {1'b1, Mac == 1};
    tick();
    key_valid = 1'b0;
    send({{248{1'bx}}, 8'hff}, 1'b1, 9'd8);
    expect_digest(DigestOfOneByte);
    send(TwoBlocks[255:0], 1'b0, 9'd256);
    repeat (500) tick();
    send(TwoBlocks[511:256], 1'b1, 9'd256);
    expect_digest(DigestOfTwoBlocks);
    $display("both digests passed");
    $finish;
  end

  initial #100000 $fatal(1, "no result");

endmodule
