// The lengths of beats, for a checker of a core that has key_bits_i. Random runs would hardly ever
// give a legal key, so full beats can be asked for. Any length remains possible.
localparam int LengthBits = $clog2(KeyBits) + 1;
localparam logic [LengthBits-1:0] FullBeat = LengthBits'(KeyBits);

logic full_beats_i;
logic [LengthBits-1:0] key_bits_i, in_bits_i, any_key_bits, any_in_bits;

assign key_bits_i = full_beats_i ? FullBeat : any_key_bits;
assign in_bits_i = full_beats_i ? FullBeat : any_in_bits;

// The datasheets' rule for Skein and Serpent, but for when a last beat may be empty: any beat may
// have the first kind of length, and a last one the second too.
logic key_fits_any, key_fits_last, in_fits_any, in_fits_last;
assign key_fits_any = key_bits_i == FullBeat || key_bits_i == '0;
assign key_fits_last = key_bits_i <= FullBeat && key_bits_i[2:0] == '0;
assign in_fits_any = in_bits_i == FullBeat || in_bits_i == '0;
assign in_fits_last = in_bits_i <= FullBeat && in_bits_i[2:0] == '0;
