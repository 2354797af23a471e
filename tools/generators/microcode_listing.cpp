// A program as SystemVerilog, with each instruction spelled out beside its code.
#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "models/cycle/microcode/program.hpp"
#include "support/template.hpp"
#include "tools/generators/generated_files.hpp"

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

Json words_between(const Program& program, const Program& of_1998, std::size_t first,
                   std::size_t end) {
  Json words = Json::array();
  for (std::size_t i = first; i < end; ++i) {
    if (program.word(i) == 0) continue;
    Json word = {{"address", i},
                 {"offset", i - first},
                 {"word", fmt::format("{:08X}", program.word(i))},
                 {"meaning", describe(program.instructions()[i])}};
    if (program.names().contains(i)) word["routine"] = program.names().at(i);
    if (of_1998.word(i) != program.word(i)) {
      word["word_of_1998"] = fmt::format("{:08X}", of_1998.word(i));
    }
    words.push_back(word);
  }
  return words;
}

std::string listing(const Program& program, const Program& of_1998) {
  if (program.instructions().size() > address_end) {
    throw std::logic_error("the microcode outgrows its ROM");
  }
  Json constants = Json::array();
  for (std::size_t i = 0; i < program.constants().size(); ++i) {
    const std::uint64_t constant = program.constants()[i];
    if (constant == 0) continue;
    constants.push_back({{"index", i}, {"hex", fmt::format("{:016X}", constant)}});
  }
  return fill_template(
      "tools/generators/rf_hpc_program.sv.in",
      {{"module", program.module()},
       {"constants", constants},
       {"early", words_between(program, of_1998, 0, first_address_in_logic)},
       {"late", words_between(program, of_1998, first_address_in_logic, address_end)}});
}

}  // namespace

FolderContent listings() {
  FolderContent files;
  for (const auto make : {key_program, any_program}) {
    const Program& program = make(Revision::v1999);
    files[program.module() + ".sv"] = listing(program, make(Revision::v1998));
  }
  return files;
}

}  // namespace roundfold::hpc::microcode
