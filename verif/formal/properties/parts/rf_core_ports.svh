// The ports that every core has, for a checker that sets KeyBits, InBits and OutBits.
//
// A signal that nothing drives may have any value on any clock. So a checker assumes nothing about
// the core's inputs, not even that a valid beat is held until it passes.
logic rst_ni, wipe_i;
logic key_valid_i, key_ready_o, key_last_i;
logic in_valid_i, in_ready_o, in_last_i;
logic out_valid_o, out_ready_i, out_last_o, out_error_o;
logic [KeyBits-1:0] key_data_i;
logic [InBits-1:0] in_data_i;
logic [OutBits-1:0] out_data_o;

logic clear, advance, accept, was_stalled;
assign clear   = !rst_ni || wipe_i;
assign advance = !out_valid_o || out_ready_i;
assign accept  = in_valid_i && in_ready_o;

logic [3:0] out_tag;  // the checker fills in whatever else goes with an output beat
logic [OutBits+5:0] beat_before;

rf_stall_monitor #(
    .Bits(OutBits + 6)
) u_stall (
    .clk_i        (clk_i),
    .clear_i      (clear),
    .valid_i      (out_valid_o),
    .ready_i      (out_ready_i),
    .beat_i       ({out_tag, out_error_o, out_last_o, out_data_o}),
    .was_stalled_o(was_stalled),
    .beat_before_o(beat_before),
    .holds_o      (stall_o)
);

logic error_is_blank;
assign error_is_blank = !out_error_o || (out_valid_o && out_data_o == '0);

assign secrecy_o = out_valid_o || out_data_o == '0 || out_data_o == beat_before[OutBits-1:0];
assign cover_o = !clear && was_stalled && out_valid_o && out_ready_i && out_last_o && !out_error_o;
