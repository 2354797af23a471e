// SPDX-License-Identifier: MIT
// The folded Serpent core: a state that shifts through a narrow S-box.
// Instantiate rf_serpent_folded, which checks the parameters and describes them.
//
// The four words shift Width / 4 bits a clock: as one chain to fill and drain, and side by side in
// a pass through the S-box. A block takes 33 passes, one for each subkey, and the linear transform
// has the clock between two. A stored subkey is made like a block, by one pass over its prekeys.
module rf_serpent_folded_core #(
    parameter int Width          = 8,
    parameter bit BothDirections = 1'b0,
    parameter bit StoredKeys     = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input  logic                   key_valid_i,
    output logic                   key_ready_o,
    input  logic [      Width-1:0] key_data_i,
    input  logic                   key_last_i,
    input  logic [$clog2(Width):0] key_bits_i,

    input  logic             in_valid_i,
    output logic             in_ready_o,
    input  logic [Width-1:0] in_data_i,
    input  logic             in_decrypt_i,

    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o,
    output logic             out_last_o,
    output logic             out_error_o
);

  localparam int Columns = Width / 4;
  localparam int PassShifts = 32 / Columns;
  localparam int PassBits = $clog2(PassShifts);
  localparam logic [5:0] LastSubkey = 6'd32;

  typedef enum logic [1:0] {
    Wiping,
    Keyless,
    Expanding,
    Keyed
  } mode_e;

  typedef enum logic [1:0] {
    Between,
    Passing,
    Filling,
    Draining
  } phase_e;

  mode_e mode_q;
  phase_e phase_q;
  logic [PassBits+1:0] shifts_q;  // so far in this phase
  logic [5:0] subkey_q;
  logic decrypt_q, linear_q;
  logic [3*Columns-1:0] rest_q;  // of the beat that is being shifted in
  logic [127:0] state_q, shifted, transformed;

  logic takes_key, load_key, key_loaded, prekey_valid, subkey_ready, ciphering, decrypt, idle;
  logic at_beat, wants_beat, beat_passes, shift, phase_ends, last_pass;
  logic [Width-1:0] prekey, beat, fetched;

  assign ciphering = mode_q == Keyed;
  assign decrypt = BothDirections && decrypt_q;
  assign at_beat = shifts_q[1:0] == '0;
  assign wants_beat = phase_q == Filling && at_beat;
  assign idle = phase_q == Filling && shifts_q == '0;

  // An offered key holds back new blocks, or a steady stream of them would keep it out for ever.
  assign key_ready_o = !clear_i && idle && mode_q != Wiping && takes_key;
  assign in_ready_o = !clear_i && ciphering && wants_beat && !(idle && key_valid_i);
  assign load_key = key_valid_i && key_ready_o;

  logic illegal_beat, key_is_full, bad_key_q, bad_block_q, refused;

  rf_serpent_key_check #(
      .Width(Width)
  ) u_check (
      .last_i   (key_last_i),
      .bits_i   (key_bits_i),
      .illegal_o(illegal_beat)
  );

  always_ff @(posedge clk_i) begin
    if (load_key && ciphering) bad_key_q <= 1'b0;
    if (load_key && (illegal_beat || key_is_full)) bad_key_q <= 1'b1;
    if (idle && in_valid_i) bad_block_q <= !BothDirections && in_decrypt_i;
    if (clear_i) {bad_key_q, bad_block_q} <= '0;
  end

  assign refused = bad_key_q || bad_block_q;

  // Only results reach the port. Working state would give the key away.
  assign out_valid_o = phase_q == Draining && at_beat;
  assign out_error_o = out_valid_o && refused;
  assign out_data_o = (out_valid_o && !refused) ? state_q[Width-1:0] : '0;
  assign out_last_o = shifts_q[PassBits+1:2] == '1;

  assign beat_passes = (in_valid_i && in_ready_o) || (prekey_valid && wants_beat) ||
      (out_valid_o && out_ready_i);
  assign shift = phase_q == Passing || !at_beat || beat_passes;
  assign phase_ends = (phase_q == Passing) ? shifts_q[PassBits-1:0] == '1 : shifts_q == '1;
  assign last_pass = decrypt ? subkey_q == '0 : subkey_q[5];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      mode_q    <= StoredKeys ? Wiping : Keyless;
      phase_q   <= StoredKeys ? Between : Filling;
      shifts_q  <= '0;
      subkey_q  <= '0;
      decrypt_q <= 1'b0;
      linear_q  <= 1'b0;
    end else begin
      if (idle && mode_q == Wiping) mode_q <= Keyless;
      if (load_key) mode_q <= Expanding;
      if (key_loaded) mode_q <= Keyed;
      if (shift) shifts_q <= phase_ends ? '0 : shifts_q + 1'b1;
      if (BothDirections && idle && in_valid_i && in_ready_o && in_decrypt_i) begin
        decrypt_q <= 1'b1;
        subkey_q  <= LastSubkey;
      end
      linear_q <= 1'b0;

      if (phase_q == Between) begin
        if (subkey_ready) phase_q <= Passing;
      end else if (phase_ends && phase_q != Passing) begin
        phase_q <= (phase_q == Filling) ? Between : Filling;
      end else if (phase_ends && last_pass) begin
        if (mode_q == Expanding) mode_q <= Keyed;
        phase_q   <= ciphering ? Draining : Filling;
        subkey_q  <= '0;
        decrypt_q <= 1'b0;
      end else if (phase_ends) begin
        phase_q  <= (mode_q == Expanding) ? Filling : Between;
        subkey_q <= decrypt ? subkey_q - 1'b1 : subkey_q + 1'b1;
        linear_q <= ciphering && (decrypt ? !subkey_q[5] : subkey_q[4:0] != '1);
      end
    end
  end

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      transforms_between_passes : assert (!linear_q || phase_q == Between);
      only_ciphering_gives_results : assert (!out_valid_o || ciphering);
    end
  end
`endif

  // A pass. Subkey 32 has no S-box, and a wipe passes the cleared state into the RAM as it is.
  logic on_block, bypass;
  logic [2:0] box;
  logic [Width-1:0] columns, subkey_columns, mixed, substituted, passed;

  assign on_block = ciphering || !StoredKeys;
  assign bypass = on_block ? subkey_q[5] : mode_q == Wiping;
  assign box = on_block ? subkey_q[2:0] : rf_serpent_pkg::key_box(subkey_q[2:0]);
  assign subkey_columns = on_block ? fetched : '0;
  assign mixed = decrypt ? columns : columns ^ subkey_columns;
  assign passed = (bypass ? mixed : substituted) ^ (decrypt ? subkey_columns : '0);

  rf_serpent_sboxes #(
      .Columns(Columns),
      .Boxes  (BothDirections ? 16'hFFFF : 16'h00FF)
  ) u_sboxes (
      .box_i  ({decrypt, box}),
      .words_i(mixed),
      .words_o(substituted)
  );

  logic [127:0] chained;

  assign beat = !at_beat ? Width'(rest_q) : on_block ? in_data_i : prekey;
  assign chained = {beat[Columns-1:0], state_q[127:Columns]};

  genvar j;
  generate
    for (j = 0; j < 4; j++) begin : g_word
      localparam int Top = 32 * j + 32 - Columns;
      assign columns[Columns*j+:Columns] = state_q[32*j+:Columns];
      assign shifted[32*j+:32-Columns] = chained[32*j+:32-Columns];
      assign shifted[Top+:Columns] =
          (phase_q == Passing) ? passed[Columns*j+:Columns] : chained[Top+:Columns];
    end
  endgenerate

  assign transformed =
      decrypt ? rf_serpent_pkg::inverse_linear(state_q) : rf_serpent_pkg::linear(state_q);

  always_ff @(posedge clk_i) begin
    if (clear_i) state_q <= '0;
    else if (linear_q || shift) state_q <= linear_q ? transformed : shifted;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) rest_q <= '0;
    else if (phase_q == Filling && shift) rest_q <= beat[Width-1:Columns];
  end

  // Subkeys are fetched a clock ahead.
  logic [PassBits-1:0] next_shift;
  assign next_shift = (phase_q == Passing) ? shifts_q[PassBits-1:0] + 1'b1 : '0;

  if (StoredKeys) begin : g_stored
    logic [Width-1:0] subkeys_q[33*PassShifts];
    logic [Width-1:0] fetched_q;

    rf_serpent_folded_keys #(
        .Width(Width)
    ) u_keys (
        .clk_i      (clk_i),
        .clear_i    (clear_i),
        .takes_key_o(takes_key),
        .load_i     (load_key),
        .key_data_i (key_data_i),
        .key_last_i (key_last_i),
        .key_bytes_i(key_bits_i[$clog2(Width):3]),
        .is_full_o  (key_is_full),
        .valid_o    (prekey_valid),
        .ready_i    (wants_beat),
        .prekey_o   (prekey)
    );

    // Reading goes on while idle, which flushes the RAM's output register.
    always_ff @(posedge clk_i) begin
      if (phase_q == Passing && !ciphering) subkeys_q[{subkey_q, shifts_q[PassBits-1:0]}] <= passed;
      else fetched_q <= subkeys_q[{subkey_q, next_shift}];
    end

    assign fetched      = fetched_q;
    assign subkey_ready = 1'b1;
    assign key_loaded   = 1'b0;
  end else begin : g_live
    rf_serpent_folded_window #(
        .Width(Width)
    ) u_keys (
        .clk_i      (clk_i),
        .clear_i    (clear_i),
        .load_i     (load_key),
        .key_data_i (key_data_i),
        .key_last_i (key_last_i),
        .key_bytes_i(key_bits_i[$clog2(Width):3]),
        .is_full_o  (key_is_full),
        .loaded_o   (key_loaded),
        .subkey_i   (subkey_q),
        .ready_o    (subkey_ready),
        .shift_i    (next_shift),
        .columns_o  (fetched)
    );

    assign takes_key    = subkey_ready;
    assign prekey_valid = 1'b0;
    assign prekey       = '0;
  end

endmodule
