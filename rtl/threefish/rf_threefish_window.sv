// SPDX-License-Identifier: MIT
// Slides a window along the extended key or tweak (Skein 1.3, section 3.3.2), with no state.
//
// The extended sequence has Words + 1 words whose xor is a constant, so any Words consecutive ones
// determine the other. Only those are ever stored. Offsets count words, and may be negative.
module rf_threefish_window #(
    parameter int          Words          = 4,
    parameter logic [63:0] Parity         = 64'b0,
    parameter int          ForwardOffset  = 1,
    parameter int          BackwardOffset = -1
) (
    input  logic                backward_i,
    input  logic [64*Words-1:0] window_i,
    output logic [64*Words-1:0] window_o
);

  localparam int Period = Words + 1;

  function automatic logic [63:0] missing_word(input logic [64*Words-1:0] window);
    missing_word = Parity;
    for (int i = 0; i < Words; i++) missing_word = missing_word ^ window[64*i+:64];
  endfunction

  // Offsets that are whole periods leave the missing word unread.
  /* verilator lint_off UNUSEDSIGNAL */
  logic [64*Period-1:0] extended;
  /* verilator lint_on UNUSEDSIGNAL */

  assign extended = {missing_word(window_i), window_i};

  genvar i;
  generate
    for (i = 0; i < Words; i++) begin : g_word
      localparam int Forward = (ForwardOffset % Period + Period + i) % Period;
      localparam int Backward = (BackwardOffset % Period + Period + i) % Period;
      assign window_o[64*i+:64] = backward_i ? extended[64*Backward+:64] : extended[64*Forward+:64];
    end
  endgenerate

endmodule
