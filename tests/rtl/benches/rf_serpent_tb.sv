// Runs NESSIE's set 4, vector 0, for 128-bit keys through a wide or folded core under a four-state
// simulator, in both directions, with unknown values on every line that carries nothing.
module rf_serpent_tb #(
    parameter int Unroll     = 1,
    parameter int Stages     = 1,
    parameter int Width      = 128,
    parameter int StoredKeys = 0
);

  // Byte 0 of each byte string is at the right.
  localparam logic [255:0] Key = {128'bx, 128'h0f0e0d0c_0b0a0908_07060504_03020100};
  localparam logic [127:0] Plaintext = 128'hffeeddcc_bbaa9988_77665544_33221100;
  localparam logic [127:0] Ciphertext = 128'h279b1e39_60458064_c1270a74_f82c3e56;

  localparam int Beats = 128 / Width;
  localparam int KeyWidth = (Width == 128) ? 256 : Width;

  // These have the names of the core's ports.
  logic clk_i, rst_ni, wipe_i;
  logic key_valid_i, key_ready_o, key_last_i;
  logic in_valid_i, in_ready_o, in_last_i, in_decrypt_i;
  logic out_valid_o, out_ready_i, out_last_o, out_error_o;
  logic [KeyWidth-1:0] key_data_i;
  logic [$clog2(KeyWidth):0] key_bits_i;
  logic [Width-1:0] in_data_i, out_data_o;

  if (Width == 128) begin : g_wide
    rf_serpent #(
        .Unroll        (Unroll),
        .Stages        (Stages),
        .BothDirections(1),
        .StoredKeys    (StoredKeys)
    ) u_core (.*);
  end else begin : g_folded
    rf_serpent_folded #(
        .Width         (Width),
        .BothDirections(1),
        .StoredKeys    (StoredKeys)
    ) u_core (.*);
  end

  task automatic tick;
    #1 clk_i = 1'b1;
    #1 clk_i = 1'b0;
    #1;
    if (^{key_ready_o, in_ready_o, out_valid_o, out_last_o, out_data_o} === 1'bx) begin
      $fatal(1, "X on an output");
    end
    if (out_error_o !== 1'b0) $fatal(1, "the core refuses the example");
  endtask

  task automatic send_key;
    for (int i = 0; i < Beats; i++) begin
      {key_valid_i, key_last_i, key_data_i} = {1'b1, i == Beats - 1, Key[KeyWidth*i+:KeyWidth]};
      key_bits_i = Width[$clog2(KeyWidth):0];
      #1 while (!key_ready_o) tick();
      tick();
    end
    {key_last_i, key_bits_i, key_data_i} = 'x;
    key_valid_i = 1'b0;
  endtask

  task automatic expect_result(input logic decrypt, input logic [127:0] block,
                               input logic [127:0] expected);
    for (int i = 0; i < Beats; i++) begin
      {in_valid_i, in_last_i, in_data_i} = {1'b1, i == Beats - 1, block[Width*i+:Width]};
      in_decrypt_i = (i == 0) ? decrypt : 1'bx;
      #1 while (!in_ready_o) tick();
      tick();
    end
    {in_last_i, in_decrypt_i, in_data_i} = 'x;
    in_valid_i = 1'b0;
    for (int i = 0; i < Beats; i++) begin
      while (!out_valid_o) tick();
      if (out_data_o !== expected[Width*i+:Width]) $fatal(1, "beat %0d is %h", i, out_data_o);
      tick();
    end
  endtask

  initial begin
    {clk_i, rst_ni, wipe_i, key_valid_i, in_valid_i} = '0;
    out_ready_i = 1'b1;
    tick();
    rst_ni = 1'b1;
    send_key();
    expect_result(1'b0, Plaintext, Ciphertext);
    expect_result(1'b1, Ciphertext, Plaintext);
    $display("both directions passed");
    $finish;
  end

  initial #100000 $fatal(1, "no result");

endmodule
