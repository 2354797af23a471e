  logic [31:0] answer;
  logic refused;

  task automatic access(input logic write, input logic [7:0] address, input logic [31:0] word);
    logic [2:0] offers, taken;
    logic answered;
    {s_axi_awaddr, s_axi_araddr, s_axi_wdata, s_axi_wstrb} = {address, address, word, 4'hf};
    {s_axi_bready, s_axi_rready} = 2'b11;
    offers = {write, write, !write};
    answered = 1'b0;
    while (answered !== 1'b1) begin
      {s_axi_awvalid, s_axi_wvalid, s_axi_arvalid} = offers;
      settle;
      taken = {s_axi_awready, s_axi_wready, s_axi_arready};
      answered = write ? s_axi_bvalid : s_axi_rvalid;
      answer = s_axi_rdata;
      refused = (write ? s_axi_bresp : s_axi_rresp) != 2'b00;
      tick;
      offers = offers & ~taken;
    end
  endtask
