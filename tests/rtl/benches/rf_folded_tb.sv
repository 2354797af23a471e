// Runs published examples through a folded core under a four-state simulator, from unknown RAM and
// with unknown values on every line and byte that carries nothing: Threefish-256 in both
// directions (or, with AllMixes, twice in one), or Skein-256 of one byte and then of none.
module rf_folded_tb #(
    parameter int Skein    = 0,
    parameter int Width    = 16,
    parameter int AllMixes = 0,
    parameter int Mac      = 0
);

  localparam int BitsBits = $clog2(Width) + 1;

  // Byte 0 of each byte string is at the left.
  localparam logic [255:0] Key =
      256'h1011121314151617_18191a1b1c1d1e1f_2021222324252627_28292a2b2c2d2e2f;
  localparam logic [127:0] Tweak = 128'h0001020304050607_08090a0b0c0d0e0f;
  localparam logic [255:0] Plaintext =
      256'hfffefdfcfbfaf9f8_f7f6f5f4f3f2f1f0_efeeedecebeae9e8_e7e6e5e4e3e2e1e0;
  localparam logic [255:0] Ciphertext =
      256'he0d091ff0eea8fdf_c98192e62ed80ad5_9d865d08588df476_657056b5955e97df;
  localparam logic [255:0] DigestOfFf =
      256'h0b98dcd198ea0e50_a7a244c444e25c23_da30c10fc9a1f270_a6637f1f34e67ed2;
  localparam logic [255:0] DigestOfNothing =
      256'hc8877087da56e072_870daa843f176e94_53115929094c3a40_c463a196c29bf7ba;

  localparam int KeyBits = Width, DataBits = Width;
  `include "rf_host.svh"

  if (Skein == 1) begin : g_skein
    rf_skein_folded #(
        .Width   (Width),
        .AllMixes(AllMixes),
        .Mac     (Mac)
    ) u_core (.*);
  end else begin : g_threefish
    rf_threefish_folded #(
        .Width         (Width),
        .AllMixes      (AllMixes),
        .BothDirections(1 - AllMixes)
    ) u_core (.*);
  end

  // Sends the lowest `count` bytes of `bytes`, with a gap after each beat.
  task automatic send(input logic is_key, input logic [383:0] bytes, input int count);
    logic [Width-1:0] data;
    logic [BitsBits-1:0] bits;
    logic last;
    for (int sent = 0; sent == 0 || sent < count; sent += Width / 8) begin
      data = (count == 0 && is_key) ? '0 : 'x;
      for (int i = 0; i < Width / 8 && sent + i < count; i++) begin
        data[8*i+:8] = bytes[8*(count-1-sent-i)+:8];
      end
      last = sent + Width / 8 >= count;
      bits = BitsBits'(last ? 8 * (count - sent) : Width);
      if (is_key) send_key_beat(data, last, bits);
      else send_beat(data, last, bits);
      tick();
    end
  endtask

  task automatic expect_result(input logic [255:0] expected);
    logic [255:0] result;
    for (int taken = 0; taken < 32; taken += Width / 8) begin
      while (!out_valid_o) tick();
      for (int i = 0; i < Width / 8; i++) result[8*(31-taken-i)+:8] = out_data_o[8*i+:8];
      if (out_last_o !== (taken + Width / 8 == 32)) $fatal(1, "out_last_o is wrong");
      tick();
    end
    if (result !== expected) $fatal(1, "got %h", result);
  endtask

  initial begin
    reset();
    if (Skein == 1) begin
      if (Mac == 1) send(1'b1, '0, 0);
      send(1'b0, 384'hff, 1);
      expect_result(DigestOfFf);
      send(1'b0, '0, 0);
      expect_result(DigestOfNothing);
    end else begin
      send(1'b1, 384'(Key), 32);
      in_decrypt_i = 1'b0;
      send(1'b0, {Tweak, Plaintext}, 48);
      expect_result(Ciphertext);
      in_decrypt_i = AllMixes == 0;
      send(1'b0, {Tweak, (AllMixes == 1) ? Plaintext : Ciphertext}, 48);
      expect_result((AllMixes == 1) ? Ciphertext : Plaintext);
    end
    $display("both examples passed");
    $finish;
  end

endmodule
