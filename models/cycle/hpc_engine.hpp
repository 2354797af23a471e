// The model of rf_hpc_engine, with its sequencer and program.
#pragma once

#include "models/cycle/hpc.hpp"
#include "models/cycle/microcode/program.hpp"
#include "models/cycle/probe_scope.hpp"

namespace roundfold::hpc {

class Engine {
 public:
  // For a wide core it only expands keys, and its input channel is unused.
  explicit Engine(const CoreShape& shape);

  [[nodiscard]] static std::size_t words_for(const CoreShape& shape);

  void probe(const ProbeScope& scope) const;
  [[nodiscard]] Outputs outputs(bool clear) const;
  void clock(const Inputs& inputs, bool clear, bool out_ready);

 private:
  using Operation = microcode::Operation;
  using Operand = microcode::Operand;

  struct Registers {
    bool second_q = false;
    Operation operation_q = Operation::move;
    std::uint16_t index_q = 0;
    std::uint8_t bank_q = 0;
    std::uint8_t rotation_q = 0;
    bool keep_right_q = false;
    bool keep_left_q = false;
    bool zero_q = false;
    bool negative_q = false;
    std::uint64_t operand_q = 0;
  };

  // rf_hpc_intake.
  struct Intake {
    std::uint16_t status_q = 0;
    bool open_q = false;
    bool refused_q = false;
    bool decrypt_q = false;
  };

  struct Fetch {
    std::uint16_t following_q = 0;
    std::uint64_t stack_q = 0;
    std::uint32_t word_q = 0;
    std::uint32_t late_word_q = 0;
    bool is_late_q = false;
  };

  [[nodiscard]] std::uint16_t address_of(const Operand& operand) const;
  [[nodiscard]] std::uint64_t literal(const Inputs& inputs) const;
  [[nodiscard]] std::uint64_t port_value(const Inputs& inputs) const;
  [[nodiscard]] std::uint64_t result() const;
  [[nodiscard]] Registers after_first_clock(const Inputs& inputs) const;
  [[nodiscard]] Registers after_second_clock() const;
  [[nodiscard]] Intake after_accept(const Inputs& inputs) const;
  std::size_t take_branch();
  void fetch(std::size_t address);

  const microcode::Program& program_;
  bool whole_cipher_;
  bool decrypts_;
  std::size_t setting_;
  std::size_t first_register_;
  std::size_t address_mask_;

  Registers now_;
  Intake intake_;
  Fetch fetch_;
  microcode::Instruction instruction_;  // what was fetched, decoded
  bool wiping_q_ = true;
  std::uint16_t address_q_ = 0;
  std::uint64_t read_q_ = 0;
  std::vector<std::uint64_t> words_q_;
  bool wiped_ = false;
};

}  // namespace roundfold::hpc
