// SPDX-License-Identifier: MIT
// Connects a core with hundreds of ports to two pins, so that it can be placed and routed.
//
// Every input of the core comes straight from a flip-flop of a shift register, and every output
// reaches a flip-flop through one LUT, so all the core's paths are timed from register to register.
module rf_harness #(
    parameter int DriveBits   = 2,
    parameter int ObserveBits = 1
) (
    input  logic                   clk_i,
    input  logic                   serial_i,
    output logic                   serial_o,
    output logic [  DriveBits-1:0] drive_o,
    input  logic [ObserveBits-1:0] observe_i
);

  // A four-input LUT folds three outputs into the signature.
  localparam int SignatureBits = (ObserveBits + 2) / 3;

  logic [DriveBits-1:0] drive_q;
  logic [SignatureBits-1:0] signature_q;
  logic [3*SignatureBits-1:0] observed;
  logic [SignatureBits-1:0] folded;

  assign observed = (3 * SignatureBits)'(observe_i);

  genvar i;
  generate
    for (i = 0; i < SignatureBits; i++) begin : g_fold
      assign folded[i] = ^observed[3*i+:3];
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    drive_q     <= DriveBits'({drive_q, serial_i});
    signature_q <= (signature_q << 1) ^ folded;
  end

  assign drive_o  = drive_q;
  assign serial_o = signature_q[SignatureBits-1];

endmodule
