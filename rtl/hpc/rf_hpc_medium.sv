// SPDX-License-Identifier: MIT
// A quarter of a round of HPC-Medium on 128 bits, or of its inverse, with no state.
//
// Either way, segment 0 follows a look-up by the low byte of x, and segment 2 follows a pair of
// look-ups by segment 1's index_o. So that the inverse fits, its segment 0 first finishes the round
// before.
module rf_hpc_medium #(
    parameter int Segment = 0
) (
    input  logic         decrypt_i,
    input  logic [  2:0] lap_i,
    input  logic [511:0] spice_i,     // rotated down by lap_i words
    input  logic [ 63:0] u_i,
    input  logic [ 63:0] v_i,
    input  logic [ 63:0] constant_i,
    input  logic [127:0] state_i,
    output logic [127:0] state_o,
    output logic [  7:0] index_o
);

  localparam logic [63:0] Pi = rf_hpc_pkg::pi_plus(10'd128);

  logic [319:0] ahead, behind;

  assign ahead  = rf_hpc_pkg::round_spice(spice_i, lap_i[1:0], 3'd0);
  assign behind = rf_hpc_pkg::round_spice(spice_i, lap_i[1:0], 3'd7);

  function automatic logic [127:0] forward(input logic [127:0] state, input logic [2:0] r,
                                           input logic [319:0] spice, input logic [63:0] u,
                                           input logic [63:0] v, input logic [63:0] constant);
    logic [63:0] x, y, z;
    logic [63:0] s0, s1, s2, s4, s7;
    {y, x} = state;
    {s7, s4, s2, s1, s0} = spice;
    z = u ^ v;
    case (Segment)
      0: begin
        x = x ^ (u << 8);
        y = (y + u) ^ x;
        x = ((x - (y >> 11)) ^ (y << 2)) - s4;
        x = x + ((x << 32) ^ Pi);
      end
      1: begin
        x = x ^ (x >> 17) ^ (x >> 34) ^ (x >> 51);
        x = ((x ^ s0) + (s0 << 5)) ^ (s0 >> 4);
        y = y + (s0 >> 4);
        x = x + (x << 22 << x[4:0]);
      end
      2: begin
        x = (x ^ (x >> 23)) - s7;
        x = ((x ^ (v << 8)) - (z << 12)) ^ {z[63:8], 8'b0};
        y = (y ^ u) + (z >> 5) + x;
      end
      default: begin
        x = ((x + (y << 3)) ^ s2) + constant;
        x = ((x + (x << 22)) ^ (y >> 4)) + s1;
        x = x ^ (x >> 33 >> r);
      end
    endcase
    forward = {y, x};
  endfunction

  function automatic logic [127:0] backward(input logic [127:0] state, input logic [2:0] r,
                                            input logic [319:0] spice, input logic [63:0] u,
                                            input logic [63:0] v, input logic [63:0] constant);
    logic [63:0] x, y, z, t;
    logic [63:0] s0, s1, s2, s4, s7;
    {y, x} = state;
    {s7, s4, s2, s1, s0} = spice;
    z = u ^ v;
    case (Segment)
      0: begin
        if (r != 3'd7) {y, x} = rf_hpc_pkg::undo_first_look_up(state, u);
        x = x ^ (x >> 33 >> r);
        x = (x - s1) ^ (y >> 4);
      end
      1: begin
        x = x - (x << 22) + (x << 44);
        x = ((x - constant) ^ s2) - (y << 3);
      end
      2: begin
        y = (y - x - (z >> 5)) ^ u;
        x = ((x ^ {z[63:8], 8'b0}) + (z << 12)) ^ (v << 8);
        x = x + s7;
        x = x ^ (x >> 23) ^ (x >> 46);
      end
      default: begin
        t = x << 22 << x[4:0];
        x = x - t + (x << 44 << {x[4:0], 1'b0});
        y = y - (s0 >> 4);
        x = ((x ^ (s0 >> 4)) - (s0 << 5)) ^ s0;
        x = x ^ (x >> 17);
        t = x - Pi;
        x = x - ((t << 32) ^ Pi);
        x = ((x + s4) ^ (y << 2)) + (y >> 11);
      end
    endcase
    backward = {y, x};
  endfunction

  logic [127:0] encrypted, decrypted;

  assign encrypted = forward(state_i, lap_i, ahead, u_i, v_i, constant_i);
  assign decrypted = backward(state_i, ~lap_i, behind, u_i, v_i, constant_i);
  assign state_o = decrypt_i ? decrypted : encrypted;

  // Only the low byte of segment 2's first step is needed early. The rest overlaps the look-ups.
  assign index_o = decrypt_i ? decrypted[7:0] : (encrypted[7:0] ^ encrypted[30:23]) - ahead[256+:8];

endmodule
