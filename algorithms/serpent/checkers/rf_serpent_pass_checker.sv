// The rounds of rf_serpent_folded_core against the bitslice form of the AES submission. Any one
// column is followed through every pass of a block, and the whole state from one pass to the next.
module rf_serpent_pass_checker #(
    parameter int Width          = 8,
    parameter int BothDirections = 0,
    parameter int StoredKeys     = 0,

    // A byte for each entry, and 16 for each S-box.
    parameter logic [1023:0] Sboxes = '0
) (
    input  logic clk_i,
    output logic sbox_o,
    output logic sbox_inverse_o,
    output logic definition_o,
    output logic inverse_o,
    output logic invariant_o,
    output logic cover_o
);

  localparam int Columns = Width / 4;
  localparam int PassShifts = 32 / Columns;
  localparam int PassBits = $clog2(PassShifts);
  localparam logic [1:0] Keyed = 2'd3, Between = 2'd0, Passing = 2'd1;

  `include "rf_serpent_linear.svh"

  logic rst_ni, clear_i;
  logic key_valid_i, key_ready_o, key_last_i, in_valid_i, in_ready_o, in_decrypt_i;
  logic out_valid_o, out_ready_i, out_last_o, out_error_o;
  logic [Width-1:0] key_data_i, in_data_i, out_data_o;
  logic [$clog2(Width):0] key_bits_i;

  assign clear_i = !rst_ni;

  rf_serpent_folded_core #(
      .Width         (Width),
      .BothDirections(BothDirections != 0),
      .StoredKeys    (StoredKeys != 0)
  ) dut (
      .*
  );

  (* hierconn *) logic [1:0] \dut.mode_q , \dut.phase_q ;
  (* hierconn *) logic [PassBits+1:0] \dut.shifts_q ;
  (* hierconn *) logic [5:0] \dut.subkey_q ;
  (* hierconn *) logic \dut.decrypt , \dut.linear_q ;
  (* hierconn *) logic [127:0] \dut.state_q ;
  (* hierconn *) logic [Width-1:0] \dut.fetched ;

  logic [127:0] state;
  logic [PassBits-1:0] shifts;
  logic passing, between;

  assign state   = \dut.state_q ;
  assign shifts  = \dut.shifts_q [PassBits-1:0];
  assign passing = \dut.phase_q == Passing;
  assign between = \dut.phase_q == Between;

  // A pass

  logic [4:0] column_q;  // starts at any value, and keeps it
  logic [4:0] place;
  logic [3:0] column, key, before_q, key_q;
  logic [PassBits-1:0] its_shift;

  assign its_shift = column_q[4-:PassBits];
  assign place = column_q - 5'(Columns * shifts);

  for (genvar j = 0; j < 4; j++) begin : g_word
    assign column[j] = state[32*j+32'(place)];
    assign key[j] = \dut.fetched [Columns*j+32'(column_q)%Columns];
  end

  logic [5:0] subkey_q;
  logic begins, in_pass_q, ended_q, decrypt_q;

  assign begins = passing && shifts == '0 && \dut.mode_q == Keyed;

  always_ff @(posedge clk_i) begin
    column_q  <= column_q;
    in_pass_q <= rst_ni && (begins || (in_pass_q && !(&shifts)));
    ended_q   <= rst_ni && in_pass_q && &shifts;
    if (begins) {before_q, subkey_q, decrypt_q} <= {column, \dut.subkey_q , \dut.decrypt };
    if (shifts == its_shift) key_q <= key;
  end

  // Decryption is right if encryption leads back to where it began. Subkey 32 has no S-box.
  logic [3:0] mixed, substituted;
  logic is_substituted;

  assign mixed = (decrypt_q ? column : before_q) ^ key_q;
  assign substituted = subkey_q[5] ? mixed : Sboxes[{subkey_q[2:0], mixed, 3'b0}+:4];
  assign is_substituted = substituted == (decrypt_q ? before_q : column);

  assign sbox_o = !ended_q || decrypt_q || is_substituted;
  assign sbox_inverse_o = !ended_q || !decrypt_q || is_substituted;

  // Between two passes

  logic [127:0] state_before_q;
  logic goes_on, transforms, transformed_q, waited_q, counted_q, is_transformed, is_kept;

  assign goes_on = ended_q && (decrypt_q ? subkey_q != '0 : !subkey_q[5]);
  assign transforms = goes_on && !subkey_q[5] && (decrypt_q || subkey_q != 6'd31);

  always_ff @(posedge clk_i) begin
    state_before_q <= state;
    transformed_q  <= rst_ni && transforms;
    waited_q       <= rst_ni && between && !transforms && (goes_on || counted_q);
    counted_q      <= rst_ni && between && (goes_on || counted_q);
  end

  logic is_counted, is_right;
  assign is_counted = \dut.decrypt == decrypt_q && (between || (passing && shifts == '0)) &&
      \dut.subkey_q == (decrypt_q ? subkey_q - 1'b1 : subkey_q + 1'b1);
  assign is_transformed =
      decrypt_q ? linear(state) == state_before_q : linear(state_before_q) == state;
  assign is_kept = state == state_before_q;
  assign is_right = (!transformed_q || is_transformed) && (!waited_q || is_kept) &&
      (!(goes_on || counted_q) || is_counted);

  assign definition_o = decrypt_q || is_right;
  assign inverse_o = !decrypt_q || is_right;

  logic phases_are_right, pass_is_right, end_is_right;

  assign phases_are_right = (!between || \dut.shifts_q == '0) &&
      (!passing || \dut.shifts_q [PassBits+:2] == '0) && (!\dut.linear_q || between);
  assign pass_is_right = passing && shifts != '0 && \dut.mode_q == Keyed && !ended_q &&
      {subkey_q, decrypt_q} == {\dut.subkey_q , \dut.decrypt } &&
      (shifts > its_shift ? is_substituted : column == before_q);
  assign end_is_right = !counted_q && !passing && shifts == '0 && \dut.linear_q == transforms;

  assign invariant_o = phases_are_right && (!in_pass_q || pass_is_right) &&
      (!ended_q || end_is_right) && (!counted_q || !\dut.linear_q ) &&
      (BothDirections != 0 || !(decrypt_q && (in_pass_q || ended_q || counted_q))) &&
      (counted_q || !(transformed_q || waited_q));
  assign cover_o = transformed_q && !is_kept;

endmodule
