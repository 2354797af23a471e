// Loads and stores for lane types made of GCC's and Clang's vector extensions, on x86.
#pragma once

#include <cstddef>
#include <cstdint>

namespace roundfold::cpu {

// `Isa` moves a row, which is four words for each 256 bits of a vector, each four `gap` bytes after
// the last; and it transposes the 4 x 4 words within each 256 bits of four vectors.
template <typename Isa>
struct VectorLanes : Isa {
  using Vector = typename Isa::Vector;

  template <std::size_t Words>
  static void load(const std::uint8_t* blocks, Vector* words) {
#pragma GCC unroll 4
    for (std::size_t word = 0; word < Words; word += 4) {
#pragma GCC unroll 4
      for (std::size_t row = 0; row < 4; ++row) {
        words[word + row] = Isa::load_row(blocks + 8 * (row * Words + word), 32 * Words);
      }
      Isa::transpose(words + word);
    }
  }

  template <std::size_t Words>
  static void store(Vector* words, std::uint8_t* blocks) {
#pragma GCC unroll 4
    for (std::size_t word = 0; word < Words; word += 4) {
      Isa::transpose(words + word);
#pragma GCC unroll 4
      for (std::size_t row = 0; row < 4; ++row) {
        Isa::store_row(words[word + row], blocks + 8 * (row * Words + word), 32 * Words);
      }
    }
  }
};

}  // namespace roundfold::cpu
