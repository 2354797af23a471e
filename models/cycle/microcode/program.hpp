// The programs of rf_hpc_engine. The cycle model runs them as they are, and the RTL has them as
// listings that `roundfold-microcode` writes.
#pragma once

#include <map>
#include <string>

#include "models/cycle/microcode/code.hpp"
#include "models/reference/hpc.hpp"

namespace roundfold::hpc::microcode {

// The key is gathered in half a table, since its length is needed before any of it is stirred in.
inline constexpr unsigned most_key_bits = 8192;

// The ROM is block RAM up to here, which is all that an iCE40 HX8K has left beside the tables. The
// rest is logic. Inverse routines come last, so that a core that only encrypts needs none of it.
inline constexpr std::size_t first_address_in_logic = 1024;
inline constexpr std::size_t first_inverse_address = 888;
inline constexpr std::size_t address_end = 1536;

class Program {
 public:
  Program(std::string module, std::vector<std::uint64_t> constants);

  // These place a subroutine, and return a call to it. The second has no inverse.
  Code routine(const std::string& name, const Code& code);
  Code one_way_routine(const std::string& name, const Code& code);

  // What runs after a reset, over and over.
  void set_main_loop(const Code& code);

  [[nodiscard]] const std::string& module() const { return module_; }
  [[nodiscard]] const std::vector<Instruction>& instructions() const { return instructions_; }
  [[nodiscard]] const std::vector<std::uint64_t>& constants() const { return constants_; }
  [[nodiscard]] const std::map<std::size_t, std::string>& names() const { return names_; }

  // The ROM's content, which is 0 where there is no instruction.
  [[nodiscard]] std::uint32_t word(std::size_t address) const {
    return address < instructions_.size() ? instructions_[address].encoded() : 0;
  }

 private:
  // Returns where the lines start, and moves `next` past them.
  std::size_t place(const std::string& name, const Lines& lines, std::size_t& next);
  Code place_routine(const std::string& name, const Code& code, std::size_t& next);

  std::string module_;
  std::vector<std::uint64_t> constants_;
  std::vector<Instruction> instructions_;
  std::map<std::size_t, std::string> names_;
  std::size_t next_ = 1;  // the first instruction is the jump to the main loop
  std::size_t next_inverse_ = first_inverse_address;
};

// Expands a key for the sub-cipher that the setting names, and sends out its table.
const Program& key_program(Revision revision);

// The whole cipher. The setting is the size of the buffer, in words.
const Program& any_program(Revision revision);

}  // namespace roundfold::hpc::microcode
