// The pseudo-random inputs of the HPC author's tests, for the files that list only totals.
#pragma once

#include "models/reference/hpc.hpp"
#include "support/text.hpp"

namespace roundfold::hpc {

struct TestInput {
  Bytes key;
  Bytes spice;
  Bytes plaintext;
};

// Starts afresh for each block size.
class TestInputs {
 public:
  static constexpr std::size_t key_bits = 128;

  TestInputs(Word seed, std::size_t block_bits);

  TestInput next();

 private:
  void shuffle();
  Bytes draw(std::size_t bits);

  std::array<Word, 20> pool_{};
  std::size_t block_bits_;
};

}  // namespace roundfold::hpc
