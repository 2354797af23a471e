// Carries out a BlockCall in batches of as many blocks as a kernel holds in its registers.
//
// Everything here depends on a lane type that is private to its file, so the linker can never take
// code built for one instruction set in place of another's.
#pragma once

#include <array>
#include <cstring>

#include "sw/cpu/block_kernel.hpp"
#include "sw/cpu/buffers.hpp"

namespace roundfold::cpu {

// A lane type moves bytes in rows, of its type `Row`, and asks for each by its offset.
template <typename Lanes>
struct Rows {
  using Row = typename Lanes::Row;

  static Row at(const std::uint8_t* bytes) {
    Row row;
    std::memcpy(&row, bytes, sizeof row);
    return row;
  }

  template <typename Load>
  static void read(const BlockCall& call, std::size_t start, Load load) {
    const std::uint8_t* input = call.input + start;
    if (call.mask_before == nullptr) return load([=](std::size_t i) { return at(input + i); });
    const std::uint8_t* mask = call.mask_before + start;
    load([=](std::size_t i) -> Row { return at(input + i) ^ at(mask + i); });
  }

  template <typename Store>
  static void write(const BlockCall& call, std::size_t start, Store store) {
    std::uint8_t* output = call.output + start;
    const auto put = [=](std::size_t i, Row row) { std::memcpy(output + i, &row, sizeof row); };
    if (call.mask_after == nullptr) return store(put);
    const std::uint8_t* mask = call.mask_after + start;
    store([=](std::size_t i, Row row) { put(i, row ^ at(mask + i)); });
  }
};

// A batch has `blocks` of `block_bytes`, and `run(subkeys, call, first)`, which does those from
// block `first` on.
template <typename Batch>
void run_padded_batch(const void* subkeys, const BlockCall& call, std::size_t first) {
  constexpr std::size_t bytes = Batch::blocks * Batch::block_bytes;
  const std::size_t start = first * Batch::block_bytes;
  const std::size_t length = call.blocks * Batch::block_bytes - start;
  std::array<std::array<std::uint8_t, bytes>, 3> copies{};
  const auto padded = [&](const std::uint8_t* source, std::size_t copy) -> const std::uint8_t* {
    if (source == nullptr) return nullptr;
    std::memcpy(copies[copy].data(), source + start, length);
    return copies[copy].data();
  };

  BlockCall whole = call;
  if (!call.counts) whole.input = padded(call.input, 0);
  whole.counter += static_cast<std::uint32_t>(first);
  whole.mask_before = padded(call.mask_before, 1);
  whole.mask_after = padded(call.mask_after, 2);
  whole.output = copies[0].data();
  Batch::run(subkeys, whole, 0);
  std::memcpy(call.output + start, whole.output, length);
}

// Wide batches while they can be filled, then narrow ones, of which the last may be padded.
template <typename Wide, typename Narrow>
void run_batches(const void* subkeys, const BlockCall& call) {
  std::size_t done = 0;
  for (; call.blocks - done >= Wide::blocks; done += Wide::blocks) Wide::run(subkeys, call, done);
  for (; call.blocks - done >= Narrow::blocks; done += Narrow::blocks) {
    Narrow::run(subkeys, call, done);
  }
  if constexpr (Narrow::blocks > 1) {
    if (done < call.blocks) run_padded_batch<Narrow>(subkeys, call, done);
  }
}

template <typename Batch>
void run_lone_block(const void* subkeys, const BlockCall& call) {
  static_assert(Batch::blocks == 1);
  Batch::run(subkeys, call, 0);
}

}  // namespace roundfold::cpu
