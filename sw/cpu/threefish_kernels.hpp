// What each instruction set's file gives the dispatcher.
#pragma once

#include <cstddef>
#include <cstdint>

namespace roundfold::cpu {

struct ThreefishCall {
  std::size_t words;
  bool decrypt;
  const std::uint64_t* subkeys;
  const std::uint8_t* input;
  std::uint8_t* output;
  std::size_t blocks;
};

// Each does as many blocks as fill its lanes, and moves the call on past them.
void threefish_portable(ThreefishCall& call);
void threefish_avx2(ThreefishCall& call);
void threefish_avx512(ThreefishCall& call);

}  // namespace roundfold::cpu
