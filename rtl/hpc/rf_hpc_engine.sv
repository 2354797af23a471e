// SPDX-License-Identifier: MIT
// A small 64-bit processor that runs HPC from microcode. An instruction combines a shifted source
// into a destination, and takes two clocks:
//
//   first   the source is read, and the instruction before is finished and written
//   second  the source is shifted, the destination is read, and the next instruction is fetched
//
// One RAM holds the tables, then 56 registers, then the block. A clear fills it with zeros, a word
// a clock. models/cycle/microcode/instruction.hpp describes the fields of an instruction.
module rf_hpc_engine #(
    // 1 for the whole cipher. With 0 it expands a key for one sub-cipher, and sends out the table.
    parameter bit WholeCipher    = 1'b0,
    parameter bit BothDirections = 1'b0,
    parameter bit Is1998         = 1'b0,
    // The words of the buffer, or else the number of the sub-cipher.
    parameter int Setting        = 3
) (
    input logic clk_i,
    input logic clear_i,

    input  logic        key_valid_i,
    output logic        key_ready_o,
    input  logic [63:0] key_data_i,
    input  logic        key_last_i,
    input  logic [ 6:0] key_bits_i,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  logic [63:0] in_data_i,
    input  logic        in_last_i,
    input  logic [ 6:0] in_bits_i,
    input  logic        in_decrypt_i,

    output logic        out_valid_o,
    input  logic        out_ready_i,
    output logic [63:0] out_data_o,
    output logic        out_last_o,
    output logic        out_error_o
);

  // Any destination can be read, so there are always at least 64 words after the tables.
  localparam int FirstRegister = 256 * (WholeCipher ? 5 : 1);
  localparam int Words = FirstRegister + 56 + (WholeCipher ? Setting : 8);
  localparam int AddressBits = $clog2(Words);

  // Those from Move on set the flags, and those before Test write their result too.
  localparam logic [3:0] Jump = 0, Call = 1, Return = 2, Index = 3, AddIndex = 4, Bank = 5;
  localparam logic [3:0] Accept = 6, Offer = 7, Move = 8, Xor = 9, Or = 10, And = 11;
  localparam logic [3:0] Add = 12, Subtract = 13, Test = 14, Compare = 15;

  localparam logic [2:0] Register = 0, Table = 2;
  localparam logic [2:0] Immediate = 4, Port = 5, IndexedConstant = 7;

  localparam logic [2:0] InData = 0, KeyData = 1, InValid = 2, KeyValid = 3;
  localparam logic [2:0] Status = 5, Refused = 6, Decrypt = 7;

  localparam logic [1:0] ByLowIndex = 1, ByIndex = 2, Rotating = 3;

  logic wiping_q, second_q;
  logic [3:0] operation_q;
  logic [AddressBits-1:0] index_q, address_q;
  logic [AddressBits-9:0] bank_q;
  logic [5:0] rotation_q;
  logic keep_right_q, keep_left_q, zero_q, negative_q;
  logic [63:0] operand_q, read_q;
  logic [63:0] words_q[Words];

  logic [31:0] instruction;
  logic [3:0] operation;
  logic [1:0] destination_mode, shift_kind;
  logic [5:0] destination, amount;
  logic [2:0] source_mode;
  logic [7:0] source;
  logic left;

  assign {operation, destination_mode, destination, source_mode, source, shift_kind, left, amount} =
      instruction;

  // The program

  logic holds, stalled;
  logic [10:0] next;
  logic [3:0] constant_offset;
  logic [5:0] constant_address;
  logic [63:0] constant;

  assign holds = ((destination[0] && zero_q) || (destination[1] && negative_q)) != destination[2];
  assign constant_offset = (source_mode == IndexedConstant) ? index_q[3:0] : '0;
  assign constant_address = source[5:0] | {2'b0, constant_offset};

  rf_hpc_sequencer u_sequencer (
      .clk_i   (clk_i),
      .clear_i (wiping_q),
      .step_i  (second_q),
      .jump_i  (operation == Jump && holds),
      .call_i  (operation == Call && holds),
      .return_i(operation == Return),
      .target_i({amount[2:0], source}),
      .next_o  (next)
  );

  if (WholeCipher) begin : g_any
    rf_hpc_any_program #(
        .BothDirections(BothDirections),
        .Is1998        (Is1998)
    ) u_program (
        .clk_i             (clk_i),
        .fetch_i           (second_q || wiping_q),
        .address_i         (next),
        .instruction_o     (instruction),
        .constant_address_i(constant_address),
        .constant_o        (constant)
    );
  end else begin : g_key
    rf_hpc_key_program #(
        .Is1998(Is1998)
    ) u_program (
        .clk_i             (clk_i),
        .fetch_i           (second_q || wiping_q),
        .address_i         (next),
        .instruction_o     (instruction),
        .constant_address_i(constant_address),
        .constant_o        (constant)
    );
  end

  // The ports. Accept raises ready on the first clock of the next instruction, which reads the
  // beat's data on that same clock.

  logic from_key, valid, decrypt, refused;
  logic [8:0] status;
  logic [63:0] data, port, literal;

  assign from_key = source[0] || !WholeCipher;
  assign valid = from_key ? key_valid_i : in_valid_i;
  assign data = from_key ? key_data_i : in_data_i;

  rf_hpc_intake #(
      .BothDirections(BothDirections)
  ) u_intake (
      .clk_i     (clk_i),
      .clear_i   (clear_i),
      .ready_i   (operation_q == Accept),
      .is_key_i  (from_key),
      .valid_i   (valid),
      .last_i    (from_key ? key_last_i : in_last_i),
      .bits_i    (from_key ? key_bits_i : in_bits_i),
      .decrypt_i (!from_key && in_decrypt_i),
      .key_data_i(key_data_i),
      .status_o  (status),
      .refused_o (refused),
      .decrypt_o (decrypt)
  );

  always_comb begin
    case (source[2:0])
      InData, KeyData:   port = data;
      InValid, KeyValid: port = 64'(valid);
      Status:            port = 64'(status);
      Refused:           port = 64'(refused);
      Decrypt:           port = 64'(decrypt);
      default:           port = 64'(Setting);
    endcase
  end

  assign literal =
      (source_mode == Immediate) ? 64'(source) : (source_mode == Port) ? port : constant;

  assign key_ready_o = !clear_i && operation_q == Accept && address_q[0];
  assign in_ready_o = !clear_i && operation_q == Accept && !address_q[0];

  // Only results reach the port. Working state would give the key away.
  assign out_valid_o = operation_q == Offer;
  assign out_data_o = (out_valid_o || !WholeCipher) ? operand_q : '0;
  assign out_last_o = out_valid_o && address_q[0];
  assign out_error_o = out_valid_o && address_q[1];
  assign stalled = out_valid_o && !out_ready_i;

