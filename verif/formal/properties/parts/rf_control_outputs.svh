// The outputs of a checker of a core's control, for its list of ports.
output logic        stall_o,
output logic        secrecy_o,
output logic        refusal_o,
output logic        order_o,
output logic        latency_o,
output logic        invariant_o,
output logic        cover_o,
output logic [31:0] bound_o
