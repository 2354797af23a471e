// SPDX-License-Identifier: MIT
// The folded core's key schedule. It takes a key in beats, pads it, and hands out the 132 prekeys
// in beats of the same width. The latest 16 words live in RAM, which is zeroed afterwards.
//
// A beat takes five ticks: four to read its taps, and one to write it. Because of the rotation by
// 11, each beat also needs the top bits of the sum before it, so a word starts with a lead-in sum.
module rf_serpent_folded_keys #(
    parameter int Width = 8
) (
    input logic clk_i,
    input logic clear_i,

    output logic                     takes_key_o,
    input  logic                     load_i,
    input  logic [        Width-1:0] key_data_i,
    input  logic                     key_last_i,
    input  logic [$clog2(Width/8):0] key_bytes_i,
    output logic                     is_full_o,    // it has had 32 bytes

    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] prekey_o
);

  localparam int Beats = 32 / Width;  // in a word
  localparam int BeatBits = $clog2(Beats);
  localparam int PlaceBits = 8 + BeatBits;
  localparam int AddressBits = 4 + BeatBits;
  localparam int CountBits = $clog2(Width / 8) + 1;
  localparam int CarryBits = 11 % Width;

  // Word numbers run on through a wipe of 16 words, the key at -8 to -1, and the prekeys.
  localparam logic [PlaceBits-1:0] FirstPlace = PlaceBits'(-24 * Beats);
  localparam logic [2:0] WriteTick = 3'd4;

  typedef enum logic [1:0] {
    Wiping,
    Loading,
    Padding,
    Expanding
  } phase_e;

  phase_e phase_q;
  logic [PlaceBits-1:0] place_q;  // the word and beat that are written next
  logic [2:0] tick_q;
  logic lead_in_q, mark_due_q;
  logic [Width-1:0] words_q[16*Beats];
  logic [Width-1:0] read_q, sum_q, sum, padded, written;
  logic [CarryBits-1:0] carry_q;

  logic [7:0] word;
  logic [3:0] tap_word;
  logic [1:0] tap_beat;
  logic [31:0] constant;
  logic [AddressBits-1:0] read_address;
  logic key_is_full, ends_word, summed, write, finished;

  rf_serpent_pad #(
      .Bytes(Width / 8)
  ) u_pad (
      .count_i(key_last_i ? key_bytes_i : CountBits'(Width / 8)),
      .data_i (key_data_i),
      .data_o (padded)
  );

  assign word = place_q[PlaceBits-1-:8];
  assign key_is_full = !word[7];
  assign is_full_o = key_is_full;
  assign ends_word = (place_q & PlaceBits'(Beats - 1)) == PlaceBits'(Beats - 1);

  assign tap_word = word[3:0] - (tick_q[1] ? (tick_q[0] ? 4'd1 : 4'd3) : (tick_q[0] ? 4'd5 : 4'd8));
  assign tap_beat = (place_q[1:0] - 2'(11 / Width) - {1'b0, lead_in_q}) & 2'(Beats - 1);
  assign read_address = (AddressBits'(tap_word) << BeatBits) | AddressBits'(tap_beat);
  assign constant = rf_serpent_pkg::prekey_constant(word);

  assign sum = sum_q ^ read_q;
  assign summed = tick_q[2];
  assign prekey_o = {sum[Width-CarryBits-1:0], carry_q};
  assign valid_o = summed && !lead_in_q;
  assign takes_key_o = phase_q == Loading;

  always_comb begin
    case (phase_q)
      Wiping:  {write, written} = {1'b1, Width'(0)};
      Loading: {write, written} = {load_i && !key_is_full, padded};
      Padding: {write, written} = {!key_is_full, Width'(mark_due_q)};
      default: {write, written} = {valid_o && ready_i, prekey_o};
    endcase
  end

  // Word 132 is the first with both of these bits.
  assign finished = phase_q == Expanding && word[7] && word[2];

  always_ff @(posedge clk_i) begin
    if (clear_i || finished) begin
      phase_q <= Wiping;
      place_q <= FirstPlace;
    end else begin
      if (write) place_q <= place_q + 1'b1;
      if (phase_q == Wiping && word[4:0] == 5'(-9) && ends_word) phase_q <= Loading;
      if (load_i && key_last_i) phase_q <= Padding;
      if (phase_q == Padding && key_is_full) phase_q <= Expanding;
    end
  end

  // A last beat that is full leaves no room for the padding's 1 bit.
  always_ff @(posedge clk_i) begin
    mark_due_q <= !clear_i && load_i && key_bytes_i[CountBits-1];
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || finished || phase_q != Expanding) begin
      tick_q    <= '0;
      lead_in_q <= 1'b1;
      sum_q     <= '0;
      carry_q   <= '0;
    end else if (tick_q != WriteTick) begin
      tick_q <= tick_q + 1'b1;
      sum_q  <= (tick_q == '0) ? constant[Width*tap_beat+:Width] : sum;
    end else if (lead_in_q || ready_i) begin
      tick_q    <= '0;
      lead_in_q <= !lead_in_q && ends_word;
      carry_q   <= sum[Width-1-:CarryBits];
    end
  end

  // Reading goes on while the schedule is idle, which flushes the RAM's output register.
  always_ff @(posedge clk_i) begin
    if (write) words_q[place_q[AddressBits-1:0]] <= written;
    else if (!summed) read_q <= words_q[read_address];
  end

endmodule
