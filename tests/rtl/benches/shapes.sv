// Small designs with the shapes that can make a figure wrong. Most share one multiplier, whose delay
// is then the measure of theirs.

(* keep_hierarchy *)
module kept_multiplier (
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  assign data_o = data_i[15:8] * data_i[7:0];
endmodule

module product (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  logic [15:0] held, result;
  kept_multiplier u_multiplier (.data_i(held), .data_o(result));
  always @(posedge clk_i) begin
    held   <= data_i;
    data_o <= result;
    assert (held != 1);
    if (held == 2) $display("two");
  end
endmodule

module asynchronous_reset (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  logic [15:0] held;
  always_ff @(posedge clk_i) held <= data_i;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) data_o <= '0;
    else data_o <= held[15:8] * held[7:0];
  end
endmodule

module into_a_reset (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  logic [15:0] held;
  always_ff @(posedge clk_i) held <= data_i;
  wire [15:0] result = held[15:8] * held[7:0];
  always_ff @(posedge clk_i or posedge result[15]) begin
    if (result[15]) data_o[0] <= 1'b0;
    else data_o[0] <= held[0];
  end
  assign data_o[15:1] = '0;
endmodule

module between_ports (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  assign data_o = data_i[15:8] * data_i[7:0];
endmodule

module falling_edge (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  logic [15:0] held;
  always_ff @(posedge clk_i) held <= data_i;
  always_ff @(negedge clk_i) data_o <= held[15:8] * held[7:0];
endmodule

module latched (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  logic [15:0] held;
  always_latch if (clk_i) held = data_i;
  always_ff @(posedge clk_i) data_o <= held[15:8] * held[7:0];
endmodule

module divided_clock (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  logic [15:0] held;
  always_ff @(posedge clk_i) held <= data_i;
  logic half;
  always_ff @(posedge clk_i) half <= !half;
  always_ff @(posedge half) data_o <= held[15:8] * held[7:0];
endmodule

module looped (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  assign data_o = {data_o[14:0], data_o[15]} ^ data_i;
endmodule

(* blackbox *)
module black_box (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
endmodule

module with_black_box (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  black_box u_box (.*);
endmodule

module with_sb_spram256ka (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  SB_SPRAM256KA u_ram (.CLOCK(clk_i), .DATAIN(data_i), .DATAOUT(data_o));
endmodule

module with_mult18x18d (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  MULT18X18D u_multiplier (.A0(data_i[0]), .B0(data_i[1]), .P0(data_o[0]));
endmodule

module with_dsp48e1 (
    input  logic        clk_i,
    input  logic [15:0] data_i,
    output logic [15:0] data_o
);
  DSP48E1 u_multiplier (.A(data_i[15:8]), .B(data_i[7:0]), .P(data_o));
endmodule
