// SPDX-License-Identifier: MIT
// Keeps the results of a core that cannot be stalled. One that is taken at once costs no clock.
// Whoever fills it must know that there is room.
`default_nettype wire
module rf_adapter_queue #(
    parameter int Bits    = 8,
    parameter int Entries = 2
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            valid_i,
    input  logic [Bits-1:0] data_i,
    output logic            valid_o,
    input  logic            ready_i,
    output logic [Bits-1:0] data_o
);
  localparam int IndexBits = Entries > 1 ? $clog2(Entries) : 1;
  localparam int CountBits = $clog2(Entries + 1);

  logic [Bits-1:0] entries_q[0:Entries-1];
  logic [IndexBits-1:0] head_q, tail_q;
  logic [CountBits-1:0] count_q;
  logic is_empty, pushes, pops;

  function automatic logic [IndexBits-1:0] after(input logic [IndexBits-1:0] index);
    after = Entries == 1 || index == IndexBits'(Entries - 1) ? '0 : index + 1'b1;
  endfunction

  assign is_empty = count_q == '0;
  assign pushes = valid_i && !(is_empty && ready_i);
  assign pops = !is_empty && ready_i;
  assign valid_o = valid_i || !is_empty;
  assign data_o = is_empty ? data_i : entries_q[head_q];

  always_ff @(posedge clk_i) begin
    if (pushes) entries_q[tail_q] <= data_i;
    if (pushes) tail_q <= after(tail_q);
    if (pops) head_q <= after(head_q);
    count_q <= count_q + CountBits'(pushes) - CountBits'(pops);
    if (!rst_ni) {head_q, tail_q, count_q} <= '0;
  end
endmodule
