// Runs many of HPC's blocks in lanes, each with its own spice counter.
#pragma once

#include "sw/cpu/hpc_batch.hpp"

namespace roundfold::cpu {

// Moves the call on past `blocks`. `Word` keeps the code private to its instruction set.
template <typename Word>
void advance_hpc(HpcCall& call, std::size_t blocks) {
  const std::uint64_t bytes = blocks * ((call.bits + 7) / 8);
  call.input += bytes;
  call.output += bytes;
  call.blocks -= blocks;
  const std::uint64_t counter = load_little_endian(call.spice.data());
  store_little_endian(counter + blocks * call.counter_step, call.spice.data());
}

template <typename Word>
Word first_hpc_counters(const HpcCall& call) {
  const std::uint64_t first = load_little_endian(call.spice.data());
  std::array<std::uint8_t, 8 * Word::count> bytes;
  for (std::size_t lane = 0; lane < Word::count; ++lane) {
    store_little_endian(first + lane * call.counter_step, &bytes[8 * lane]);
  }
  Word counters;
  counters.load(bytes.data(), 8, 8);
  return counters;
}

template <template <typename> typename Cipher, typename Context>
[[gnu::flatten, gnu::noinline]] void run_hpc_batches(HpcCall& call) {
  using Word = typename Context::Word;
  Context context{.spice = {}, .table = call.table, .given_bits = call.bits};
  context.spice[0] = first_hpc_counters<Word>(call);
  for (std::size_t j = 1; j < 8; ++j) context.spice[j] = load_little_endian(&call.spice[8 * j]);

  const std::size_t blocks = call.blocks - call.blocks % Word::count;
  const std::size_t batch_bytes = Word::count * context.bytes();
  for (std::size_t at = 0; at < blocks * context.bytes(); at += batch_bytes) {
    HpcBatch<Context>::template run<Cipher>(context, call.input + at, call.output + at, call.cycle);
    context.spice[0] = context.spice[0] + Word::count * call.counter_step;
  }
  advance_hpc<Word>(call, blocks);
}

// Short and Medium run in the lanes of `Narrow`. Long and Extended, which need more registers, run
// in those of `Wide`, and are left alone if that holds only one block.
template <typename Narrow, typename Wide>
void run_hpc_in_lanes(HpcCall& call) {
  choose_hpc_code(call.bits, [&]<template <typename> typename Cipher, std::size_t FixedBits>() {
    using Block = typename Cipher<HpcContext<Narrow, FixedBits, false>>::Block;
    using Word = std::conditional_t<(std::tuple_size_v<Block> <= 2), Narrow, Wide>;
    if constexpr (Word::count > 1) {
      if (call.blocks < Word::count || call.bits > hpc_gathered_bits) return;
      if (call.decrypt) return run_hpc_batches<Cipher, HpcContext<Word, FixedBits, true>>(call);
      run_hpc_batches<Cipher, HpcContext<Word, FixedBits, false>>(call);
    }
  });
}

}  // namespace roundfold::cpu
