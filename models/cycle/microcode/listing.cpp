// A program as SystemVerilog, with each instruction spelled out beside its code.
#include <fmt/format.h>

#include <array>
#include <bit>
#include <stdexcept>

#include "models/cycle/microcode/program.hpp"

namespace roundfold::hpc::microcode {
namespace {

template <typename Enum, std::size_t Count>
const char* name_of(Enum value, const std::array<const char*, Count>& names) {
  return names.at(static_cast<std::size_t>(value));
}

std::string describe(const Operand& operand) {
  constexpr std::array modes{"r{}", "r[{} + index]", "table[{} + index]", "",
                             "{}",  "port {}",       "constant {}",       "constant[{} + index]"};
  constexpr std::array distances{"", " + low index", " + index", ""};
  std::string text = fmt::format(fmt::runtime(name_of(operand.mode, modes)), operand.field);
  if (operand.shift == Shift::fixed && operand.amount == 0) return text;

  const char* sign = operand.left ? "<<" : ">>";
  return fmt::format("{} {} {}{}", text, operand.shift == Shift::rotating ? "ror" : sign,
                     operand.amount, name_of(operand.shift, distances));
}

std::string describe(const Instruction& instruction) {
  constexpr std::array operations{"jump",   "call",     "return", "index",  "add index", "bank",
                                  "accept", "offer",    "move",   "xor",    "or",        "and",
                                  "add",    "subtract", "test",   "compare"};
  constexpr std::array conditions{"", " if zero",     " if negative",     " if not positive",
                                  "", " if not zero", " if not negative", " if positive"};
  const Operation operation = instruction.operation;
  const char* name = name_of(operation, operations);
  const std::uint8_t field = instruction.destination.field;

  if (operation == Operation::ret) return name;
  if (operation <= Operation::call) {
    return fmt::format("{} {}{}", name, instruction.target(), name_of(field, conditions));
  }
  if (operation >= Operation::move) {
    return fmt::format("{} {}, {}", name, describe(instruction.destination),
                       describe(instruction.source));
  }
  const std::string flags = field == 0 ? "" : fmt::format(", with {}", field);
  return fmt::format("{} {}{}", name, describe(instruction.source), flags);
}

constexpr const char* frame =
    R"(// Microcode for rf_hpc_engine. Do not edit: change models/cycle/microcode/, and run
// `build/roundfold-microcode rtl/hpc`.
module {module} #(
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
{constants}      default: constant_o = '0;
    endcase
  end

  always_comb begin
    case (address)
{early}      // verilator coverage_off
      default: word = '0;  // a program need not fetch any of the gaps
      // verilator coverage_on
    endcase
  end

  always_comb begin
    (* rom_style = "logic" *)
    case (late_address)
{late}      default: late_word = '0;
    endcase
  end

endmodule
)";

std::string cases(const Program& program, const Program& of_1998, std::size_t first,
                  std::size_t end, const char* result) {
  const std::size_t bits = std::bit_width(end - first - 1);
  std::string text;
  for (std::size_t i = first; i < end; ++i) {
    if (program.word(i) == 0) continue;
    if (program.names().contains(i)) text += fmt::format("\n      // {}\n", program.names().at(i));
    std::string word = fmt::format("32'h{:08X}", program.word(i));
    if (of_1998.word(i) != program.word(i)) {
      word = fmt::format("Is1998 ? 32'h{:08X} : {}", of_1998.word(i), word);
    }
    text += fmt::format("      {}'d{}: {} = {};  // {}: {}\n", bits, i - first, result, word, i,
                        describe(program.instructions()[i]));
  }
  return text;
}

std::string listing(const Program& program, const Program& of_1998) {
  if (program.instructions().size() > address_end)
    throw std::logic_error("the microcode outgrows its ROM");
  std::string constants;
  for (std::size_t i = 0; i < program.constants().size(); ++i) {
    const std::uint64_t constant = program.constants()[i];
    if (constant != 0)
      constants += fmt::format("      6'd{}: constant_o = 64'h{:016X};\n", i, constant);
  }
  return fmt::format(
      frame, fmt::arg("module", program.module()), fmt::arg("constants", constants),
      fmt::arg("early", cases(program, of_1998, 0, first_address_in_logic, "word")),
      fmt::arg("late", cases(program, of_1998, first_address_in_logic, address_end, "late_word")));
}

}  // namespace

std::map<std::string, std::string> listings() {
  std::map<std::string, std::string> files;
  for (const auto make : {key_program, any_program}) {
    const Program& program = make(Revision::v1999);
    files[program.module() + ".sv"] = listing(program, make(Revision::v1998));
  }
  return files;
}

}  // namespace roundfold::hpc::microcode
