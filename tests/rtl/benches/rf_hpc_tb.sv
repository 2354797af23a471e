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

  // These have the names of the core's ports.
  logic clk_i, rst_ni, wipe_i;
  logic key_valid_i, key_ready_o, key_last_i;
  logic in_valid_i, in_ready_o, in_last_i, in_decrypt_i;
  logic out_valid_o, out_ready_i, out_last_o, out_error_o;
  logic [63:0] key_data_i;
  logic [6:0] key_bits_i;
  logic [Width-1:0] in_data_i, out_data_o;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [6:0] in_bits_i;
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

  task automatic tick;
    #1 clk_i = 1'b1;
    #1 clk_i = 1'b0;
    #1;
    if (^{key_ready_o, in_ready_o, out_valid_o, out_last_o, out_error_o, out_data_o} === 1'bx) begin
      $fatal(1, "X on an output");
    end
  endtask

  task automatic send_key_beat(input logic last, input logic [6:0] bits, input logic [63:0] data);
    {key_valid_i, key_last_i, key_bits_i, key_data_i} = {1'b1, last, bits, data};
    #1 while (!key_ready_o) tick();
    tick();
    {key_last_i, key_bits_i, key_data_i} = 'x;
    key_valid_i = 1'b0;
  endtask

  task automatic send_beat(input logic last, input logic [Width-1:0] data);
    {in_valid_i, in_last_i, in_data_i} = {1'b1, last, data};
    in_bits_i = last ? LastBits[6:0] : 7'd64;
    #1 while (!in_ready_o) tick();
    tick();
    {in_last_i, in_bits_i, in_data_i, in_tweak_i, in_decrypt_i} = 'x;
    in_valid_i = 1'b0;
  endtask

  task automatic run_block(input logic decrypt);
    {in_decrypt_i, in_tweak_i} = {decrypt, counting[511:0]};
    for (int i = 0; i < 8 * AnySize; i++) send_beat(1'b0, counting[Width*i+:Width]);
    for (int i = 0; i < Beats; i++) send_beat(i == Beats - 1, block[Width*i+:Width]);
    for (int i = 0; i < Beats; i++) begin
      while (!out_valid_o) tick();
      if (out_error_o || out_last_o != (i == Beats - 1)) $fatal(1, "wrong flags on beat %0d", i);
      block[Width*i+:Width] = out_data_o;
      tick();
    end
  endtask

  initial begin
    for (int i = 0; i < 128; i++) counting[8*i+:8] = i[7:0];
    {clk_i, rst_ni, wipe_i, key_valid_i, in_valid_i} = '0;
    out_ready_i = 1'b1;
    tick();
    rst_ni = 1'b1;
    send_key_beat(1'b0, 7'd64, counting[63:0]);
    send_key_beat(1'b1, 7'd36, {28'bx, counting[99:64]});

    block = 'x;
    block[BlockBits-1:0] = counting[BlockBits-1:0];
    run_block(1'b0);
    $display("ciphertext %h", block);
    run_block(1'b1);
    if (block[BlockBits-1:0] !== counting[BlockBits-1:0]) $fatal(1, "decrypted to %h", block);
    $display("both directions passed");
    $finish;
  end

  initial #2000000 $fatal(1, "no result");

endmodule
