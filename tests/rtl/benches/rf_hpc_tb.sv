// Encrypts a block with an HPC core under a four-state simulator, prints the result, and decrypts
// it again, with unknown values on every line that carries nothing. Byte i of the key, the spice
// and the block is i. The key has 100 bits.
module rf_hpc_tb #(
    parameter int BlockBits = 128,
    parameter int Stages    = 1,
    parameter int AnySize   = 0
);

  localparam int Width = (AnySize == 1) ? 64 : BlockBits;
  localparam int Beats = (BlockBits + Width - 1) / Width;
  localparam int LastBits = BlockBits - Width * (Beats - 1);

  localparam int KeyBits = 64, DataBits = Width;
  `include "rf_host.svh"
  /* verilator lint_off UNUSEDSIGNAL */
  logic [511:0] in_tweak_i;
  /* verilator lint_on UNUSEDSIGNAL */

  if (AnySize == 1) begin : g_any
    rf_hpc_any #(.BothDirections(1)) u_core (.*);
  end else begin : g_wide
    rf_hpc #(
        .BlockBits     (BlockBits),
        .Stages        (Stages),
        .BothDirections(1)
    ) u_core (.*);
  end

  logic [1023:0] counting;
  logic [Width*Beats-1:0] block;

  task automatic send(input logic last, input logic [Width-1:0] data);
    send_beat(data, last, last ? LastBits[$clog2(Width):0] : 64);
    in_tweak_i = 'x;
  endtask

  task automatic run_block(input logic decrypt);
    {in_decrypt_i, in_tweak_i} = {decrypt, counting[511:0]};
    for (int i = 0; i < 8 * AnySize; i++) send(1'b0, counting[Width*i+:Width]);
    for (int i = 0; i < Beats; i++) send(i == Beats - 1, block[Width*i+:Width]);
    for (int i = 0; i < Beats; i++) begin
      while (!out_valid_o) tick();
      if (out_last_o != (i == Beats - 1)) $fatal(1, "out_last_o is wrong on beat %0d", i);
      block[Width*i+:Width] = out_data_o;
      tick();
    end
  endtask

  initial begin
    for (int i = 0; i < 128; i++) counting[8*i+:8] = i[7:0];
    reset();
    send_key_beat(counting[63:0], 1'b0, 64);
    send_key_beat({28'bx, counting[99:64]}, 1'b1, 36);

    block = 'x;
    block[BlockBits-1:0] = counting[BlockBits-1:0];
    run_block(1'b0);
    $display("ciphertext %h", block);
    run_block(1'b1);
    if (block[BlockBits-1:0] !== counting[BlockBits-1:0]) $fatal(1, "decrypted to %h", block);
    $display("both directions passed");
    $finish;
  end

endmodule
