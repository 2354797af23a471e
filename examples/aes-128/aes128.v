// SPDX-License-Identifier: MIT
// AES-128 encryption (FIPS 197), a round a clock, with the key expanded on the way.
//
// Pulse `start` with the key and the plaintext. `done` pulses 11 clocks later, and the next block
// may start after 10. Each value has its first byte in the top bits, as the standard prints it.
//
// The S-boxes are read on the clock, so that an FPGA's block RAM can hold them. Their outputs are
// therefore the state.
module aes128 (
    input  wire         clk,
    input  wire         rst_n,
    input  wire         start,
    input  wire [127:0] key,
    input  wire [127:0] plaintext,
    output reg  [127:0] ciphertext,
    output reg          done
);
  localparam [7:0] LAST_RCON = 8'h36;

  function [7:0] xtime(input [7:0] x);
    xtime = {x[6:0], 1'b0} ^ (x[7] ? 8'h1b : 8'h00);
  endfunction

  // The powers of 3 run through the field, and 3 to the 255 - n is the inverse of 3 to the n.
  function [2047:0] sbox_table(input [7:0] constant);
    reg [2047:0] powers;
    reg [7:0] x;
    integer n;
    begin
      x = 8'h01;
      for (n = 0; n < 256; n = n + 1) begin
        powers[8*n+:8] = x;
        x = x ^ xtime(x);
      end
      sbox_table = {256{constant}};
      for (n = 0; n < 255; n = n + 1) begin
        x = powers[8*(255-n)+:8];
        x = x ^ {x[6:0], x[7]} ^ {x[5:0], x[7:6]} ^ {x[4:0], x[7:5]} ^ {x[3:0], x[7:4]};
        sbox_table[8*powers[8*n+:8]+:8] = x ^ constant;
      end
    end
  endfunction

  function [127:0] shift_rows(input [127:0] state);
    integer n;
    for (n = 0; n < 16; n = n + 1) shift_rows[127-8*n-:8] = state[127-8*(5*n%16)-:8];
  endfunction

  function [31:0] mix_column(input [31:0] column);
    reg [7:0] a, b, c, d;
    begin
      {a, b, c, d} = column;
      mix_column = {
        xtime(a ^ b) ^ b ^ c ^ d,
        xtime(b ^ c) ^ c ^ d ^ a,
        xtime(c ^ d) ^ d ^ a ^ b,
        xtime(d ^ a) ^ a ^ b ^ c
      };
    end
  endfunction

  localparam [2047:0] SBOX = sbox_table(8'h63);

  reg          busy;
  reg  [  7:0] rcon;
  reg  [127:0] previous_key;
  wire [127:0] substituted;
  wire [ 31:0] substituted_word;

  wire [ 31:0] w0 = previous_key[127:96] ^ substituted_word ^ {rcon, 24'h0};
  wire [ 31:0] w1 = previous_key[95:64] ^ w0;
  wire [ 31:0] w2 = previous_key[63:32] ^ w1;
  wire [ 31:0] w3 = previous_key[31:0] ^ w2;
  wire [127:0] round_key = start ? key : {w0, w1, w2, w3};

  wire [127:0] shifted = shift_rows(substituted);
  wire [127:0] mixed = {
    mix_column(shifted[127:96]),
    mix_column(shifted[95:64]),
    mix_column(shifted[63:32]),
    mix_column(shifted[31:0])
  };

  // Sixteen S-boxes serve the state, and four the key.
  wire [127:0] keyed = (start ? plaintext : mixed) ^ round_key;
  wire [159:0] addresses = {keyed, round_key[23:0], round_key[31:24]};
  wire [159:0] entries;
  assign {substituted, substituted_word} = entries;

  genvar i;
  generate
    for (i = 0; i < 20; i = i + 1) begin : g_sbox
      (* rom_style = "block" *) reg [7:0] rom[0:255];
      reg [7:0] entry;
      integer n;
      initial for (n = 0; n < 256; n = n + 1) rom[n] = SBOX[8*n+:8];
      always @(posedge clk) entry <= rom[addresses[8*i+:8]];
      assign entries[8*i+:8] = entry;
    end
  endgenerate

  wire last_round = busy && rcon == LAST_RCON;

  always @(posedge clk) begin
    previous_key <= round_key;
    rcon <= start ? 8'h01 : xtime(rcon);
    if (last_round) ciphertext <= shifted ^ {w0, w1, w2, w3};
    busy <= rst_n && (start || (busy && !last_round));
    done <= rst_n && last_round;
  end
endmodule