`ifdef ROUNDFOLD_ASSERTIONS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      offers_on_a_first_clock : assert (!out_valid_o || (!wiping_q && !second_q));
    end
  end
`endif

  // The operands

  logic [2:0] mode;
  logic [7:0] field;
  logic [AddressBits-1:0] offset, address;
  logic [5:0] distance;
  logic [63:0] value, shifted, result;
  logic subtracts;

  assign mode = second_q ? {1'b0, destination_mode} : source_mode[2] ? Register : source_mode;
  assign field = second_q ? {2'b0, destination} : source_mode[2] ? 8'b0 : source;
  assign offset = AddressBits'(field) + ((mode == Register) ? '0 : index_q);
  assign address = (mode == Table) ? {bank_q, offset[7:0]} : offset + AddressBits'(FirstRegister);

  assign distance = amount + ((shift_kind == ByIndex) ? index_q[5:0] :
                              (shift_kind == ByLowIndex) ? {1'b0, index_q[4:0]} : 6'b0);
  assign value = source_mode[2] ? operand_q : read_q;

  rf_hpc_shifter u_shifter (
      .word_i      (value),
      .rotation_i  (rotation_q),
      .keep_right_i(keep_right_q),
      .keep_left_i (keep_left_q),
      .word_o      (shifted)
  );

  assign subtracts = operation_q == Subtract || operation_q == Compare;

  always_comb begin
    case (operation_q)
      Add, Subtract, Compare: result = read_q + (operand_q ^ {64{subtracts}}) + 64'(subtracts);
      Xor: result = read_q ^ operand_q;
      Or: result = read_q | operand_q;
      And, Test: result = read_q & operand_q;
      default: result = operand_q;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || wiping_q) begin
      second_q     <= 1'b0;
      operation_q  <= Move;
      index_q      <= '0;
      bank_q       <= '0;
      rotation_q   <= '0;
      keep_right_q <= 1'b0;
      keep_left_q  <= 1'b0;
      zero_q       <= 1'b0;
      negative_q   <= 1'b0;
      operand_q    <= '0;
    end else if (second_q) begin
      second_q    <= 1'b0;
      operation_q <= operation;
      operand_q   <= shifted;
      if (operation == Index) index_q <= value[AddressBits-1:0] ^ AddressBits'(destination);
      if (operation == AddIndex) index_q <= index_q + value[AddressBits-1:0];
      if (operation == Bank) bank_q <= value[AddressBits-9:0];
    end else if (!stalled) begin
      second_q     <= 1'b1;
      operation_q  <= Jump;
      operand_q    <= literal;
      rotation_q   <= left ? -distance : distance;
      keep_right_q <= !left || distance == '0;
      keep_left_q  <= left || shift_kind == Rotating;
      // Counters are short, so the flags need not wait for a whole carry chain.
      if (operation_q >= Move) {zero_q, negative_q} <= {result[19:0] == '0, result[19]};
    end
  end

  // A wipe is a run of moves of zero, down to address 0.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      wiping_q  <= 1'b1;
      address_q <= AddressBits'(Words - 1);
    end else if (wiping_q) begin
      wiping_q <= address_q != '0;
      if (address_q != '0) address_q <= address_q - 1'b1;
    end else if (second_q) begin
      address_q <= address;
    end
  end

  // A source may be the word that is being written. A wipe reads its own zeros that way.
  logic write;
  logic [AddressBits-1:0] read_address;

  assign write = operation_q >= Move && operation_q < Test;
  assign read_address = wiping_q ? address_q : address;

  always_ff @(posedge clk_i) begin
    if (write) words_q[address_q] <= result;
    read_q <= (write && read_address == address_q) ? result : words_q[read_address];
  end

endmodule
