// SPDX-License-Identifier: MIT
// Threefish-256 encryption with a start/done interface, as a core from elsewhere might have it.
// `start` takes all three inputs. `done` pulses 91 clocks later, and `result` then holds until the
// next start. The first byte of each value is its top byte.
module plain_threefish (
    input  logic         clk,
    input  logic         reset,
    input  logic         start,
    input  logic [255:0] key,
    input  logic [127:0] tweak,
    input  logic [255:0] block,
    output logic         done,
    output logic [255:0] result
);
  `include "rotations.svh"

  localparam logic [63:0] Parity = 64'h1BD11BDAA9FC1A22;

  function automatic logic [255:0] reversed(input logic [255:0] value);
    for (int i = 0; i < 32; i++) reversed[8*i+:8] = value[8*(31-i)+:8];
  endfunction

  function automatic logic [63:0] rotated(input logic [63:0] word, input logic [5:0] count);
    rotated = (word << count) | (word >> (6'd0 - count));
  endfunction

  logic [4:0][63:0] k;
  logic [2:0][63:0] t;
  logic [3:0][63:0] x, first_key;
  logic [1:0][63:0] first_tweak, sums, unused_padding;
  logic [1:0][5:0] counts;
  logic [6:0] round;
  logic busy, adds_subkey;

  assign first_key = reversed(key);
  assign {unused_padding, first_tweak} = reversed({tweak, 128'd0});
  assign sums = {x[2] + x[3], x[0] + x[1]};
  assign counts = rotations(round[2:0]);
  assign result = reversed(x);

  always_ff @(posedge clk) begin
    done <= 1'b0;
    if (reset) begin
      busy <= 1'b0;
    end else if (start) begin
      k <= {Parity ^ first_key[0] ^ first_key[1] ^ first_key[2] ^ first_key[3], first_key};
      t <= {first_tweak[0] ^ first_tweak[1], first_tweak};
      x <= reversed(block);
      round <= '0;
      {busy, adds_subkey} <= 2'b11;
    end else if (busy && adds_subkey) begin
      x <= {x[3] + k[3] + 64'(round[6:2]), x[2] + k[2] + t[1], x[1] + k[1] + t[0], x[0] + k[0]};
      k <= {k[0], k[4], k[3], k[2], k[1]};
      t <= {t[0], t[2], t[1]};
      adds_subkey <= 1'b0;
      if (round == 7'd72) {busy, done} <= 2'b01;
    end else if (busy) begin
      x <= {rotated(x[1], counts[0]) ^ sums[0], sums[1], rotated(x[3], counts[1]) ^ sums[1], sums[0]};
      round <= round + 7'd1;
      adds_subkey <= round[1:0] == 2'd3;
    end
  end
endmodule
