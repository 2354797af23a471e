// Seeded ways for a host to break the rules of a core's ports. Our cores must answer each with
// zeros and `out_error_o`.
#pragma once

#include "verif/bench/driver.hpp"

namespace roundfold {

class Missteps {
 public:
  Missteps(const Core& core, const Design& design, std::uint64_t seed);

  // Each may change its argument, and gives nothing if the core's ports leave no rule to break.
  std::optional<Misstep> spoil(KeyMaterial& key);
  std::optional<Misstep> spoil(Message& message);

 private:
  Misstep wrong_length(std::size_t width, std::size_t beats);
  Misstep empty_beat_after_blocks(Bytes& bytes, std::size_t width);

  PortWidths ports_;
  CoreTraits traits_;
  std::size_t block_bytes_;
  std::size_t key_bytes_;
  Random random_;
};

}  // namespace roundfold
