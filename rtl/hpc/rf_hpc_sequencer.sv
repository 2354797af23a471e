// SPDX-License-Identifier: MIT
// The engine's program counter, with a stack of three return addresses.
module rf_hpc_sequencer (
    input logic clk_i,
    input logic clear_i,
    input logic step_i,

    input logic        jump_i,
    input logic        call_i,
    input logic        return_i,
    input logic [10:0] target_i,

    output logic [10:0] next_o
);

  logic [10:0] following_q;  // the address after the present instruction's
  logic [32:0] stack_q;
  logic [10:0] return_address;

  assign return_address = stack_q[10:0];

  always_comb begin
    next_o = following_q;
    if (jump_i || call_i) next_o = target_i;
    if (return_i) next_o = return_address;
    if (clear_i) next_o = '0;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || step_i) following_q <= next_o + 1'b1;

    if (clear_i) stack_q <= '0;
    else if (step_i && call_i) stack_q <= {stack_q[21:0], following_q};
    else if (step_i && return_i) stack_q <= stack_q >> 11;
  end

endmodule
