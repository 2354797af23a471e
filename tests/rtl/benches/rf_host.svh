// A core's ports and the tasks that drive them, for a bench that sets KeyBits and DataBits. Every
// line that carries nothing has an unknown value.
logic clk_i, rst_ni, wipe_i;
logic key_valid_i, key_ready_o, key_last_i;
logic in_valid_i, in_ready_o, in_last_i;
logic out_valid_o, out_ready_i, out_last_o, out_error_o;
logic [KeyBits-1:0] key_data_i;
logic [DataBits-1:0] in_data_i, out_data_o;

// Only some cores have these.
/* verilator lint_off UNUSEDSIGNAL */
logic in_decrypt_i;
logic [$clog2(KeyBits):0] key_bits_i;
logic [$clog2(DataBits):0] in_bits_i;
/* verilator lint_on UNUSEDSIGNAL */

task automatic tick;
  #1 clk_i = 1'b1;
  #1 clk_i = 1'b0;
  #1;
  if (^{key_ready_o, in_ready_o, out_valid_o, out_last_o, out_data_o} === 1'bx) begin
    $fatal(1, "X on an output");
  end
  if (out_error_o !== 1'b0) $fatal(1, "the core refuses the example");
endtask

task automatic reset;
  {clk_i, rst_ni, wipe_i, key_valid_i, in_valid_i} = '0;
  out_ready_i = 1'b1;
  tick();
  rst_ni = 1'b1;
endtask

task automatic send_key_beat(input logic [KeyBits-1:0] data, input logic last,
                             input logic [$clog2(KeyBits):0] bits);
  {key_valid_i, key_data_i, key_last_i, key_bits_i} = {1'b1, data, last, bits};
  /* verilator lint_off INFINITELOOP */  // a core without keys is never sent one
  #1 while (!key_ready_o) tick();
  /* verilator lint_on INFINITELOOP */
  tick();
  key_valid_i = 1'b0;
  {key_data_i, key_last_i, key_bits_i} = 'x;
endtask

// Set in_decrypt_i before a block's first beat.
task automatic send_beat(input logic [DataBits-1:0] data, input logic last,
                         input logic [$clog2(DataBits):0] bits);
  {in_valid_i, in_data_i, in_last_i, in_bits_i} = {1'b1, data, last, bits};
  #1 while (!in_ready_o) tick();
  tick();
  in_valid_i = 1'b0;
  {in_data_i, in_last_i, in_bits_i, in_decrypt_i} = 'x;
endtask

initial #2000000 $fatal(1, "no result");
