// The ROM of a board image: the design's name, and the steps of its self-test.
#pragma once

#include "algorithms/registry.hpp"

namespace roundfold {

inline constexpr const char* board_rom_module = "rf_board_rom";

struct BoardRom {
  std::string text;  // of the module
  std::size_t words;
  std::size_t index_bits;
  std::size_t data_bits;
  std::size_t answers;                       // blocks or digests that the test checks
  std::map<std::size_t, std::string> parts;  // what the test does, from each of these steps on
};

BoardRom board_rom(const Design& design);

}  // namespace roundfold
