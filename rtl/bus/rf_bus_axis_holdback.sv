// SPDX-License-Identifier: MIT
// Holds each id's latest beat until it is known whether the packet ends with it. AXI4-Stream lets
// tlast come later on a beat of no bytes, but a core must see `last` on the final beat of data.
// The only empty beat that comes out is that of an empty packet.
module rf_bus_axis_holdback #(
    parameter int Width     = 32,
    parameter int CountBits = 3,
    parameter int Ids       = 1,
    parameter int IdBits    = 1
) (
    input logic clk_i,
    input logic clear_i,

    input  logic                 valid_i,
    output logic                 ready_o,
    input  logic [    Width-1:0] data_i,
    input  logic [CountBits-1:0] bytes_i,
    input  logic                 last_i,
    input  logic [   IdBits-1:0] id_i,     // less than Ids

    output logic                 valid_o,
    input  logic                 ready_i,
    output logic [    Width-1:0] data_o,
    output logic [CountBits-1:0] bytes_o,
    output logic                 last_o,
    output logic [   IdBits-1:0] id_o
);

  localparam int EntryBits = Width + CountBits;

  logic [Ids*EntryBits-1:0] entries_q;
  logic [Ids-1:0] held_q, ended_q;
  // It goes round one id a clock, as the slots of an interleaved core do.
  logic [IdBits-1:0] turn_q;

  logic is_empty, is_turn, pass, only_ends, is_dropped, has_room, stores;
  assign is_empty = bytes_i == '0;
  assign is_turn = id_i == turn_q;
  assign pass = valid_o && ready_i;
  assign is_dropped = is_empty && !last_i;
  assign only_ends = is_empty && last_i && held_q[id_i] && !ended_q[id_i];
  assign has_room = !held_q[id_i] || (pass && is_turn);
  assign stores = valid_i && has_room && !is_dropped;

  always_ff @(posedge clk_i) begin
    for (int id = 0; id < Ids; id++) begin
      if (!clear_i && stores && 32'(id_i) == id) begin
        entries_q[EntryBits*id+:EntryBits] <= {bytes_i, data_i};
        held_q[id] <= 1'b1;
        ended_q[id] <= last_i;
      end else if (clear_i || (pass && 32'(turn_q) == id)) begin
        entries_q[EntryBits*id+:EntryBits] <= '0;
        held_q[id] <= 1'b0;
        ended_q[id] <= 1'b0;
      end else if (valid_i && only_ends && 32'(id_i) == id) begin
        ended_q[id] <= 1'b1;
      end
    end

    if (clear_i) turn_q <= '0;
    else if (pass || !valid_o) turn_q <= 32'(turn_q) == Ids - 1 ? '0 : turn_q + 1'b1;
  end

  // An AND and an OR, because a part-select by turn_q would be synthesized as a shifter.
  function automatic logic [EntryBits-1:0] entry_of(input logic [Ids*EntryBits-1:0] entries,
                                                    input logic [IdBits-1:0] turn);
    entry_of = '0;
    for (int id = 0; id < Ids; id++) begin
      if (Ids == 1 || 32'(turn) == id) entry_of = entry_of | entries[EntryBits*id+:EntryBits];
    end
  endfunction

  assign ready_o = is_dropped || only_ends || has_room;
  assign valid_o = ended_q[turn_q] || (held_q[turn_q] && valid_i && is_turn && !is_empty);
  assign {bytes_o, data_o} = entry_of(entries_q, turn_q);
  assign last_o = ended_q[turn_q];
  assign id_o = turn_q;

endmodule
