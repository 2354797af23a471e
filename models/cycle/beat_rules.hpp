// The lengths that a beat may give on `key_bits_i` or `in_bits_i`.
#pragma once

#include "models/cycle/core.hpp"

namespace roundfold {

struct BeatRules {
  std::size_t width;     // of the data port
  std::size_t unit = 8;  // a length is a multiple of it

  // A beat that is not last is full, and says so or says 0.
  [[nodiscard]] constexpr bool allow(bool last, std::size_t bits) const {
    return last ? bits <= width && bits % unit == 0 : bits == width || bits == 0;
  }
};

// Only the empty key ends with no bits, and its one beat is all zeros.
inline bool is_legal_key_beat(const Inputs& inputs, BeatRules rules, bool is_first) {
  if (inputs.key_last && inputs.key_bits == 0) return is_first && inputs.key_data == Beat{};
  return rules.allow(inputs.key_last, inputs.key_bits);
}

// Of a hash, where only the empty message ends with no bits.
inline bool is_legal_message_beat(const Inputs& inputs, BeatRules rules, bool is_first) {
  if (inputs.in_last && inputs.in_bits == 0) return is_first;
  return rules.allow(inputs.in_last, inputs.in_bits);
}

}  // namespace roundfold
