  logic [31:0] answer;
  logic refused;

  task automatic access(input logic write, input logic [7:0] address, input logic [31:0] word);
    logic answered;
    {wb_we_i, wb_adr_i, wb_dat_i, wb_sel_i} = {write, address, word, 4'hf};
    {wb_cyc_i, wb_stb_i} = 2'b11;
    answered = 1'b0;
    while (answered !== 1'b1) begin
      settle;
      answered = wb_ack_o || wb_err_o;
      answer = wb_dat_o;
      refused = wb_err_o;
      tick;
    end
    {wb_cyc_i, wb_stb_i} = 2'b00;
  endtask
