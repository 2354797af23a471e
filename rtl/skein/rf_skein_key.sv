// SPDX-License-Identifier: MIT
// Where a Skein core's messages start: the chaining value after the key and the configuration.
// Without a key that is a constant.
module rf_skein_key #(
    parameter int                   StateBits    = 256,
    parameter bit                   Mac          = 1'b0,
    parameter logic [StateBits-1:0] UnkeyedChain = '0
) (
    input logic clk_i,
    input logic clear_i,

    input logic                 forget_i,
    input logic                 store_i,
    input logic                 refused_i,
    input logic [StateBits-1:0] chain_i,

    output logic                 keyed_o,
    output logic                 refused_o,
    output logic [StateBits-1:0] chain_o
);

  if (Mac) begin : g_mac
    logic keyed_q, refused_q;
    logic [StateBits-1:0] chain_q;

    always_ff @(posedge clk_i) begin
      if (clear_i || forget_i) begin
        keyed_q   <= 1'b0;
        refused_q <= 1'b0;
        chain_q   <= '0;
      end else if (store_i) begin
        keyed_q   <= 1'b1;
        refused_q <= refused_i;
        chain_q   <= chain_i;
      end
    end

    assign keyed_o   = keyed_q;
    assign refused_o = refused_q;
    assign chain_o   = chain_q;
  end else begin : g_unkeyed
    logic unused_inputs;
    assign unused_inputs = ^{clk_i, clear_i, forget_i, store_i, refused_i, chain_i};
    assign keyed_o = 1'b1;
    assign refused_o = 1'b0;
    assign chain_o = UnkeyedChain;
  end

endmodule
