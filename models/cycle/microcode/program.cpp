#include "models/cycle/microcode/program.hpp"

#include <stdexcept>

namespace roundfold::hpc::microcode {
namespace {

Operand address(std::size_t target) {
  return {.mode = Mode::immediate,
          .field = static_cast<std::uint8_t>(target % 256),
          .amount = static_cast<std::uint8_t>(target / 256)};
}

Instruction going_to(Operation operation, std::size_t target) {
  return {operation, {Mode::direct, static_cast<std::uint8_t>(Condition::always)}, address(target)};
}

}  // namespace

Program::Program(std::string module, std::vector<std::uint64_t> constants)
    : module_(std::move(module)), constants_(std::move(constants)) {}

Code Program::routine(const std::string& name, const Code& code) {
  const Code forward = one_way_routine(name, code);
  return undone_by(forward, place_routine("inverse of " + name, inverse(code), next_inverse_));
}

Code Program::one_way_routine(const std::string& name, const Code& code) {
  return place_routine(name, code, next_);
}

void Program::set_main_loop(const Code& code) {
  const Code loop = repeat_while(code, {}, Condition::always);
  const std::size_t start = place("main loop", loop.forward, next_);
  instructions_.front() = going_to(Operation::jump, start);
  if (next_ > first_inverse_address) {
    throw std::logic_error("the microcode runs into its inverse, at " + std::to_string(next_));
  }
}

Code Program::place_routine(const std::string& name, const Code& code, std::size_t& next) {
  Code call;
  call.forward = {{going_to(Operation::call, place(name, Code{code, leave()}.forward, next))}};
  return call;
}

std::size_t Program::place(const std::string& name, const Lines& lines, std::size_t& next) {
  const std::size_t start = next;
  names_[start] = name;
  instructions_.resize(std::max(instructions_.size(), start + lines.size()));
  for (Line line : lines) {
    if (line.instruction.operation == Operation::jump) {
      line.instruction.source = address(next + line.reach);
    }
    instructions_[next++] = line.instruction;
  }
  return start;
}

}  // namespace roundfold::hpc::microcode
