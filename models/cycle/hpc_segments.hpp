// The models of rf_hpc_medium and rf_hpc_long: a round in the four parts that a ring is cut into.
#pragma once

#include "models/reference/hpc.hpp"

namespace roundfold::hpc {

// Medium uses the first two words.
using WideBlock = std::array<Word, 8>;

struct SegmentWires {
  bool decrypt;
  std::size_t lap;
  const Spice& spice;  // rotated down by `lap` words
  Word u;
  Word v;
  Word constant;

  [[nodiscard]] std::size_t round() const { return decrypt ? rounds - 1 - lap : lap; }
  [[nodiscard]] Word spice_word(std::size_t flip) const {
    return spice[((round() ^ flip) - lap) % 8];
  }
};

WideBlock medium_segment(std::size_t segment, WideBlock block, const SegmentWires& wires);
WideBlock long_segment(std::size_t segment, WideBlock block, const SegmentWires& wires);

// Of the later look-up in a round, from what the segment before it made.
Word medium_index(const WideBlock& block, const SegmentWires& wires);
Word long_index(const WideBlock& block, const SegmentWires& wires);

// Undoes the start of a Medium round, whose look-up gave u.
WideBlock undo_first_look_up(WideBlock block, Word u);

}  // namespace roundfold::hpc
