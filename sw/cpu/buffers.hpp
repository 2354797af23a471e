// What every cipher does with its caller's buffers, and with its own secrets.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "roundfold/status.hpp"

namespace roundfold::cpu {

inline void wipe(std::span<std::uint64_t> words) {
  std::memset(words.data(), 0, words.size_bytes());
  // Tells the compiler that the zeros are read, so that it keeps the stores.
  asm volatile("" : : "r"(words.data()) : "memory");
}

// Of two buffers of `size` bytes: whether they share some bytes, but not all.
inline bool overlap_in_part(const std::uint8_t* a, const std::uint8_t* b, std::uint64_t size) {
  const auto distance = reinterpret_cast<std::uintptr_t>(a) - reinterpret_cast<std::uintptr_t>(b);
  return (distance < size || -distance < size) && distance != 0;
}

// Whether they are whole blocks of one length, and either the same or apart.
inline Status check_buffers(std::span<const std::uint8_t> input, std::span<std::uint8_t> output,
                            std::uint64_t block_bytes) {
  const std::uint64_t left_over = block_bytes == 0 ? input.size() : input.size() % block_bytes;
  if (input.size() != output.size() || left_over != 0) return Status::bad_length;
  if (overlap_in_part(input.data(), output.data(), input.size()))
    return Status::overlapping_buffers;
  return Status::ok;
}

}  // namespace roundfold::cpu
