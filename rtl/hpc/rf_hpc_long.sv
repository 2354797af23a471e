// SPDX-License-Identifier: MIT
// A quarter of a round of HPC-Long on 512 bits, or of its inverse, with no state.
//
// A round starts with a pair of look-ups by x0, and ends with a single one by x1. Segment 0 follows
// whichever comes first in its direction, and segment 3 the other, by segment 2's index_o.
module rf_hpc_long #(
    parameter int Segment = 0
) (
    input  logic         decrypt_i,
    input  logic [  2:0] lap_i,
    input  logic [511:0] spice_i,     // rotated down by lap_i words
    input  logic [ 63:0] u_i,
    input  logic [ 63:0] v_i,
    input  logic [ 63:0] constant_i,
    input  logic [511:0] state_i,
    output logic [511:0] state_o,
    output logic [  7:0] index_o
);

  localparam logic [63:0] Pi = rf_hpc_pkg::pi_plus(10'd512);

  logic [319:0] ahead, behind;

  assign ahead  = rf_hpc_pkg::round_spice(spice_i, lap_i[1:0], 3'd0);
  assign behind = rf_hpc_pkg::round_spice(spice_i, lap_i[1:0], 3'd7);

  function automatic logic [511:0] forward(input logic [511:0] state, input logic [2:0] r,
                                           input logic [319:0] spice, input logic [63:0] u,
                                           input logic [63:0] v, input logic [63:0] constant);
    logic [63:0] x0, x1, x2, x3, x4, x5, x6, y, z;
    logic [63:0] s0, s1, s2, s4, s7;
    {y, x6, x5, x4, x3, x2, x1, x0} = state;
    {s7, s4, s2, s1, s0} = spice;
    z = u ^ v;
    case (Segment)
      0: begin
        x0 = (x0 ^ (v << 8)) - (z << 12);
        y  = (y + z) ^ x0;
        x1 = (x1 + u + (z >> 5) + y) ^ (y << 13) ^ s1;
        x0 = x0 - (y >> 11) + s0 + (x1 << 9 << r);
        x1 = x1 + ((x0 >> 3) ^ Pi);
        x0 = (x0 ^ (x1 >> 4)) + s2;
        x1 = ((x1 + s4) ^ (s4 >> 3)) - (s4 << 5);
        x0 = x0 ^ x1;
      end
      1: begin
        x6 = (x6 + x0) ^ (x3 << 11);
        x1 = x1 + (x6 >> 13);
        x6 = x6 + (x5 << 7);
        x4 = x4 ^ x6;

        x5 = (x5 ^ x1) + (x4 << 15);
        x0 = x0 - (x5 >> 7);
        x5 = x5 ^ (x3 >> 9);
        x2 = x2 ^ x5;

        x4 = (x4 - x2) ^ (x1 >> 10);
        x0 = x0 ^ (x4 << 3);
        x4 = x4 - (x2 << 6);
        x3 = x3 + x4;

        x3 = (x3 ^ x2) - (x0 >> 7);
        x2 = x2 ^ (x3 << 15);
        x3 = x3 ^ (x1 << 5);
        x1 = x1 + x3;
      end
      2: begin
        x2 = (x2 ^ x1) + (x0 << 13);
        x1 = x1 - (x2 >> 5);
        x2 = x2 - (x1 >> 8);
        x0 = x0 ^ x2;

        x1 = (x1 ^ constant) + (x0 << 19);
        x0 = x0 - (x1 >> 27);
        x1 = x1 ^ s7;
        y  = y - x1;
        x0 = x0 + (x1 & (x1 >> 5));
        x1 = x1 ^ (x0 >> x0[4:0]);
      end
      default: x0 = x0 ^ u;
    endcase
    forward = {y, x6, x5, x4, x3, x2, x1, x0};
  endfunction

  function automatic logic [511:0] backward(input logic [511:0] state, input logic [2:0] r,
                                            input logic [319:0] spice, input logic [63:0] u,
                                            input logic [63:0] v, input logic [63:0] constant);
    logic [63:0] x0, x1, x2, x3, x4, x5, x6, y, z;
    logic [63:0] s0, s1, s2, s4, s7;
    {y, x6, x5, x4, x3, x2, x1, x0} = state;
    {s7, s4, s2, s1, s0} = spice;
    z = u ^ v;
    case (Segment)
      0: begin
        x0 = x0 ^ u;
        x1 = x1 ^ (x0 >> x0[4:0]);
        x0 = x0 - (x1 & (x1 >> 5));
        y  = y + x1;
        x1 = x1 ^ s7;
        x0 = x0 + (x1 >> 27);
        x1 = (x1 - (x0 << 19)) ^ constant;
      end
      1: begin
        x0 = x0 ^ x2;
        x2 = x2 + (x1 >> 8);
        x1 = x1 + (x2 >> 5);
        x2 = (x2 - (x0 << 13)) ^ x1;

        x1 = x1 - x3;
        x3 = x3 ^ (x1 << 5);
        x2 = x2 ^ (x3 << 15);
        x3 = (x3 + (x0 >> 7)) ^ x2;

        x3 = x3 - x4;
        x4 = x4 + (x2 << 6);
        x0 = x0 ^ (x4 << 3);
        x4 = (x4 ^ (x1 >> 10)) + x2;

        x2 = x2 ^ x5;
        x5 = x5 ^ (x3 >> 9);
        x0 = x0 + (x5 >> 7);
        x5 = (x5 - (x4 << 15)) ^ x1;
      end
      2: begin
        x4 = x4 ^ x6;
        x6 = x6 - (x5 << 7);
        x1 = x1 - (x6 >> 13);
        x6 = (x6 ^ (x3 << 11)) - x0;

        x0 = x0 ^ x1;
        x1 = ((x1 + (s4 << 5)) ^ (s4 >> 3)) - s4;
        x0 = (x0 - s2) ^ (x1 >> 4);
        x1 = x1 - ((x0 >> 3) ^ Pi);
        x0 = x0 + (y >> 11) - s0 - (x1 << 9 << r);
      end
      default: begin
        x1 = (x1 ^ (y << 13) ^ s1) - u - (z >> 5) - y;
        y  = (y ^ x0) - z;
        x0 = (x0 + (z << 12)) ^ (v << 8);
      end
    endcase
    backward = {y, x6, x5, x4, x3, x2, x1, x0};
  endfunction

  logic [511:0] encrypted, decrypted;

  assign encrypted = forward(state_i, lap_i, ahead, u_i, v_i, constant_i);
  assign decrypted = backward(state_i, ~lap_i, behind, u_i, v_i, constant_i);
  assign state_o = decrypt_i ? decrypted : encrypted;
  assign index_o = decrypt_i ? decrypted[7:0] : encrypted[71:64];

endmodule
