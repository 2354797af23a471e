// The smallest design worth routing, whose cells can be counted by eye.
module counter #(
    parameter int Bits = 8
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    output logic [Bits-1:0] count_o,
    output logic [Bits-1:0] delayed_o
);

  always_ff @(posedge clk_i) begin
    count_o   <= rst_ni ? count_o + 1'b1 : '0;
    delayed_o <= count_o;
  end

endmodule
