// SPDX-License-Identifier: MIT
// The toy cipher and hashes of ports_test.cpp, behind the conventions that real cores have.
package toy;
  localparam int Rounds = 6;
  localparam logic [63:0] Seed = 64'h0123456789abcdef;

  // The key is at the top.
  function automatic logic [63:0] expanded(input logic [255:0] key, input int words);
    expanded = Seed;
    for (int i = 0; i < words; i++) expanded = {expanded[56:0], expanded[63:57]} + key[255-64*i-:64];
  endfunction

  function automatic logic [63:0] round(input logic [63:0] x, input logic [63:0] k);
    logic [63:0] sum = x + k;
    round = {sum[50:0], sum[63:51]} ^ k;
  endfunction

  function automatic logic [63:0] unround(input logic [63:0] x, input logic [63:0] k);
    logic [63:0] mixed = x ^ k;
    unround = {mixed[12:0], mixed[63:13]} - k;
  endfunction

  function automatic logic [63:0] encrypted(input logic [63:0] x, input logic [127:0] key);
    encrypted = x;
    for (int i = 0; i < Rounds; i++) encrypted = round(encrypted, expanded({key, 128'b0}, 2));
  endfunction

  // The bytes are at the top.
  function automatic logic [63:0] absorbed(input logic [63:0] state, input logic [31:0] word,
                                           input int bytes);
    absorbed = state;
    for (int i = 0; i < bytes; i++) absorbed = round(absorbed ^ 64'(word[31-8*i-:8]), Seed);
  endfunction
endpackage

// Expands its key apart, reads its inputs late, and is slow to lower the level of its last result.
module init_next (
    input  logic         clk, reset_n, encdec, init, next, keylen,
    input  logic [255:0] key,
    input  logic [ 63:0] block,
    output logic         ready, result_valid,
    output logic [ 63:0] result
);
  logic [63:0] schedule;
  logic expanding;
  int step;
  assign ready = step == 0;
  always_ff @(posedge clk or negedge reset_n) begin
    if (!reset_n) {step, result_valid} <= '0;
    else if (ready) {step, expanding} <= {32'(init || next), init};
    else if (expanding) begin
      schedule <= toy::expanded(key, keylen ? 4 : 2);
      step <= (step + 1) % 20;
    end else begin
      result <= step == 1 ? block : encdec ? toy::round(result, schedule) : toy::unround(result, schedule);
      result_valid <= step == toy::Rounds + 1;
      step <= (step + 1) % (toy::Rounds + 2);
    end
  end
endmodule

// Its reset is active low and does not say so, its result lasts one clock, and its words are reversed.
module ld_done (
    input  logic         clk, rst, ld, scan_in,
    input  logic [127:0] key,
    input  logic [ 63:0] text_in,
    output logic         done,
    output logic [ 63:0] text_out
);
  logic [63:0] state, schedule;
  logic [2:0] left;
  assign text_out = {state[31:0], state[63:32]};
  always_ff @(posedge clk) begin
    left <= !rst ? 0 : ld ? 3'(toy::Rounds) : left - 3'(left != 0);
    done <= left == 1 && !ld;
    state <= ld ? {text_in[31:0], text_in[63:32]} : toy::round(state, schedule);
    if (ld) schedule <= toy::expanded({key, 128'b0}, 2);
  end
endmodule

// Has no control at all.
module bare_pipeline (
    input  logic         clk,
    input  logic [ 63:0] state,
    input  logic [127:0] key,
    output logic [ 63:0] out
);
  logic [toy::Rounds-1:0][63:0] stages;
  logic [63:0] schedule;
  assign out = stages[toy::Rounds-1];
  always_ff @(posedge clk) begin
    schedule <= toy::expanded({key, 128'b0}, 2);
    for (int i = 0; i < toy::Rounds; i++) stages[i] <= toy::round(i == 0 ? state : stages[i-1], schedule);
  end
endmodule

module valid_pipeline (
    input  logic         i_clk, i_rst, i_valid,
    input  logic [ 63:0] i_data,
    input  logic [127:0] i_key,
    output logic         o_valid,
    output logic [ 63:0] o_data
);
  logic [toy::Rounds-2:0] valid;
  bare_pipeline u_stages (.clk(i_clk), .state(i_data), .key(i_key), .out(o_data));
  always_ff @(posedge i_clk) {o_valid, valid} <= i_rst ? '0 : {valid, i_valid};
endmodule

module no_clock (
    input  logic [ 63:0] in,
    input  logic [127:0] key,
    output logic [ 63:0] out
);
  assign out = toy::encrypted(in, key);
endmodule

// Works only while c is high, and its names say nothing. Every bit is in reverse order.
module nameless (
    input  logic         a, b, c,
    input  logic [ 63:0] d,
    input  logic [127:0] e,
    output logic         f,
    output logic [ 63:0] g
);
  int step;
  logic [63:0] result;
  assign f = step != 5;
  assign g = {<<{result}};
  always_ff @(posedge a) begin
    step   <= !b || !c ? 0 : step + int'(f);
    result <= step >= 4 ? toy::encrypted({<<{d}}, {<<{e}}) : '0;
  end
endmodule

// Its ready falls with its start, within the clock.
module eager_ready (
    input  logic         clk, rst, start,
    input  logic [127:0] key,
    input  logic [ 63:0] din,
    output logic         ready, done,
    output logic [ 63:0] dout
);
  logic [2:0] steps;
  assign ready = steps == 0 && !start;
  assign done  = steps[2] && !start;
  always_ff @(posedge clk) begin
    steps <= rst ? 0 : {steps[1:0], start};
    if (start) dout <= toy::encrypted(din, key);
  end
endmodule

// Three streams of words.
module axis_cipher #(
    parameter bit Stalls = 1
) (
    input  logic        aclk, aresetn,
    input  logic        s_axis_key_tvalid, s_axis_tvalid, s_axis_tlast, m_axis_tready,
    input  logic [31:0] s_axis_key_tdata, s_axis_tdata,
    output logic        s_axis_key_tready, s_axis_tready, m_axis_tvalid, m_axis_tlast,
    output logic [31:0] m_axis_tdata
);
  logic [127:0] key;
  logic [63:0] block;
  int step;
  assign s_axis_key_tready = step == 0;
  assign s_axis_tready = step < 2;
  assign {m_axis_tvalid, m_axis_tlast} = {step > 2, step == 4};
  assign m_axis_tdata = {<<8{block[63:32]}};
  always_ff @(posedge aclk) begin
    logic [31:0] key_word, word;
    key_word = {<<8{s_axis_key_tdata}};
    word = {<<8{s_axis_tdata}};
    if (s_axis_key_tvalid && s_axis_key_tready) key <= {key[95:0], key_word};
    if (step == 2 || (s_axis_tready ? s_axis_tvalid : m_axis_tready || !Stalls)) begin
      block <= step == 2 ? toy::encrypted(block, key) : {block[31:0], word};
      step  <= (step + 1) % 5;
    end
    if (!aresetn) step <= 0;
  end
endmodule

module axis_hash (
    input  logic        aclk, aresetn, s_axis_tvalid, s_axis_tlast, m_axis_tready,
    input  logic [31:0] s_axis_tdata,
    input  logic [ 3:0] s_axis_tkeep,
    output logic        s_axis_tready, m_axis_tvalid,
    output logic [63:0] m_axis_tdata
);
  assign s_axis_tready = !m_axis_tvalid;
  always_ff @(posedge aclk) begin
    if (!aresetn || (m_axis_tvalid && m_axis_tready)) {m_axis_tvalid, m_axis_tdata} <= {1'b0, toy::Seed};
    else if (s_axis_tvalid && s_axis_tready) begin
      m_axis_tdata  <= toy::absorbed(m_axis_tdata, {<<8{s_axis_tdata}}, $countones(s_axis_tkeep));
      m_axis_tvalid <= s_axis_tlast;
    end
  end
endmodule

// Its last word has 0 to 3 bytes, and only a reset begins another message.
module counted_hash (
    input  logic        clk, reset, in_ready, is_last,
    input  logic [31:0] in,
    input  logic [ 1:0] byte_num,
    output logic        buffer_full, out_ready,
    output logic [63:0] out
);
  always_ff @(posedge clk) begin
    buffer_full <= in_ready && !buffer_full && in[31];
    if (reset) {buffer_full, out_ready, out} <= {2'b0, toy::Seed};
    else if (in_ready && !buffer_full && !out_ready) begin
      out <= toy::absorbed(out, in, is_last ? int'(byte_num) : 4);
      out_ready <= is_last;
    end
  end
endmodule

// Takes a padded message a word at a time, and answers each block of 32 bytes.
module word_hash (
    input  logic        clk, rst_n, init, word_valid,
    input  logic [31:0] word,
    output logic        word_ready, hash_valid,
    output logic [63:0] hash
);
  int step;
  assign word_ready = step < 8;
  always_ff @(posedge clk) begin
    hash_valid <= step == 10;
    if (word_valid || !word_ready) step <= (step + 1) % 11;
    if (word_valid && word_ready) hash <= toy::absorbed(hash, word, 4);
    if (init) hash <= toy::Seed;
    if (!rst_n) step <= 0;
  end
endmodule
