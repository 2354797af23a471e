// Skein's compression, written once over Threefish's lane types. Every block has a key of its own,
// so subkeys are made as they are needed.
#pragma once

#include <cstring>

#include "sw/cpu/batches.hpp"
#include "sw/cpu/threefish_rounds.hpp"

namespace roundfold::cpu {

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop the vector type's attributes.
template <typename Lanes, std::size_t Words>
class SkeinCompressor {
 public:
  using Vector = typename Lanes::Vector;
  using Row = typename Lanes::Row;

  // `chains` and `data` have a pointer for each lane.
  [[gnu::flatten]] static void run(std::uint8_t* const* chains, Vector position, Vector flags,
                                   const std::uint8_t* const* data, std::size_t blocks) {
    SkeinCompressor compressor;
    load(chains, 0, compressor.key_);
    for (std::size_t at = 0; at < blocks * 8 * Words; at += 8 * Words) {
      compressor.compress(position, flags, data, at);
      position += 8 * Words;
      flags &= ~UbiTweak::first;
    }
    Lanes::template store<Words>(compressor.key_, [&](std::size_t n, std::size_t word, Row row) {
      std::memcpy(chains[n] + 8 * word, &row, sizeof row);
    });
  }

 private:
  static void load(const std::uint8_t* const* sources, std::size_t at, Vector* words) {
    const auto row = [&](std::size_t n, std::size_t word) {
      return Rows<Lanes>::at(sources[n] + at + 8 * word);
    };
    Lanes::template load<Words>(row, words);
  }

  void compress(Vector position, Vector flags, const std::uint8_t* const* data, std::size_t at) {
    Vector parity = key_[0] ^ threefish_parity(Lanes::revision);
    unrolled<Words - 1>([&]<std::size_t I>() { parity ^= key_[I + 1]; });
    key_[Words] = parity;
    tweak_[0] = position;
    tweak_[1] = flags;
    tweak_[2] = position ^ flags;

    Vector state[Words];
    load(data, at, state);
    unrolled<Words>([&]<std::size_t I>() { block_[I] = state[I]; });
    const SkeinCompressor* keys = this;
    inject<0>(state, keys);
    unrolled<threefish_last_subkey(Words)>([&]<std::size_t S>() {
      four_rounds<S % 2>(state);
      inject<S + 1>(state, keys);
    });
    unrolled<Words>([&]<std::size_t I>() { key_[I] = state[I] ^ keys->block_[I]; });
  }

  template <std::size_t Half>
  static void four_rounds(Vector* state) {
    unrolled<4>([&]<std::size_t R>() { threefish_round<Lanes, Words, 4 * Half + R>(state); });
  }

  template <std::size_t S>
  static void inject(Vector* state, const SkeinCompressor*& keys) {
    // Hiding the address keeps key and tweak in memory. In registers they would push the state out.
    asm volatile("" : "+r"(keys));
    unrolled<Words>([&]<std::size_t I>() {
      Vector subkey = keys->key_[(S + I) % (Words + 1)];
      if (I == Words - 3) subkey += keys->tweak_[S % 3];
      if (I == Words - 2) subkey += keys->tweak_[(S + 1) % 3];
      if (I == Words - 1) subkey += S;
      state[I] += subkey;
    });
  }

  Vector key_[Words + 1];
  Vector tweak_[3];
  Vector block_[Words];
};
// NOLINTEND(modernize-avoid-c-arrays)

template <typename Lanes, std::size_t Words>
void run_ubi_lanes(const UbiLanes& lanes, std::size_t blocks) {
  typename Lanes::Vector positions;
  typename Lanes::Vector flags;
  std::memcpy(&positions, lanes.positions.data(), sizeof positions);
  std::memcpy(&flags, lanes.flags.data(), sizeof flags);
  SkeinCompressor<Lanes, Words>::run(lanes.chains.data(), positions, flags, lanes.data.data(),
                                     blocks);
}

template <typename Lanes>
UbiKernels skein_vector_kernels(std::size_t words) {
  UbiKernels kernels = skein_portable(words, Lanes::revision);
  kernels.lanes = Lanes::count;
  kernels.in_lanes = for_threefish_size(
      words, []<std::size_t Words>() -> UbiLanesKernel { return run_ubi_lanes<Lanes, Words>; });
  return kernels;
}

}  // namespace roundfold::cpu
