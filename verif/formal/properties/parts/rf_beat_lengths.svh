// The lengths of beats, for a checker of a core that has key_bits_i. Random runs would hardly ever
// give a legal key, so full beats can be asked for. Any length remains possible.
localparam int LengthBits = $clog2(KeyBits) + 1;

logic full_beats_i;
logic [LengthBits-1:0] key_bits_i, in_bits_i, any_key_bits, any_in_bits;

assign key_bits_i = full_beats_i ? LengthBits'(KeyBits) : any_key_bits;
assign in_bits_i = full_beats_i ? LengthBits'(KeyBits) : any_in_bits;

// The datasheets' rule for Skein and Serpent, but for when a last beat may be empty.
function automatic logic is_legal(input logic last, input logic [LengthBits-1:0] bits);
  is_legal = 32'(bits) == KeyBits || bits == '0 || (last && 32'(bits) < KeyBits && bits % 8 == 0);
endfunction
