// A beat that is offered and not taken is offered again, unchanged, unless the core is cleared.
module rf_stall_monitor #(
    parameter int Bits = 8
) (
    input logic clk_i,
    input logic clear_i,

    input logic            valid_i,
    input logic            ready_i,
    input logic [Bits-1:0] beat_i,

    output logic            was_stalled_o,
    output logic [Bits-1:0] beat_before_o,
    output logic            holds_o
);

  logic stalled_q;
  logic [Bits-1:0] beat_q;

  always_ff @(posedge clk_i) begin
    stalled_q <= !clear_i && valid_i && !ready_i;
    beat_q    <= beat_i;
  end

  assign was_stalled_o = stalled_q;
  assign beat_before_o = beat_q;
  assign holds_o = !stalled_q || (valid_i && beat_i == beat_q);

endmodule
