// Runs the designers' second Threefish-256 example through a core under a four-state simulator, in
// both directions, with unknown values on every line that carries nothing.
module rf_threefish_tb #(
    parameter int Unroll = 1,
    parameter int Stages = 1
);

  // Byte 0 of each byte string is at the right.
  localparam logic [255:0] Key =
      256'h2f2e2d2c2b2a2928_2726252423222120_1f1e1d1c1b1a1918_1716151413121110;
  localparam logic [127:0] Tweak = 128'h0f0e0d0c0b0a0908_0706050403020100;
  localparam logic [255:0] Plaintext =
      256'he0e1e2e3e4e5e6e7_e8e9eaebecedeeef_f0f1f2f3f4f5f6f7_f8f9fafbfcfdfeff;
  localparam logic [255:0] Ciphertext =
      256'hdf975e95b5567065_76f48d58085d869d_d50ad82ee69281c9_df8fea0eff91d0e0;

  logic clk, rst_n, key_valid, key_ready, in_valid, in_ready, in_decrypt;
  logic out_valid, out_last, out_error;
  logic [255:0] key_data, in_data, out_data;
  logic [127:0] in_tweak;

  rf_threefish #(
      .Unroll        (Unroll),
      .Stages        (Stages),
      .BothDirections(1)
  ) u_core (
      .clk_i       (clk),
      .rst_ni      (rst_n),
      .wipe_i      (1'b0),
      .key_valid_i (key_valid),
      .key_ready_o (key_ready),
      .key_data_i  (key_data),
      .key_last_i  (1'b1),
      .in_valid_i  (in_valid),
      .in_ready_o  (in_ready),
      .in_data_i   (in_data),
      .in_last_i   (1'b1),
      .in_tweak_i  (in_tweak),
      .in_decrypt_i(in_decrypt),
      .out_valid_o (out_valid),
      .out_ready_i (1'b1),
      .out_data_o  (out_data),
      .out_last_o  (out_last),
      .out_error_o (out_error)
  );

  task automatic tick;
    #1 clk = 1'b1;
    #1 clk = 1'b0;
    #1;
    if (^{key_ready, in_ready, out_valid, out_last, out_data} === 1'bx) $fatal(1, "X on an output");
    if (out_error !== 1'b0) $fatal(1, "the core refuses the example");
  endtask

  task automatic expect_result(input logic decrypt, input logic [255:0] block,
                               input logic [255:0] expected);
    {in_valid, in_decrypt, in_tweak, in_data} = {1'b1, decrypt, Tweak, block};
    #1 while (!in_ready) tick();
    tick();
    {in_valid, in_decrypt, in_tweak, in_data} = {1'b0, {385{1'bx}}};
    while (!out_valid) tick();
    if (out_data !== expected) $fatal(1, "got %h", out_data);
  endtask

  initial begin
    {clk, rst_n, key_valid, in_valid} = '0;
    tick();
    {rst_n, key_valid, key_data} = {2'b11, Key};
    tick();
    {key_valid, key_data} = {1'b0, {256{1'bx}}};
    expect_result(1'b0, Plaintext, Ciphertext);
    expect_result(1'b1, Ciphertext, Plaintext);
    $display("both directions passed");
    $finish;
  end

  initial #100000 $fatal(1, "no result");

endmodule
