// What every cipher does with its caller's buffers, and with its own secrets.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "roundfold/bytes.hpp"
#include "roundfold/status.hpp"
#include "sw/cpu/byte_order.hpp"

namespace roundfold::cpu {

[[gnu::always_inline]] inline void wipe(void* start, std::size_t bytes) {
  std::memset(start, 0, bytes);
  // Tells the compiler that the zeros are read, so that it keeps the stores.
  asm volatile("" : : "r"(start) : "memory");
}

template <typename Range>
[[gnu::always_inline]] inline void wipe(Range&& range) {
  wipe(range.data(), range.size() * sizeof *range.data());
}

// A word at a time, which the compiler would not do at -O2.
inline void xor_into(MutableBytes target, const std::uint8_t* mask) {
  std::size_t i = 0;
  for (; i + 8 <= target.size(); i += 8) {
    store_little_endian(load_little_endian(&target[i]) ^ load_little_endian(mask + i), &target[i]);
  }
  for (; i < target.size(); ++i) target[i] ^= mask[i];
}

// Of two buffers of `size` bytes: whether they share some bytes, but not all.
inline bool overlap_in_part(const std::uint8_t* a, const std::uint8_t* b, std::uint64_t size) {
  const auto distance = reinterpret_cast<std::uintptr_t>(a) - reinterpret_cast<std::uintptr_t>(b);
  return (distance < size || -distance < size) && distance != 0;
}

inline bool overlap(ConstBytes a, ConstBytes b) {
  const auto distance =
      reinterpret_cast<std::uintptr_t>(a.data()) - reinterpret_cast<std::uintptr_t>(b.data());
  return !a.empty() && !b.empty() && (distance < b.size() || -distance < a.size());
}

// Whether they are whole blocks of one length, and either the same or apart.
inline Status check_buffers(ConstBytes input, MutableBytes output, std::uint64_t block_bytes) {
  const std::uint64_t left_over = block_bytes == 0 ? input.size() : input.size() % block_bytes;
  if (input.size() != output.size() || left_over != 0) return Status::bad_length;
  if (overlap_in_part(input.data(), output.data(), input.size()))
    return Status::overlapping_buffers;
  return Status::ok;
}

}  // namespace roundfold::cpu
