// SPDX-License-Identifier: MIT
// A loop's subkeys, made on the fly, Unroll / Stages on each fetch.
//
// A window slides along the prekeys, and returns to the saved start for each batch. Where one
// direction ends the other starts, so to turn round is to save the end as the new start.
module rf_serpent_live_keys #(
    parameter int Unroll         = 1,
    parameter int Stages         = 1,
    parameter bit BothDirections = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input logic         load_i,
    input logic [255:0] key_i,

    input logic       fetch_i,
    input logic       decrypt_i,
    input logic       turning_i,
    input logic [5:0] tick_i,

    // The last fetch, as each step would take it, and then as the subkey that finishes a block.
    output logic [128*(Unroll+1)-1:0] subkeys_o
);

  localparam int PerFetch = Unroll / Stages;
  localparam int LastTick = 32 / PerFetch;

  logic [255:0] start_q, window_q;
  logic rewind_q, save_q;
  logic [2:0] fetched_q;  // the number of the first subkey fetched, modulo 8

  // A key is the window one subkey before the start, so its first move is a short one.
  logic short_move;
  assign short_move = PerFetch > 1 && tick_i == '0;

  genvar j;
  generate
    for (j = 0; j < PerFetch; j++) begin : g_slide
      logic [255:0] from, to;
      logic [5:0] reached;

      if (j == 0) begin : g_first
        assign from = window_q;
      end else begin : g_later
        assign from = g_slide[j-1].to;
      end

      assign reached = short_move ? '0 : 6'(tick_i * PerFetch) - 6'(PerFetch - 1 - j);

      rf_serpent_prekeys u_prekeys (
          .backward_i(decrypt_i),
          .subkey_i  (decrypt_i ? 6'd33 - reached : reached),
          .window_i  (from),
          .window_o  (to)
      );
    end
  endgenerate

  genvar s;
  generate
    for (s = 0; s <= Unroll; s++) begin : g_subkey
      localparam int Stride = (s == Unroll) ? 8 : Unroll;
      localparam int Offset = s % Unroll;
      localparam logic [2:0] Varying = 3'(8 - Stride);
      localparam logic [7:0] Forward = rf_serpent_pkg::every_nth_box(3 - Offset, Stride);
      localparam logic [7:0] Backward = rf_serpent_pkg::every_nth_box(3 + Offset, Stride);

      logic [2:0] number;
      assign number = (fetched_q & Varying) | 3'(Offset);

      rf_serpent_sboxes #(
          .Boxes({8'b0, BothDirections ? Forward | Backward : Forward})
      ) u_sboxes (
          .box_i  ({1'b0, rf_serpent_pkg::key_box(decrypt_i ? -number : number)}),
          .words_i(g_slide[s%PerFetch].from[255:128]),
          .words_o(subkeys_o[128*s+:128])
      );
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      rewind_q  <= 1'b0;
      save_q    <= 1'b0;
      fetched_q <= '0;
    end else if (load_i) begin
      rewind_q <= 1'b1;
    end else if (fetch_i) begin
      rewind_q  <= tick_i == 6'(LastTick) && !turning_i;
      save_q    <= tick_i == '0;
      fetched_q <= 3'(tick_i * PerFetch);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) start_q <= '0;
    else if (save_q || load_i) start_q <= save_q ? window_q : key_i;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) window_q <= '0;
    else if (fetch_i && !(turning_i && tick_i == '0)) begin
      window_q <= rewind_q ? start_q : short_move ? g_slide[0].to : g_slide[PerFetch-1].to;
    end
  end

endmodule
