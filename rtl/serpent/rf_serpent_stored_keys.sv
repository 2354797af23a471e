// A loop's subkeys, expanded once into RAM. A clear fills the RAM with zeros in 34 clocks.
module rf_serpent_stored_keys (
    input logic clk_i,
    input logic clear_i,

    output logic erasing_o,

    input  logic         load_i,
    input  logic [255:0] key_i,
    output logic         busy_o,
    output logic         done_o,

    input  logic         fetch_i,
    input  logic         decrypt_i,
    input  logic [  5:0] tick_i,
    output logic [127:0] subkey_o
);

  localparam logic [5:0] LastSubkey = 6'd32;

  logic [127:0] subkeys_q[33];
  logic [127:0] fetched_q, expanded;
  logic [5:0] address_q, wanted;
  logic wiping_q, flushing_q, expanding, expanded_valid, write;

  // While it is idle its subkey is zero, which is what a wipe writes.
  rf_serpent_expander u_expander (
      .clk_i   (clk_i),
      .clear_i (clear_i),
      .load_i  (load_i),
      .key_i   (key_i),
      .busy_o  (expanding),
      .valid_o (expanded_valid),
      .last_o  (done_o),
      .subkey_o(expanded)
  );

  assign write  = wiping_q || expanded_valid;
  assign wanted = decrypt_i ? LastSubkey - tick_i : tick_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      address_q  <= '0;
      wiping_q   <= 1'b1;
      flushing_q <= 1'b1;
    end else begin
      if (write) address_q <= (address_q == LastSubkey) ? '0 : address_q + 1'b1;
      if (address_q == LastSubkey) wiping_q <= 1'b0;
      flushing_q <= wiping_q;
    end
  end

  // A block RAM's output register has no reset, so a wipe ends by reading a zero into it.
  always_ff @(posedge clk_i) begin
    if (write) subkeys_q[address_q] <= expanded;
    else if (fetch_i || flushing_q) fetched_q <= subkeys_q[wanted];
  end

  assign erasing_o = flushing_q;
  assign busy_o    = expanding || flushing_q;
  assign subkey_o  = fetched_q;

endmodule
