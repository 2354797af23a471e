// Serpent in ordinary registers, for any processor.
#include "sw/cpu/serpent_lanes.hpp"

namespace roundfold::cpu {
namespace {

struct Portable;

// Below this, spreading the subkeys costs more than pairing the blocks saves.
constexpr std::size_t least_blocks_in_pairs = 6;

// Two blocks, whose bits alternate, so that one rotation of 64 bits rotates both their words.
struct Pairs : TwoInputGates {
  using Vector = std::uint64_t;
  using Subkey = std::uint64_t;
  using Row = std::uint64_t;
  static constexpr std::size_t count = 2;
  static constexpr const SerpentCircuits& circuits = serpent_quick_circuits;

  template <int Bits>
  static Vector rotate_left(Vector words) {
    return std::rotl(words, 2 * Bits);
  }

  template <int Bits>
  static Vector shift_left(Vector words) {
    return words << (2 * Bits);
  }

  // Swaps bit `Level` of each bit's position with the choice between the two registers.
  template <std::size_t Level>
  static void exchange(Vector& first, Vector& second) {
    constexpr int distance = 1 << Level;
    constexpr Vector lower_ones = ~Vector{0} / ((Vector{1} << distance) + 1);
    const Vector differences = ((first >> distance) ^ second) & lower_ones;
    first ^= differences << distance;
    second ^= differences;
  }

  // From two words of each block, to a word of both in each register.
  static void interleave(Vector& first, Vector& second) {
    unrolled<6>([&]<std::size_t Level>() { exchange<Level>(first, second); });
  }

  static void separate(Vector& first, Vector& second) {
    unrolled<6>([&]<std::size_t Step>() { exchange<5 - Step>(first, second); });
  }

  static void load(auto read, Vector* words) {
    unrolled<2>([&]<std::size_t Half>() {
      words[2 * Half] = little_endian(read(8 * Half));
      words[2 * Half + 1] = little_endian(read(8 * Half + 16));
      interleave(words[2 * Half], words[2 * Half + 1]);
    });
  }

  static void store(Vector* words, auto write) {
    unrolled<2>([&]<std::size_t Half>() {
      separate(words[2 * Half], words[2 * Half + 1]);
      write(8 * Half, little_endian(words[2 * Half]));
      write(8 * Half + 16, little_endian(words[2 * Half + 1]));
    });
  }
};

template <bool Decrypt>
void run_many(const void* subkeys, const BlockCall& call) {
  using Lone = SerpentBatch<SerpentLone<Portable>, 1, Decrypt>;
  if (call.blocks < least_blocks_in_pairs) return run_batches<Lone, Lone>(subkeys, call);

  const auto* words = static_cast<const std::uint32_t*>(subkeys);
  std::array<std::uint64_t, serpent_subkey_words> doubled;
  for (std::size_t i = 0; i < doubled.size(); i += 2) {
    doubled[i] = doubled[i + 1] = words[i] | std::uint64_t{words[i + 1]} << 32;
    Pairs::interleave(doubled[i], doubled[i + 1]);
  }
  run_serpent<Pairs, 1, Decrypt>(doubled.data(), call);
}

}  // namespace

BlockKernels serpent_portable(bool decrypt) {
  return {serpent_lone_kernel<Portable>(decrypt), decrypt ? run_many<true> : run_many<false>};
}

}  // namespace roundfold::cpu
