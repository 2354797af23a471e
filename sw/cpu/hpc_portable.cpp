// HPC in 64-bit words, for any processor and for the blocks that wider tiers leave over.
#include <cstring>
#include <tuple>

#include "sw/cpu/hpc_many.hpp"

namespace roundfold::cpu {
namespace {

struct Portable {
  using Vector = std::uint64_t;
  using Index = std::size_t;
  static constexpr std::size_t count = 1;

  static Vector settled(Vector word) {
    asm("" : "+r"(word));
    return word;
  }

  static void low_bytes(Vector word, Index& index) { index = word % 256; }
  static Vector look_up(const std::uint64_t* table, Index index) { return table[index]; }

  static Vector load(const std::uint8_t* bytes, std::size_t /*stride*/, std::size_t length) {
    return load_little_endian(bytes, length);
  }

  static void store(Vector word, std::uint8_t* bytes, std::size_t /*stride*/, std::size_t length) {
    store_little_endian(word, bytes, length);
  }

  static void load_pair(Vector& a, Vector& b, const std::uint8_t* bytes, std::size_t /*stride*/) {
    a = load_little_endian(bytes);
    b = load_little_endian(bytes + 8);
  }

  static void store_pair(Vector a, Vector b, std::uint8_t* bytes, std::size_t /*stride*/) {
    store_little_endian(a, bytes);
    store_little_endian(b, bytes + 8);
  }
};

using Word = Lanes<Portable>;

// The words of a block where they lie, but for the last: it may be partial, so it has a whole copy.
struct WordsInPlace {
  [[nodiscard]] std::uint8_t* at(std::size_t q) const {
    return q == last ? last_word : block + 8 * q;
  }
  [[nodiscard]] Word get(std::size_t q) const { return load_little_endian(at(q)); }
  void set(std::size_t q, Word word) const { store_little_endian(word.value, at(q)); }
  void prefetch(std::size_t q) const { __builtin_prefetch(block + 8 * q, 1); }

  std::uint8_t* block;
  std::size_t last;
  std::uint8_t* last_word;
};

template <typename Context>
void run_extended_in_place(const Context& context, std::uint8_t* block, std::uint64_t cycle) {
  const std::size_t last = context.words() - 1;
  const std::size_t last_bytes = context.bytes() - 8 * last;
  std::array<std::uint8_t, 8> last_word;
  const WordsInPlace words{block, last, last_word.data()};
  words.set(last, context.cut(load_little_endian(block + 8 * last, last_bytes)));

  std::array<Word, 8> head;
#pragma GCC unroll 8
  for (std::size_t j = 0; j < head.size(); ++j) head[j] = load_little_endian(block + 8 * j);
  HpcBatch<Context>::whitened(head, cycle, context,
                              [&] { HpcExtended<Context>::run(head, words, context); });
#pragma GCC unroll 8
  for (std::size_t j = 0; j < head.size(); ++j) store_little_endian(head[j].value, block + 8 * j);
  store_little_endian(words.get(last).value, block + 8 * last, last_bytes);
}

template <template <typename> typename Cipher, typename Context>
[[gnu::flatten]] Status run_block(const std::uint64_t* table, const std::uint8_t* spice,
                                  const std::uint8_t* input, std::uint64_t bits,
                                  std::uint8_t* output, std::uint64_t cycle) noexcept {
  Context context{.spice = {spice}, .table = table, .given_bits = bits};
  if constexpr (std::is_same_v<Cipher<Context>, HpcExtended<Context>> && Context::fixed_bits == 0) {
    // A copy, since the spice may lie in the output.
    std::array<std::uint8_t, 64> own_spice;
    std::memcpy(own_spice.data(), spice, own_spice.size());
    context.spice = {own_spice.data()};
    if (input != output) std::memcpy(output, input, context.bytes());
    run_extended_in_place(context, output, cycle);
  } else {
    HpcBatch<Context>::template run<Cipher>(context, input, output, cycle);
  }
  return Status::ok;
}

}  // namespace

HpcBlockKernel hpc_block_kernel(std::uint64_t bits, bool decrypt) {
  HpcBlockKernel kernel = nullptr;
  choose_hpc_code(bits, [&]<template <typename> typename Cipher, std::size_t FixedBits>() {
    kernel = decrypt ? run_block<Cipher, HpcContext<Word, FixedBits, true>>
                     : run_block<Cipher, HpcContext<Word, FixedBits, false>>;
  });
  return kernel;
}

void hpc_portable(HpcCall& call) {
  run_hpc_in_lanes<Twin<Word>, Word>(call);
  const HpcBlockKernel kernel = hpc_block_kernel(call.bits, call.decrypt);
  for (; call.blocks > 0; advance_hpc<Word>(call, 1)) {
    std::ignore =
        kernel(call.table, call.spice.data(), call.input, call.bits, call.output, call.cycle);
  }
}

}  // namespace roundfold::cpu
