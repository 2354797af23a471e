// SPDX-License-Identifier: MIT
// Microcode for rf_hpc_engine. Do not edit: change models/cycle/microcode/, and run
// `build/roundfold-microcode rtl/hpc`.
module rf_hpc_key_program #(
    parameter bit BothDirections = 1'b0,
    parameter bit Is1998         = 1'b0
) (
    input logic clk_i,

    input  logic        fetch_i,
    input  logic [10:0] address_i,
    output logic [31:0] instruction_o,

    input  logic [ 5:0] constant_address_i,
    output logic [63:0] constant_o
);

  // What lies beyond 1,024 words is needed only to decrypt, and is logic to spare block RAM.
  logic [31:0] word_q, word, late_word_q, late_word;
  logic is_late_q;
  logic [9:0] address;
  logic [8:0] late_address;

  assign address      = address_i[9:0];
  assign late_address = address_i[8:0];

  always_ff @(posedge clk_i) begin
    if (fetch_i) begin
      word_q      <= word;
      late_word_q <= late_word;
      is_late_q   <= address_i[10];
    end
  end

  assign instruction_o = (BothDirections && is_late_q) ? late_word_q : word_q;

  always_comb begin
    case (constant_address_i)
      6'd0: constant_o = 64'h2B992DDFA23249D6;
      6'd1: constant_o = 64'h25B946EBC0B36173;
      6'd2: constant_o = 64'hC442F56BE9E17158;
      6'd3: constant_o = 64'hFFFFFFFFFFFFFFFF;
      default: constant_o = '0;
    endcase
  end

  always_comb begin
    case (address)
      10'd0: word = 32'h00480200;  // 0: jump 1

      // main loop
      10'd1: word = 32'h50080000;  // 1: bank 0
      10'd2: word = 32'h80F80000;  // 2: move r15, 0
      10'd3: word = 32'h80E80000;  // 3: move r14, 0
      10'd4: word = 32'h81780000;  // 4: move r23, 0
      10'd5: word = 32'h808A0600;  // 5: move r8, port 3
      10'd6: word = 32'h00180A00;  // 6: jump 5 if zero
      10'd7: word = 32'h60180000;  // 7: accept 0, with 1
      10'd8: word = 32'h815A0200;  // 8: move r21, port 1
      10'd9: word = 32'h814A0A00;  // 9: move r20, port 5
      10'd10: word = 32'h00180A00;  // 10: jump 5 if zero
      10'd11: word = 32'h81602800;  // 11: move r22, r20
      10'd12: word = 32'hB168FE00;  // 12: and r22, 127
      10'd13: word = 32'hF1688000;  // 13: compare r22, 64
      10'd14: word = 32'h00682600;  // 14: jump 19 if not negative
      10'd15: word = 32'h30002C00;  // 15: index r22
      10'd16: word = 32'h808C0740;  // 16: move r8, constant 3 << 0 + index
      10'd17: word = 32'hA1501000;  // 17: or r21, r8
      10'd18: word = 32'h91501000;  // 18: xor r21, r8
      10'd19: word = 32'h80802C00;  // 19: move r8, r22
      10'd20: word = 32'h00183A00;  // 20: jump 29 if zero
      10'd21: word = 32'hF0E90000;  // 21: compare r14, 128
      10'd22: word = 32'h00683800;  // 22: jump 28 if not negative
      10'd23: word = 32'h30001C00;  // 23: index r14
      10'd24: word = 32'h88002A00;  // 24: move table[0 + index], r21
      10'd25: word = 32'hC0E80200;  // 25: add r14, 1
      10'd26: word = 32'hC0F02C00;  // 26: add r15, r22
      10'd27: word = 32'h00483A00;  // 27: jump 29
      10'd28: word = 32'h81780200;  // 28: move r23, 1
      10'd29: word = 32'hE1490000;  // 29: test r20, 128
      10'd30: word = 32'h00180A00;  // 30: jump 5 if zero
      10'd31: word = 32'hA17A0C00;  // 31: or r23, port 6
      10'd32: word = 32'h80E01C00;  // 32: move r14, r14
      10'd33: word = 32'h30001C00;  // 33: index r14
      10'd34: word = 32'h88080000;  // 34: move table[0 + index], 0
      10'd35: word = 32'hC0E80200;  // 35: add r14, 1
      10'd36: word = 32'hF0E90041;  // 36: compare r14, 128 << 1
      10'd37: word = 32'h00584200;  // 37: jump 33 if not zero
      10'd38: word = 32'h80802E00;  // 38: move r8, r23
      10'd39: word = 32'h00590A00;  // 39: jump 133 if not zero
      10'd40: word = 32'h81AA0800;  // 40: move r26, port 4
      10'd41: word = 32'h800C0000;  // 41: move r0, constant 0
      10'd42: word = 32'hC0003400;  // 42: add r0, r26
      10'd43: word = 32'h80180000;  // 43: move r1, 0
      10'd44: word = 32'h808C0200;  // 44: move r8, constant 1
      10'd45: word = 32'h80901E00;  // 45: move r9, r15
      10'd46: word = 32'hE0980200;  // 46: test r9, 1
      10'd47: word = 32'h00186200;  // 47: jump 49 if zero
      10'd48: word = 32'hC0101000;  // 48: add r1, r8
      10'd49: word = 32'h80801041;  // 49: move r8, r8 << 1
      10'd50: word = 32'h80901201;  // 50: move r9, r9 >> 1
      10'd51: word = 32'h00585C00;  // 51: jump 46 if not zero
      10'd52: word = 32'h30003400;  // 52: index r26
      10'd53: word = 32'h802C0540;  // 53: move r2, constant 2 << 0 + index
      10'd54: word = 32'h33F03400;  // 54: index r26, with 63
      10'd55: word = 32'hA02C0501;  // 55: or r2, constant 2 >> 1 + index
      10'd56: word = 32'h80E80000;  // 56: move r14, 0
      10'd57: word = 32'h30001C00;  // 57: index r14
      10'd58: word = 32'h50080000;  // 58: bank 0
      10'd59: word = 32'h80840000;  // 59: move r8, table[0 + index]
      10'd60: word = 32'h90800000;  // 60: xor r8, r0
      10'd61: word = 32'h50080000;  // 61: bank 0
      10'd62: word = 32'h88001000;  // 62: move table[0 + index], r8
      10'd63: word = 32'h80800197;  // 63: move r8, r0 ror 23
      10'd64: word = 32'h90800200;  // 64: xor r8, r1
      10'd65: word = 32'hC0800400;  // 65: add r8, r2
      10'd66: word = 32'h80000200;  // 66: move r0, r1
      10'd67: word = 32'h80100400;  // 67: move r1, r2
      10'd68: word = 32'h80201000;  // 68: move r2, r8
      10'd69: word = 32'hC0E80200;  // 69: add r14, 1
      10'd70: word = 32'hF0E90041;  // 70: compare r14, 128 << 1
      10'd71: word = 32'h00587200;  // 71: jump 57 if not zero
      10'd72: word = 32'h80E80000;  // 72: move r14, 0
      10'd73: word = 32'h30001C00;  // 73: index r14
      10'd74: word = 32'h8405F000;  // 74: move r[0 + index], table[248 + index]
      10'd75: word = 32'hC0E80200;  // 75: add r14, 1
      10'd76: word = 32'hF0E81000;  // 76: compare r14, 8
      10'd77: word = 32'h00589200;  // 77: jump 73 if not zero
      10'd78: word = 32'h80D80000;  // 78: move r13, 0
      10'd79: word = 32'h80E80000;  // 79: move r14, 0
      10'd80: word = 32'h30001C00;  // 80: index r14
      10'd81: word = Is1998 ? 32'hE0240000 : 32'hC0240000;  // 81: add r2, table[0 + index]
      10'd82: word = 32'h80840000;  // 82: move r8, table[0 + index]
      10'd83: word = 32'h9084A600;  // 83: xor r8, table[83 + index]
      10'd84: word = 32'h30000000;  // 84: index r0
      10'd85: word = 32'hC0840000;  // 85: add r8, table[0 + index]
      10'd86: word = 32'h90001000;  // 86: xor r0, r8
      10'd87: word = 32'hC0100000;  // 87: add r1, r0
      10'd88: word = 32'h90300400;  // 88: xor r3, r2
      10'd89: word = 32'hD0500800;  // 89: subtract r5, r4
      10'd90: word = 32'h90700C00;  // 90: xor r7, r6
      10'd91: word = 32'hC030000D;  // 91: add r3, r0 >> 13
      10'd92: word = 32'h9040024B;  // 92: xor r4, r1 << 11
      10'd93: word = 32'h30000200;  // 93: index r1
      10'd94: word = 32'h905006C0;  // 94: xor r5, r3 << 0 + low index
      10'd95: word = 32'hC0600411;  // 95: add r6, r2 >> 17
      10'd96: word = 32'h80800600;  // 96: move r8, r3
      10'd97: word = 32'hC0800800;  // 97: add r8, r4
      10'd98: word = 32'hA0701000;  // 98: or r7, r8
      10'd99: word = 32'hD0200A00;  // 99: subtract r2, r5
      10'd100: word = 32'h80800C00;  // 100: move r8, r6
      10'd101: word = 32'h90801C00;  // 101: xor r8, r14
      10'd102: word = 32'hD0001000;  // 102: subtract r0, r8
      10'd103: word = 32'h80800A00;  // 103: move r8, r5
      10'd104: word = 32'hC08C0000;  // 104: add r8, constant 0
      10'd105: word = 32'h90101000;  // 105: xor r1, r8
      10'd106: word = 32'h30001A00;  // 106: index r13
      10'd107: word = 32'hC0200F00;  // 107: add r2, r7 >> 0 + index
      10'd108: word = 32'h90200200;  // 108: xor r2, r1
      10'd109: word = 32'hD0400600;  // 109: subtract r4, r3
      10'd110: word = 32'h90600A00;  // 110: xor r6, r5
      10'd111: word = 32'hC0000E00;  // 111: add r0, r7
      10'd112: word = 32'h30001C00;  // 112: index r14
      10'd113: word = 32'h88000400;  // 113: move table[0 + index], r2
      10'd114: word = 32'hC8000C00;  // 114: add table[0 + index], r6
      10'd115: word = 32'hC0E80200;  // 115: add r14, 1
      10'd116: word = 32'hF0E90041;  // 116: compare r14, 128 << 1
      10'd117: word = 32'h0058A000;  // 117: jump 80 if not zero
      10'd118: word = 32'hC0D80200;  // 118: add r13, 1
      10'd119: word = 32'hF0D80600;  // 119: compare r13, 3
      10'd120: word = 32'h00589E00;  // 120: jump 79 if not zero
      10'd121: word = 32'h8109FE00;  // 121: move r16, 255
      10'd122: word = 32'h80E80000;  // 122: move r14, 0
      10'd123: word = 32'h30001C00;  // 123: index r14
      10'd124: word = 32'h80802000;  // 124: move r8, r16
      10'd125: word = 32'h00190600;  // 125: jump 131 if zero
      10'd126: word = 32'h70040000;  // 126: offer table[0 + index]
      10'd127: word = 32'hC0E80200;  // 127: add r14, 1
      10'd128: word = 32'h30001C00;  // 128: index r14
      10'd129: word = 32'hF0E02000;  // 129: compare r14, r16
      10'd130: word = 32'h0058FC00;  // 130: jump 126 if not zero
      10'd131: word = 32'h70140000;  // 131: offer table[0 + index], with 1
      10'd132: word = 32'h00490C00;  // 132: jump 134
      10'd133: word = 32'h70380000;  // 133: offer 0, with 3
      10'd134: word = 32'h00480200;  // 134: jump 1
      // verilator coverage_off
      default: word = '0;  // a program need not fetch any of the gaps
      // verilator coverage_on
    endcase
  end

  always_comb begin
    (* rom_style = "logic" *)
    case (late_address)
      default: late_word = '0;
    endcase
  end

endmodule
