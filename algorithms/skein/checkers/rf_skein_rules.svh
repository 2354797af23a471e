// Which keys and messages of Skein are illegal, from the ports alone, for a checker that sets
// Streams.
logic [$clog2(Streams > 1 ? Streams : 2)-1:0] stream;  // the checker fills this in

// Open means that the last beat has yet to come.
logic key_open_q, key_illegal_q;
logic [2**$bits(stream)-1:0] open_q, illegal_q;
logic key_is_cut, message_is_cut, message_illegal;

assign key_is_cut = key_last_i && key_bits_i == '0 && (key_open_q || key_data_i != '0);
assign message_is_cut = in_last_i && in_bits_i == '0 && open_q[stream];
assign message_illegal = !(in_last_i ? in_fits_last : in_fits_any) || message_is_cut ||
    (open_q[stream] ? illegal_q[stream] : key_illegal_q);

always_ff @(posedge clk_i) begin
  if (clear) begin
    {key_open_q, key_illegal_q} <= '0;
    open_q <= '0;
    illegal_q <= '0;
  end else if (accept) begin
    open_q[stream]    <= !in_last_i;
    illegal_q[stream] <= message_illegal;
  end else if (key_valid_i && key_ready_o) begin
    key_open_q <= !key_last_i;
    key_illegal_q <= !(key_last_i ? key_fits_last : key_fits_any) || key_is_cut ||
        (key_open_q && key_illegal_q);
  end
end
