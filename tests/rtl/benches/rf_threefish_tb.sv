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

  localparam int KeyBits = 256, DataBits = 256;
  `include "rf_host.svh"
  logic [127:0] in_tweak_i;

  rf_threefish #(
      .Unroll        (Unroll),
      .Stages        (Stages),
      .BothDirections(1)
  ) u_core (.*);

  task automatic expect_result(input logic decrypt, input logic [255:0] block,
                               input logic [255:0] expected);
    {in_decrypt_i, in_tweak_i} = {decrypt, Tweak};
    send_beat(block, 1'b1, 256);
    in_tweak_i = 'x;
    while (!out_valid_o) tick();
    if (out_data_o !== expected) $fatal(1, "got %h", out_data_o);
  endtask

  initial begin
    reset();
    send_key_beat(Key, 1'b1, 256);
    expect_result(1'b0, Plaintext, Ciphertext);
    expect_result(1'b1, Ciphertext, Plaintext);
    $display("both directions passed");
    $finish;
  end

endmodule
