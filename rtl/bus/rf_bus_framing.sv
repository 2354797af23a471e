// SPDX-License-Identifier: MIT
// Knows how far the words that were written have got in a key, block or message, and so which may
// come next. It keeps from the core whatever would put it out of step, or be answered only with an
// error. The parameters are those of rf_bus_registers.
module rf_bus_framing #(
    parameter bit Keyed      = 1'b1,
    parameter bit FixedKey   = 1'b1,
    parameter int KeyWords   = 8,     // the most; 0 for no limit
    parameter int LeadWords  = 0,     // of a tweak that comes before each block
    parameter int BlockWords = 8,     // 0 where the writer marks the end
    parameter int Ids        = 1,
    parameter int IdBits     = 1
) (
    input logic clk_i,
    input logic clear_i,

    // A word that is being written.
    input  logic              is_key_i,
    input  logic              marked_last_i,
    input  logic [       5:0] last_bits_i,
    input  logic [IdBits-1:0] id_i,
    output logic              allowed_o,
    output logic              last_o,
    output logic [       5:0] bits_o,
    input  logic              push_i,

    output logic keyed_o,
    output logic data_open_o
);

  localparam int DataWords = LeadWords + BlockWords;
  localparam int MostWords = KeyWords > DataWords ? KeyWords : DataWords + 1;
  localparam int CountBits = MostWords > 1 ? $clog2(MostWords) : 1;

  logic [CountBits-1:0] words_q;
  logic [      Ids-1:0] data_open_q;  // by id; a leading tweak alone does not count
  logic key_open_q, keyed_q;

  logic at_key_end, at_block_end, in_lead, is_short, is_empty, is_counted;
  assign at_key_end = KeyWords != 0 && words_q == CountBits'(KeyWords - 1);
  assign at_block_end = BlockWords != 0 && words_q == CountBits'(DataWords - 1);
  assign in_lead = BlockWords == 0 && LeadWords != 0 && words_q != CountBits'(LeadWords);
  assign is_short = marked_last_i && !(is_key_i && FixedKey);
  assign is_empty = is_short && last_bits_i == '0;
  assign is_counted = is_key_i ? KeyWords != 0 : BlockWords != 0 || in_lead;

  // An empty last word may only stand alone, as a core's empty beat must.
  logic key_may_end, key_allowed, data_may_end, data_allowed;
  assign key_may_end = FixedKey ? at_key_end : !(is_empty && (key_open_q || KeyWords != 0));
  assign key_allowed = Keyed && !data_open_o && (marked_last_i ? key_may_end : !at_key_end);
  assign data_may_end = BlockWords == 0 && !in_lead && !(is_empty && data_open_q[id_i]);
  assign data_allowed = (keyed_q || !Keyed) && (!marked_last_i || data_may_end);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      words_q     <= '0;
      data_open_q <= '0;
      key_open_q  <= 1'b0;
      keyed_q     <= 1'b0;
    end else if (push_i) begin
      if (last_o) words_q <= '0;
      else if (is_counted) words_q <= words_q + 1'b1;

      if (is_key_i) begin
        key_open_q <= !last_o;
        keyed_q    <= last_o;
      end else if (!in_lead) begin
        data_open_q[id_i] <= !last_o;
      end
    end
  end

  assign allowed_o = is_key_i ? key_allowed : data_allowed;
  assign last_o = marked_last_i || (!is_key_i && at_block_end);
  assign bits_o = is_short ? last_bits_i : 6'd32;
  assign keyed_o = keyed_q;
  assign data_open_o = data_open_q != '0 || (BlockWords == 0 && !key_open_q && words_q != '0);

endmodule
