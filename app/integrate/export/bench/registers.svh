  task automatic register_step(input logic [2:0] kind, input logic [7:0] address,
                               input logic [31:0] word);
    logic done;
    done = 1'b0;
    while (done !== 1'b1) begin
      access(kind == Write, address, word);
      if (refused !== (kind == Refused)) begin
        $fatal(1, "FAIL at step %0d: the bus's error signal is %b", step, refused);
      end
      if (kind == Read || kind == Refused) check(ValueBits'(answer), ValueBits'(word));
      done = kind != Await || (answer & word) == word;
    end
  endtask
