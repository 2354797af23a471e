// The ports that every core has, for a checker that sets KeyBits, InBits and OutBits.
//
// A signal that nothing drives may have any value on any clock. So a checker assumes nothing about
// the core's inputs, not even that a valid beat is held until it passes.
logic rst_ni, wipe_i;
logic key_valid_i, key_ready_o, key_last_i;
logic in_valid_i, in_ready_o, in_last_i;
logic out_valid_o, out_ready_i, out_last_o;
logic [KeyBits-1:0] key_data_i;
logic [InBits-1:0] in_data_i;
logic [OutBits-1:0] out_data_o;

logic clear, advance, accept, was_stalled;
assign clear   = !rst_ni || wipe_i;
assign advance = !out_valid_o || out_ready_i;
assign accept  = in_valid_i && in_ready_o;

// The checker fills these in.
logic [3:0] out_tag;  // whatever else goes with an output beat
logic out_is_good;

rf_stall_monitor #(
    .Bits(OutBits + 5)
) u_stall (
    .clk_i        (clk_i),
    .clear_i      (clear),
    .valid_i      (out_valid_o),
    .ready_i      (out_ready_i),
    .beat_i       ({out_tag, out_last_o, out_data_o}),
    .was_stalled_o(was_stalled),
    .holds_o      (stall_o)
);

assign cover_o = !clear && was_stalled && out_valid_o && out_ready_i && out_last_o && out_is_good;
