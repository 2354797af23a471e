// SPDX-License-Identifier: MIT
// Slides the window of prekeys by one subkey's four words, with no state. Forward, it gains the
// words of subkey_i. Backward, it loses them.
module rf_serpent_prekeys (
    input  logic         backward_i,
    input  logic [  5:0] subkey_i,
    input  logic [255:0] window_i,
    output logic [255:0] window_o
);

  function automatic logic [255:0] forward(input logic [255:0] window, input logic [5:0] subkey);
    forward = window;
    for (int j = 0; j < 4; j++) forward = rf_serpent_pkg::next_window(forward, {subkey, j[1:0]});
  endfunction

  function automatic logic [255:0] backward(input logic [255:0] window, input logic [5:0] subkey);
    backward = window;
    for (int j = 0; j < 4; j++) begin
      backward = rf_serpent_pkg::previous_window(backward, {subkey, ~j[1:0]});
    end
  endfunction

  assign window_o = backward_i ? backward(window_i, subkey_i) : forward(window_i, subkey_i);

endmodule
