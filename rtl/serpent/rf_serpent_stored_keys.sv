// SPDX-License-Identifier: MIT
// A loop's subkeys, expanded once into RAM, in a bank for each subkey of a fetch. A clear fills the
// RAM with zeros in 34 clocks.
module rf_serpent_stored_keys #(
    parameter int PerFetch = 1
) (
    input logic clk_i,
    input logic clear_i,

    output logic erasing_o,

    input  logic         load_i,
    input  logic [255:0] key_i,
    output logic         busy_o,
    output logic         done_o,

    input  logic                    fetch_i,
    input  logic                    decrypt_i,
    input  logic [             5:0] tick_i,
    output logic [128*PerFetch-1:0] subkeys_o
);

  localparam logic [5:0] LastSubkey = 6'd32;

  logic [127:0] expanded;
  logic [128*PerFetch-1:0] fetches;
  logic [5:0] address_q;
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

  assign write = wiping_q || expanded_valid;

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

  genvar b;
  generate
    for (b = 0; b < PerFetch; b++) begin : g_bank
      localparam int Rows = (32 - b) / PerFetch + 1;
      localparam int RowBits = $clog2(Rows);
      localparam int Mirror = (PerFetch - b) % PerFetch;

      logic [127:0] subkeys_q[Rows];
      logic [127:0] fetched_q;
      logic [RowBits-1:0] written, wanted;

      assign written = RowBits'(address_q / 6'(PerFetch));
      assign wanted  = RowBits'(decrypt_i ? 6'(Rows - 1) - tick_i : tick_i);

      // A block RAM's output register has no reset, so a wipe ends by reading a zero into it.
      always_ff @(posedge clk_i) begin
        if (write) begin
          if (address_q % 6'(PerFetch) == 6'(b)) subkeys_q[written] <= expanded;
        end else if (fetch_i || flushing_q) begin
          fetched_q <= subkeys_q[wanted];
        end
      end

      assign subkeys_o[128*b+:128] = decrypt_i ? fetches[128*Mirror+:128] : fetched_q;
      assign fetches[128*b+:128] = fetched_q;
    end
  endgenerate

  assign erasing_o = flushing_q;
  assign busy_o    = expanding || flushing_q;

endmodule
