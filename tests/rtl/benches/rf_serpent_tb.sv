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
  localparam int KeyBits = (Width == 128) ? 256 : Width, DataBits = Width;
  `include "rf_host.svh"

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

  task automatic expect_result(input logic decrypt, input logic [127:0] block,
                               input logic [127:0] expected);
    in_decrypt_i = decrypt;
    for (int i = 0; i < Beats; i++) send_beat(block[Width*i+:Width], i == Beats - 1, 'x);
    for (int i = 0; i < Beats; i++) begin
      while (!out_valid_o) tick();
      if (out_data_o !== expected[Width*i+:Width]) $fatal(1, "beat %0d is %h", i, out_data_o);
      tick();
    end
  endtask

  initial begin
    reset();
    for (int i = 0; i < Beats; i++) begin
      send_key_beat(Key[KeyBits*i+:KeyBits], i == Beats - 1, Width[$clog2(KeyBits):0]);
    end
    expect_result(1'b0, Plaintext, Ciphertext);
    expect_result(1'b1, Ciphertext, Plaintext);
    $display("both directions passed");
    $finish;
  end

endmodule
