// The serial machine's arithmetic against section 3.3 of Skein 1.3. Operations follow each other
// without a pause, and any one of them is followed from its first clock to its last write.
module rf_threefish_serial_checker #(
    parameter int Words = 4,
    parameter int Width = 16,

    // A byte for each entry. Rotations has eight for each round.
    parameter logic [      511:0] Rotations   = '0,
    parameter logic [8*Words-1:0] Permutation = '0
) (
    input  logic clk_i,
    output logic mix_o,
    output logic unmix_o,
    output logic constants_o,
    output logic invariant_o,
    output logic cover_o
);

  localparam int Slices = 64 / Width;
  localparam int SliceBits = $clog2(Slices);
  localparam int ShiftBits = $clog2(Width);
  localparam int Quarter = Width / 4;
  localparam int PairBits = $clog2(Words) - 1;

  typedef struct packed {
    logic [5:0] even_source, odd_source, third_source, even_target, odd_target, rotation;
    logic [2:0] action;
    logic reads_third, writes_even, writes_odd;
  } operation_t;

  logic rst_ni, follows;
  logic [Width-1:0] any_even, any_odd, any_twin, any_immediate, unused_fetched;
  operation_t any_operation;

  // These start at any value and keep it: the followed operation, and the words at its sources.
  operation_t chosen_q;
  logic [63:0] even_q, odd_q, twin_q;

  always_ff @(posedge clk_i) begin
    {chosen_q, even_q, odd_q, twin_q} <= {chosen_q, even_q, odd_q, twin_q};
  end

  // One-hot. The first is the clock of the newest operation, and the second of the followed one.
  logic [Slices:0] clock_q;
  logic [Slices+5:1] age_q;
  logic [Slices+5:0] age;
  logic [SliceBits-1:0] slice_q;
  logic started_q, issue;

  assign age   = {age_q, follows && clock_q[0] && age_q == '0};
  assign issue = !clock_q[2] && (started_q || clock_q[1:0] == '0);

  always_ff @(posedge clk_i) begin
    clock_q   <= rst_ni ? {clock_q[Slices-1:0], clock_q[Slices]} : 1;
    age_q     <= rst_ni ? age[Slices+4:0] : '0;
    slice_q   <= rst_ni ? slice_q + SliceBits'(issue) : '0;
    started_q <= rst_ni && (started_q || clock_q[2]);
  end

  operation_t operation;
  logic [Width-1:0] immediate;

  assign operation = age[Slices:0] != '0 ? chosen_q : any_operation;
  assign immediate = age[3+:Slices] != '0 ? '0 : any_immediate;

  rf_threefish_folded_datapath #(
      .Width(Width)
  ) dut (
      .clk_i         (clk_i),
      .clear_i       (!rst_ni),
      .clock_i       (clock_q[2:0]),
      .even_source_i (operation.even_source),
      .odd_source_i  (operation.odd_source),
      .third_source_i(operation.third_source),
      .reads_third_i (operation.reads_third),
      .rotation_i    (operation.rotation),
      .action_i      (operation.action),
      .even_target_i (operation.even_target),
      .odd_target_i  (operation.odd_target),
      .writes_even_i (operation.writes_even),
      .writes_odd_i  (operation.writes_odd),
      .issue_i       (issue),
      .slice_i       (slice_q),
      .immediate_i   (immediate),
      .fetched_o     (unused_fetched)
  );

  (* hierconn *) logic [5:0] \dut.even_source_q , \dut.odd_source_q , \dut.third_source_q ;
  (* hierconn *) logic [5:0] \dut.even_target_q , \dut.odd_target_q ;
  (* hierconn *) logic [SliceBits-1:0] \dut.third_slice_q , \dut.write_slice_q ;
  (* hierconn *) logic [1:0] \dut.quarters_q ;
  (* hierconn *) logic [ShiftBits-3:0] \dut.bits_q ;
  (* hierconn *) logic \dut.reads_third_q , \dut.writes_even_q , \dut.writes_odd_q ;
  (* hierconn *) logic \dut.adds_q , \dut.mixes_q , \dut.unmixes_q , \dut.erases_q ;
  (* hierconn *) logic \dut.first_summing_q , \dut.summing_q , \dut.combining_q , \dut.writing_q ;
  (* hierconn *) logic \dut.writing_even_q , \dut.writing_odd_q ;
  (* hierconn *) logic \dut.sum_carry_q , \dut.total_carry_q ;
  (* hierconn *) logic [Width-1:0] \dut.even_slice , \dut.odd_slice , \dut.twin_slice ;
  (* hierconn *) logic [Width-1:0] \dut.immediate_q , \dut.sum_q , \dut.third_q ;
  (* hierconn *) logic [Width-1:0] \dut.even_result_q , \dut.odd_result_q ;
  (* hierconn *) logic [3*Quarter-1:0] \dut.u_rotator.slice_before_q ;
  (* hierconn *) logic [Width-1:0] \dut.u_rotator.coarse_q ;
  (* hierconn *) logic [Quarter-2:0] \dut.u_rotator.coarse_before_q ;

  // In place of the RAMs.
  logic [Width-1:0] even_read_q, odd_read_q, twin_read_q;

  always_ff @(posedge clk_i) begin
    {even_read_q, odd_read_q, twin_read_q} <= {any_even, any_odd, any_twin};
    if (\dut.even_source_q == chosen_q.even_source) even_read_q <= even_q[Width*slice_q+:Width];
    if (\dut.odd_source_q == chosen_q.odd_source) odd_read_q <= odd_q[Width*slice_q+:Width];
    if (\dut.third_source_q == chosen_q.third_source) begin
      twin_read_q <= twin_q[Width*\dut.third_slice_q +:Width];
    end
  end

  assign \dut.even_slice = even_read_q;
  assign \dut.odd_slice  = odd_read_q;
  assign \dut.twin_slice = twin_read_q;

  // The definition. The other actions are not claimed, but Xor is the first half of undoing a MIX.

  function automatic logic [63:0] rotate_left(input logic [63:0] word, input logic [5:0] distance);
    rotate_left = 64'(({word, word} << distance) >> 64);
  endfunction

  logic mixes, xors, unmixes, is_claimed;
  logic [63:0] sum, third, total, even_result, odd_result;

  assign mixes = chosen_q.action == rf_threefish_folded_pkg::Mix;
  assign xors = chosen_q.action == rf_threefish_folded_pkg::Xor;
  assign unmixes = chosen_q.action == rf_threefish_folded_pkg::Unmix;
  assign is_claimed = chosen_q.reads_third && (mixes || xors || unmixes);

  assign sum = even_q + odd_q;
  assign third = rotate_left(twin_q, chosen_q.rotation);
  assign total = sum + third;
  assign even_result = mixes ? sum : unmixes ? total : sum ^ third;
  assign odd_result = unmixes ? ~third : sum ^ third;

  // The twin as it is read, and after the rotator's first stage. Each starts with its extra slice.
  logic [63:0] by_slices, by_quarters;
  logic [63+Width:0] twin_stream, coarse_stream;

  assign by_slices = rotate_left(twin_q, chosen_q.rotation & 6'(64 - Width));
  assign by_quarters = rotate_left(twin_q, chosen_q.rotation & 6'(64 - Quarter));
  assign twin_stream = {by_slices, by_slices[63-:Width]};
  assign coarse_stream = {by_quarters, by_quarters[63-:Width]};

  // What each stage holds when a slice reaches it

  logic [Slices-1:0] addressed, fetched, summed, combined, written;

  for (genvar i = 0; i < Slices; i++) begin : g_slice
    localparam int Low = Width * i;

    assign addressed[i] = !age[i+3] || (
        \dut.even_source_q == chosen_q.even_source && \dut.odd_source_q == chosen_q.odd_source &&
        \dut.quarters_q == chosen_q.rotation[ShiftBits-1-:2] && \dut.reads_third_q &&
        \dut.bits_q == chosen_q.rotation[ShiftBits-3:0] &&
        twin_read_q == twin_stream[Low+Width+:Width] &&
        \dut.u_rotator.slice_before_q == twin_stream[Low+Quarter+:3*Quarter]);

    assign fetched[i] = !age[i+4] || (
        even_read_q == even_q[Low+:Width] && odd_read_q == odd_q[Low+:Width] &&
        \dut.sum_carry_q == (sum[Low] ^ even_q[Low] ^ odd_q[Low]) && \dut.immediate_q == '0 &&
        \dut.bits_q == chosen_q.rotation[ShiftBits-3:0] &&
        \dut.u_rotator.coarse_q == coarse_stream[Low+Width+:Width] &&
        \dut.u_rotator.coarse_before_q == coarse_stream[Low+Width-1-:Quarter-1]);

    assign summed[i] = !age[i+5] || (
        \dut.sum_q == sum[Low+:Width] && \dut.third_q == third[Low+:Width] &&
        \dut.total_carry_q == (total[Low] ^ sum[Low] ^ third[Low]));

    assign combined[i] = !age[i+5] || (
        {\dut.adds_q , \dut.mixes_q , \dut.unmixes_q } == {unmixes, mixes, unmixes} &&
        !\dut.erases_q &&
        {\dut.writes_even_q , \dut.writes_odd_q } == {chosen_q.writes_even, chosen_q.writes_odd} &&
        {\dut.even_target_q , \dut.odd_target_q } == {chosen_q.even_target, chosen_q.odd_target});

    assign written[i] = !age[i+6] || (
        \dut.even_result_q == even_result[Low+:Width] &&
        \dut.odd_result_q == odd_result[Low+:Width] && \dut.write_slice_q == SliceBits'(i) &&
        \dut.writing_even_q == chosen_q.writes_even && \dut.writing_odd_q == chosen_q.writes_odd &&
        {\dut.even_target_q , \dut.odd_target_q } == {chosen_q.even_target, chosen_q.odd_target});
  end

  logic [Slices:0] twin_addressed;

  for (genvar i = 0; i <= Slices; i++) begin : g_twin_slice
    assign twin_addressed[i] = !age[i+1] || (
        \dut.third_source_q == chosen_q.third_source &&
        \dut.third_slice_q == SliceBits'(i - 1) - chosen_q.rotation[5:ShiftBits]);
  end

  logic primed, primed_coarsely;
  assign primed = !age[2] || (twin_read_q == twin_stream[0+:Width] && \dut.reads_third_q &&
      \dut.quarters_q == chosen_q.rotation[ShiftBits-1-:2]);
  assign primed_coarsely = !age[3] ||
      \dut.u_rotator.coarse_q [Width-1-:Quarter-1] == coarse_stream[Width-1-:Quarter-1];

  // The pipeline's gaps, and the checker's own counters

  logic [SliceBits-1:0] under_way;
  logic [Slices:0] slice_is_right;
  logic [Slices+5:1] age_is_right;
  logic gaps_are_right, counts_are_right;

  for (genvar t = 0; t <= Slices; t++) begin : g_clock
    localparam logic [SliceBits-1:0] Slice = SliceBits'((t + Slices - 2) % (Slices + 1));
    assign slice_is_right[t] =
        !clock_q[t] || (started_q ? slice_q == Slice : t < 3 && slice_q == 0);
  end

  for (genvar t = 1; t <= Slices + 5; t++) begin : g_age
    assign age_is_right[t] = !age[t] || (clock_q[t%(Slices+1)] && (t < 3 || started_q));
  end

  assign under_way =
      SliceBits'(\dut.summing_q ) + SliceBits'(\dut.combining_q ) + SliceBits'(\dut.writing_q );
  assign gaps_are_right = \dut.write_slice_q + under_way == slice_q &&
      \dut.first_summing_q == clock_q[4] && \dut.summing_q == (started_q && !clock_q[3]) &&
      (!clock_q[4] || !(\dut.combining_q || \dut.sum_carry_q )) &&
      (age[5+:Slices] == '0 || \dut.combining_q ) && (age[6+:Slices] == '0 || \dut.writing_q );
  assign counts_are_right = $onehot(clock_q) && $onehot0(age_q) && &slice_is_right && &age_is_right;

  assign mix_o = !(is_claimed && mixes) || &written;
  assign unmix_o = !(is_claimed && !mixes) || &written;
  assign invariant_o = counts_are_right && gaps_are_right && (!is_claimed ||
      &{twin_addressed, primed, primed_coarsely, addressed, fetched, summed, combined, written});
  assign cover_o = age[Slices+5] && is_claimed && mixes;

  // The sequencer, in any state. A pair's number is in the address of its words of the state.

  logic decrypt, accumulate, turn;
  logic [3:0] step;
  operation_t told;

  /* verilator lint_off PINMISSING */
  rf_threefish_folded_sequencer #(
      .Words(Words)
  ) sequencer (
      .clk_i         (clk_i),
      .clear_i       (!rst_ni),
      .step_i        (step),
      .decrypt_i     (decrypt),
      .accumulate_i  (accumulate),
      .turn_i        (turn),
      .even_source_o (told.even_source),
      .odd_source_o  (told.odd_source),
      .third_source_o(told.third_source),
      .rotation_o    (told.rotation),
      .action_o      (told.action),
      .even_target_o (told.even_target),
      .odd_target_o  (told.odd_target)
  );
  /* verilator lint_on PINMISSING */

  (* hierconn *) logic [6:0] \sequencer.round_q ;

  logic [2:0] row;
  logic [PairBits-1:0] pair, even_place, odd_place;
  logic [5:0] distance;
  logic is_round;

  assign is_round = told.action == rf_threefish_folded_pkg::Mix ||
      told.action == rf_threefish_folded_pkg::Unmix;
  assign row = decrypt ? ~\sequencer.round_q [2:0] : \sequencer.round_q [2:0];
  assign pair = decrypt ? told.even_target[1+:PairBits] : told.even_source[1+:PairBits];
  assign even_place = decrypt ? told.even_source[1+:PairBits] : told.even_target[1+:PairBits];
  assign odd_place = decrypt ? told.third_source[1+:PairBits] : told.odd_target[1+:PairBits];
  assign distance = Rotations[{row, 3'(pair), 3'b0}+:6];

  assign constants_o = !is_round || (told.rotation == (decrypt ? -distance : distance) &&
      Permutation[{even_place, 4'd0}+:8] == 8'({pair, 1'b0}) &&
      Permutation[{odd_place, 4'd8}+:8] == 8'({pair, 1'b1}));

endmodule
