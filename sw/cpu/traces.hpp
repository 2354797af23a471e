// Erases what work on secrets leaves in stack frames and registers, where no `wipe` can name it.
#pragma once

#include <cstddef>

namespace roundfold::cpu {

void run_and_erase(std::size_t stack_bytes, void (*run)(void* work), void* work);

// Runs `work`, and then zeroes the scratch registers and `stack_bytes` below the caller's frame.
// That takes time, so a large buffer is declared outside `work` and wiped as far as it was used.
//
// Callers ask for what GCC's and Clang's frames take on the widest tier of x86-64, and a margin.
// tests/library/traces_test.cpp fails if a compiler needs more.
template <typename Work>
void without_traces(std::size_t stack_bytes, Work work) {
  run_and_erase(
      stack_bytes, [](void* erased) { (*static_cast<Work*>(erased))(); }, &work);
}

// For a key schedule, or a block in ordinary registers.
inline constexpr std::size_t small_stack_bytes = 512;

}  // namespace roundfold::cpu
