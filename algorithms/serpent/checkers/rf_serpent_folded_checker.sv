// The control of rf_serpent_folded, with either source of subkeys.
module rf_serpent_folded_checker #(
    parameter int Width          = 8,
    parameter int BothDirections = 0,
    parameter int StoredKeys     = 0
) (
    input logic clk_i,
    `include "rf_control_outputs.svh"
);

  localparam int KeyBits = Width, InBits = Width, OutBits = Width;
  localparam int ResultBeats = 128 / Width;
  localparam int WordBeats = 32 / Width;
  localparam int PassShifts = 128 / Width;

  // A window of live subkeys takes five clocks a subkey, and may start from the far end.
  localparam int SlideClocks = (StoredKeys != 0) ? 0 : 5;
  localparam int LongestSlide = 33 * SlideClocks;
  localparam int PassClocks = SlideClocks + 1 + PassShifts;
  localparam int CipherClocks = LongestSlide + 1 + PassShifts + 32 * PassClocks;
  localparam int Bound = CipherClocks + 4;

  `include "rf_core_ports.svh"
  `include "rf_beat_lengths.svh"
  `include "rf_owed_beats.svh"

  logic in_decrypt_i;

  rf_serpent_folded #(
      .Width         (Width),
      .BothDirections(BothDirections),
      .StoredKeys    (StoredKeys)
  ) dut (
      .*
  );

  logic [7:0] taken_q;

  assign input_ends = accept && taken_q == 8'(ResultBeats - 1);

  always_ff @(posedge clk_i) begin
    if (clear || input_ends) taken_q <= '0;
    else if (accept) taken_q <= taken_q + 1'b1;
  end

  // The key's beats so far, up to the most that it may have; 0 once its last has passed.
  localparam int MostKeyBeats = 256 / Width;

  logic [7:0] key_beats_q;
  logic key_illegal_q, block_illegal_q, key_is_full, beat_is_illegal;

  assign key_is_full = key_beats_q == 8'(MostKeyBeats);
  assign beat_is_illegal =
      !(key_last_i ? key_fits_last : key_fits_any) || key_is_full ||
      (key_last_i && key_bits_i == '0);
  assign is_illegal = key_illegal_q || block_illegal_q;

  always_ff @(posedge clk_i) begin
    if (clear) begin
      {key_beats_q, key_illegal_q, block_illegal_q} <= '0;
    end else if (key_valid_i && key_ready_o) begin
      key_beats_q   <= key_last_i ? '0 : key_beats_q + 8'(!key_is_full);
      key_illegal_q <= beat_is_illegal || (key_beats_q != '0 && key_illegal_q);
    end else if (accept && taken_q == '0) begin
      block_illegal_q <= in_decrypt_i && BothDirections == 0;
    end
  end

  logic wiping, keyless, expanding, keyed, between, passing, filling, draining;
  logic decrypts, transforms, bad_key, bad_block;
  logic [7:0] shifts, subkey;

  if (1) begin : \dut.core0 
    (* hierconn *) logic [1:0] mode_q, phase_q;
    (* hierconn *) logic [$clog2(PassShifts)+1:0] shifts_q;
    (* hierconn *) logic [5:0] subkey_q;
    (* hierconn *) logic decrypt_q, linear_q, bad_key_q, bad_block_q;

    assign {keyed, expanding, keyless, wiping} = 4'b1 << mode_q;
    assign {draining, filling, passing, between} = 4'b1 << phase_q;
    assign {shifts, subkey} = {8'(shifts_q), 8'(subkey_q)};
    assign {decrypts, transforms, bad_key, bad_block} = {decrypt_q, linear_q, bad_key_q, bad_block_q};
  end

  logic [7:0] beats;  // that have passed while filling or draining
  logic idle, is_full, counters_are_sound, mode_is_sound, keys_are_sound;

  assign beats = (shifts + 8'd3) >> 2;
  assign idle = filling && shifts == '0;
  assign is_full = between || passing || (filling && beats == 8'(ResultBeats));

  assign counters_are_sound = subkey <= 8'd32 && (!between || shifts == '0) &&
      (!passing || shifts < 8'(PassShifts)) &&
      (expanding || between || passing || subkey == (decrypts ? 8'd32 : 8'd0));
  assign mode_is_sound = (keyed || !draining) && (!keyless || idle) &&
      (!wiping || !filling || idle) && (!transforms || between) &&
      (!decrypts || (BothDirections != 0 && keyed && !idle && !draining));

  logic key_count_agrees, verdicts_agree;

  assign verdicts_agree = bad_key == key_illegal_q && (keyed || expanding || !bad_key) &&
      (idle || !keyed || bad_block == block_illegal_q) && key_count_agrees;

  logic [15:0] slide_clocks_left, later_passes;

  assign beats_left = !keyed ? '0 : draining ? 8'(ResultBeats) - beats :
      is_full ? 8'(ResultBeats) : '0;
  assign later_passes = 16'(8'(decrypts ? subkey : 8'd32 - subkey) * PassClocks);

  always_comb begin
    if (between) clocks_left = slide_clocks_left + 16'(1 + PassShifts) + later_passes;
    else if (passing) clocks_left = 16'(PassShifts) - 16'(shifts) + later_passes;
    else clocks_left = 16'd4 - 16'(shifts[1:0]) + (filling ? 16'(CipherClocks) : '0);
  end

  // The schedule must have handed out its last prekey when the core starts to take blocks.
  if (StoredKeys != 0) begin : \dut.core0.g_stored.u_keys 
    (* hierconn *) logic [1:0] phase_q;
    (* hierconn *) logic [7+$clog2(WordBeats):0] place_q;
    (* hierconn *) logic [2:0] tick_q;
    (* hierconn *) logic [7:0] word;

    logic [15:0] handed_out;
    logic [7:0] loaded;
    logic erases, loads, pads, expands, produces, all_out, place_fits, core_fits;

    assign {expands, pads, loads, erases} = 4'b1 << phase_q;
    assign handed_out = 16'(subkey * ResultBeats) + (filling ? 16'(beats) : 16'(ResultBeats));
    assign loaded = place_q[7:0] + 8'(MostKeyBeats);
    assign all_out = handed_out == 16'(33 * ResultBeats);
    assign produces = expands && word < 8'd132;

    always_comb begin
      if (erases) place_fits = word >= 8'(-24) && word < 8'(-8);
      else if (loads || pads) place_fits = word >= 8'(-8) || place_q == '0;
      else place_fits = 16'(place_q) == handed_out;

      if (!expanding) core_fits = erases || loads;
      else core_fits = expands || (handed_out == '0 && !erases) || (all_out && !pads);
    end

    assign keys_are_sound = place_fits && core_fits && (produces ? tick_q <= 3'd4 : tick_q == '0);
    assign key_count_agrees = key_beats_q == (loads ? loaded : '0) &&
        (!loads || (key_beats_q != '0) == (expanding && handed_out == '0));
    assign slide_clocks_left = '0;
  end else begin : \dut.core0.g_live.u_keys 
    (* hierconn *) logic [1:0] phase_q, tick_q;
    (* hierconn *) logic [5:0] subkey_q;
    (* hierconn *) logic [$clog2(MostKeyBeats):0] place_q;

    logic [7:0] next_stop, distance;
    logic rests, pads, forward, backward, slides;

    assign {backward, forward, pads, rests} = 4'b1 << phase_q;
    assign slides = forward || backward;
    assign next_stop = 8'(subkey_q) - 8'(backward);
    assign distance = (next_stop < subkey) ? subkey - next_stop : next_stop - subkey;
    assign slide_clocks_left = 16'(distance * SlideClocks) + (slides ? 16'd4 - 16'(tick_q) : '0);

    assign key_count_agrees = 32'(place_q) <= MostKeyBeats && (place_q != '0) == expanding &&
        key_beats_q == (pads ? '0 : 8'(place_q)) && (!expanding || (!slides && subkey_q == '0));
    assign keys_are_sound = !wiping && next_stop <= 8'd32 && (slides || tick_q == '0) &&
        (!pads || expanding) && (!expanding || (idle && subkey == '0)) &&
        (!passing || (rests && distance == '0));
  end

  assign invariant_o = debt_agrees && counters_are_sound && mode_is_sound && keys_are_sound &&
      verdicts_agree && taken_q == ((keyed && filling && !is_full) ? beats : '0);

endmodule
