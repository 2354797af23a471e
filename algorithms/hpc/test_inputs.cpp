#include "algorithms/hpc/test_inputs.hpp"

#include <bit>

namespace roundfold::hpc {

TestInputs::TestInputs(Word seed, std::size_t block_bits) : block_bits_(block_bits) {
  constexpr Word twenty_to_the_fifth = 3'200'000;
  pool_[0] = pi + twenty_to_the_fifth;
  for (std::size_t j = 1; j < pool_.size(); ++j) pool_[j] = 5 * pool_[j - 1] + 1;
  pool_[0] += seed;
  shuffle();
}

TestInput TestInputs::next() {
  TestInput input;
  input.key = draw(key_bits);
  input.spice = draw(8 * spice_bytes);
  input.plaintext = draw(block_bits_);
  return input;
}

void TestInputs::shuffle() {
  Word carried = pi ^ pool_.back();
  for (std::size_t j = 0; j < pool_.size(); ++j) {
    carried = std::rotl(j % 2 == 0 ? carried + pool_[j] : carried ^ pool_[j], 23);
    pool_[j] = carried;
  }
}

Bytes TestInputs::draw(std::size_t bits) {
  Words words;
  while (words.size() < words_in(bits)) {
    shuffle();
    words.insert(words.end(), pool_.begin(), pool_.end());
  }
  Bytes bytes(bytes_in(bits));
  store_little_endian(words, bits, bytes);
  return bytes;
}

}  // namespace roundfold::hpc
