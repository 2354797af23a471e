// The parallel machine's state against section 3.3 of Skein 1.3. Passes of any kind follow each
// other, with pauses anywhere, and each that mixes must leave the next round's words.
module rf_threefish_parallel_checker #(
    parameter int Words = 4,
    parameter int Width = 16,

    // A byte for each entry. Rotations has eight for each round.
    parameter logic [      511:0] Rotations   = '0,
    parameter logic [8*Words-1:0] Permutation = '0
) (
    input  logic clk_i,
    output logic definition_o,
    output logic invariant_o,
    output logic cover_o
);

  localparam int Slices = 64 / Width;
  localparam int SliceBits = $clog2(Slices);

  logic rst_ni, moves, will_mix, will_inject;
  logic [2:0] row;
  logic [Words*Width-1:0] subkey;
  logic [Width-1:0] data, unused_data;

  logic [SliceBits-1:0] slice_q;
  logic mixes_q, injects_q;

  always_ff @(posedge clk_i) begin
    slice_q <= rst_ni ? slice_q + SliceBits'(moves) : '0;
    if (!rst_ni || (moves && &slice_q)) begin
      mixes_q   <= will_mix;
      injects_q <= will_inject && !will_mix;
    end
  end

  rf_threefish_folded_state #(
      .Words(Words),
      .Width(Width)
  ) dut (
      .clk_i    (clk_i),
      .clear_i  (!rst_ni),
      .moves_i  (moves),
      .slice_i  (slice_q),
      .mixes_i  (mixes_q),
      .row_i    (row),
      .injects_i(injects_q),
      .subkey_i (subkey),
      .data_i   (data),
      .data_o   (unused_data)
  );

  (* hierconn *) logic \dut.mixed_q ;
  (* hierconn *) logic [7:0] \dut.rows_q ;

  // The rings hold whole words while slice 1 leaves, so a round lasts from then until the next such
  // time. A pass that only shifts takes the words away before that.
  logic [64*Words-1:0] rings, before_q, mixed;
  logic [2:0] row_q;
  logic [SliceBits-1:0] turned;  // slices of the round that have left their adders
  logic in_round_q, is_whole;

  assign is_whole = slice_q == 1;
  assign turned   = slice_q - SliceBits'(2);

  always_ff @(posedge clk_i) begin
    if (moves && is_whole) {in_round_q, row_q, before_q} <= {mixes_q, row, rings};
    if (!rst_ni || (moves && !mixes_q && !injects_q)) in_round_q <= 1'b0;
  end

  logic [Words-1:0] on_the_way;
  logic [Words/2-1:0] starts_well, pair_is_right, sum_is_right;

  for (genvar i = 0; i < Words; i++) begin : g_ring
    logic [127:0] stream;
    assign stream = {mixed[64*Permutation[8*i+:8]+:64], before_q[64*i+:64]};
    assign on_the_way[i] = rings[64*i+:64] == 64'((stream >> Width) >> Width * turned);
  end

  logic [Words*Width-1:0] addends;
  logic [Words-1:0] carries;
  logic [32*Words-1:0] twins;

  for (genvar i = 0; i < Words; i++) begin : \dut.g_word
    (* hierconn *) logic [63-2*Width:0] line_q;
    (* hierconn *) logic [Width-1:0] head_q, addend_q, result;
    (* hierconn *) logic carry_q;

    assign rings[64*i+:64] = {result, line_q, head_q};
    assign addends[Width*i+:Width] = addend_q;
    assign carries[i] = carry_q;

    if (i % 2 == 1) begin : g_odd
      (* hierconn *) logic [63:0] twin_q;
      assign twins[64*(i/2)+:64] = twin_q;
    end
  end

  // The carries of a sum are kept, and held to their rule bit by bit, which spares the solver from
  // comparing two whole adders.
  function automatic logic [63:0] next_carries(input logic [127:0] pair, input logic [63:0] carry);
    next_carries = (pair[63:0] & pair[127:64] | (pair[63:0] ^ pair[127:64]) & carry) << 1;
  endfunction

  for (genvar j = 0; j < Words / 2; j++) begin : g_mix
    logic [63:0] x0, x1, y0, rippled, carries_q, carries_in;
    logic [511:0] rotated;

    for (genvar d = 0; d < 8; d++) begin : g_round
      localparam logic [7:0] Distance = Rotations[8*(8*d+j)+:8];
      assign rotated[64*d+:64] = 64'({x1, x1} >> (64 - Distance));
    end

    always_comb begin
      rippled = '0;
      for (int i = 0; i < 63; i++) begin
        rippled[i+1] = rings[128*j+i] & rings[128*j+64+i] |
            (rings[128*j+i] ^ rings[128*j+64+i]) & rippled[i];
      end
    end

    always_ff @(posedge clk_i) if (moves && is_whole) carries_q <= rippled;

    assign {x1, x0} = before_q[128*j+:128];
    assign y0 = x0 ^ x1 ^ carries_q;
    assign mixed[128*j+:128] = {rotated[{row_q, 6'b0}+:64] ^ y0, y0};
    assign carries_in = carries_q >> Width;

    assign sum_is_right[j] = carries_q == next_carries({x1, x0}, carries_q);
    assign starts_well[j] = !carries[2*j] &&
        (!mixes_q || addends[2*Width*j+:Width] == rings[128*j+64+:Width]);
    assign pair_is_right[j] = twins[64*j+:64] == 64'({x1, x1} >> Width * turned) && (is_whole || (
        addends[2*Width*j+:Width] == rings[128*j+64+:Width] &&
        carries[2*j] == carries_in[Width*turned]));
  end

  logic round_is_right;
  assign round_is_right = \dut.mixed_q && \dut.rows_q == 8'b1 << row_q && &on_the_way &&
      &pair_is_right && &sum_is_right && (mixes_q || slice_q < 2);

  assign definition_o = !(in_round_q && is_whole) || (&on_the_way && &sum_is_right);
  assign invariant_o = !(mixes_q && injects_q) && (!is_whole || &starts_well) &&
      (!in_round_q || round_is_right);
  assign cover_o = in_round_q && is_whole && rings != before_q;

endmodule
