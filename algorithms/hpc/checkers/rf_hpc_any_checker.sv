// The output channel of rf_hpc_any, whatever its program.
module rf_hpc_any_checker #(
    parameter int BufferBits     = 4096,
    parameter int BothDirections = 0,
    parameter int Revision       = 1999
) (
    input  logic clk_i,
    output logic stall_o,
    output logic secrecy_o,
    output logic invariant_o,
    output logic cover_o
);

  localparam int KeyBits = 64, InBits = 64, OutBits = 64;

  `include "rf_core_ports.svh"

  logic in_decrypt_i;
  logic [6:0] key_bits_i, in_bits_i;

  rf_hpc_any #(
      .BufferBits    (BufferBits),
      .BothDirections(BothDirections),
      .Revision      (Revision)
  ) dut (
      .*
  );

  assign out_tag = '0;

  if (1) begin : \dut.core0 
    (* hierconn *) logic wiping_q, second_q;
    assign invariant_o = !out_valid_o || (!wiping_q && !second_q);
  end

endmodule
