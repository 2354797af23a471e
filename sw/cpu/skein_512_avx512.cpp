// One stream of Skein-512, two MIXes to an instruction. Register i holds words i and i + 4.
#include <immintrin.h>

#include <cstring>

#include "sw/cpu/threefish_rounds.hpp"

namespace roundfold::cpu {
namespace {

using Pair [[gnu::vector_size(16)]] = std::uint64_t;

constexpr auto revision = ThreefishRevision::v1_3;
constexpr std::size_t words = 8;

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop the vector type's attributes.
struct Block {
  static Block load(const std::uint8_t* bytes) {
    Pair rows[4];
    unrolled<4>([&]<std::size_t I>() { std::memcpy(&rows[I], bytes + 16 * I, 16); });
    return {{lows(rows[0], rows[2]), highs(rows[0], rows[2]), lows(rows[1], rows[3]),
             highs(rows[1], rows[3])}};
  }

  void store(std::uint8_t* bytes) const {
    const Pair rows[4]{lows(x[0], x[1]), lows(x[2], x[3]), highs(x[0], x[1]), highs(x[2], x[3])};
    unrolled<4>([&]<std::size_t I>() { std::memcpy(bytes + 16 * I, &rows[I], 16); });
  }

  static Pair lows(Pair a, Pair b) { return __builtin_shufflevector(a, b, 0, 2); }
  static Pair highs(Pair a, Pair b) { return __builtin_shufflevector(a, b, 1, 3); }

  Pair x[4];
};

struct Schedule {
  Pair key[9];    // words i and i + 4, modulo 9
  Pair tweak[3];  // in the high half
};
// NOLINTEND(modernize-avoid-c-arrays)

Pair swapped(Pair pair) { return __builtin_shufflevector(pair, pair, 1, 0); }

Schedule schedule_of(const Block& chain, UbiTweak tweak) {
  const auto& [k0, k1, k2, k3] = chain.x;
  const Pair halves = k0 ^ k1 ^ k2 ^ k3;
  const Pair parity = halves ^ swapped(halves) ^ threefish_parity(revision);
  const auto high_low = [](Pair a, Pair b) { return __builtin_shufflevector(a, b, 1, 2); };
  return {{k0, k1, k2, k3, high_low(k0, parity), high_low(k1, k0), high_low(k2, k1),
           high_low(k3, k2), high_low(parity, k3)},
          {Pair{0, tweak.position}, Pair{0, tweak.flags}, Pair{0, tweak.position ^ tweak.flags}}};
}

consteval int rotation_of_word(std::size_t round, std::size_t word) {
  std::size_t pair = 0;
  while (threefish_place(words, round, 2 * pair + 1) != word) ++pair;
  return threefish_rotation(revision, words, round, pair);
}

// The odd words stay where they are. The even registers change partners every round, and swap
// their halves every second round, while the odd words are still waiting for their XOR.
template <std::size_t Round>
void round(Block& state) {
  unrolled<2>([&]<std::size_t Half>() {
    constexpr std::size_t odd_word = 2 * Half + 1;
    constexpr Pair rotations{rotation_of_word(Round, odd_word),
                             rotation_of_word(Round, odd_word + 4)};
    Pair& odd = state.x[odd_word];
    Pair& even = state.x[2 * (Half ^ (Round % 2))];
    even += odd;
    odd = Pair(_mm_rolv_epi64(__m128i(odd), __m128i(rotations))) ^ even;
    if (Round % 2 == 1) even = swapped(even);
  });
}

template <std::size_t S>
void inject(Block& state, const Schedule& schedule) {
  const auto settled = [](Pair subkey) {
    // Keeps the compiler from moving part of this sum onto the chain through the state.
    asm("" : "+v"(subkey));
    return subkey;
  };
  state.x[0] += schedule.key[S % 9];
  state.x[1] += settled(schedule.key[(S + 1) % 9] + schedule.tweak[S % 3]);
  state.x[2] += settled(schedule.key[(S + 2) % 9] + schedule.tweak[(S + 1) % 3]);
  state.x[3] += settled(schedule.key[(S + 3) % 9] + Pair{0, S});
}

}  // namespace

[[gnu::flatten]] void skein_512_avx512(std::uint8_t* chain_bytes, UbiTweak tweak,
                                       const std::uint8_t* data, std::size_t blocks) {
  Block chain = Block::load(chain_bytes);
  for (; blocks > 0; --blocks, data += 8 * words) {
    const Schedule schedule = schedule_of(chain, tweak);
    const Block block = Block::load(data);
    Block state = block;
    inject<0>(state, schedule);
    unrolled<72>([&]<std::size_t R>() {
      round<R % 8>(state);
      if constexpr (R % 4 == 3) inject<R / 4 + 1>(state, schedule);
    });
    unrolled<4>([&]<std::size_t I>() { chain.x[I] = state.x[I] ^ block.x[I]; });
    tweak = {tweak.position + 8 * words, tweak.flags & ~UbiTweak::first};
  }
  chain.store(chain_bytes);
}

}  // namespace roundfold::cpu
