// Serpent's key schedule.
#include "sw/cpu/serpent_lanes.hpp"

namespace roundfold::cpu {
namespace {

// Every eighth subkey has the same S-box, so four go through it together. Any 64-bit processor has
// vectors of this size, or the compiler stands in for them.
struct FourWords : TwoInputGates {
  using Vector [[gnu::vector_size(16)]] = std::uint32_t;
  static constexpr const SerpentCircuits& circuits = serpent_small_circuits;
};

using Lanes = SerpentVectors<FourWords>;
using Row = Lanes::Row;
using State = SerpentState<SerpentLone<FourWords>>;

constexpr std::uint32_t golden_ratio = 0x9E3779B9;
constexpr std::size_t rounds = 32;

constexpr std::size_t key_box(std::size_t number) { return (11 - number % 8) % 8; }

// What a circuit leaves out of its S-box: S(0), in every column.
constexpr State left_out_of(std::size_t box) {
  State words{};
  for (std::size_t j = 0; j < 4; ++j) words.x[j] = -(serpent_sboxes[box][0] >> j & 1U);
  return words;
}

// A subkey makes up for that twice: for the circuit that makes it, and for the round before it.
constexpr std::array<std::uint32_t, serpent_subkey_words> corrections = [] {
  std::array<std::uint32_t, serpent_subkey_words> words{};
  for (std::size_t number = 0; number <= rounds; ++number) {
    State before = number == 0 ? State{} : left_out_of((number - 1) % 8);
    if (number < rounds) before.linear();
    for (std::size_t j = 0; j < 4; ++j) {
      words[4 * number + j] = before.x[j] ^ left_out_of(key_box(number)).x[j];
    }
  }
  return words;
}();

void make_prekeys(const std::uint8_t* key, std::uint32_t* prekeys) {
  std::array<std::uint32_t, 8> last;  // by their number modulo 8
  unrolled<8>([&]<std::size_t I>() { last[I] = load_little_endian<std::uint32_t>(key + 4 * I); });
  unrolled<serpent_subkey_words>([&]<std::size_t I>() {
    const auto back = [&](std::size_t distance) { return last[(I + 8 - distance) % 8]; };
    std::uint32_t older = back(8) ^ (golden_ratio ^ std::uint32_t{I}) ^ back(5) ^ back(3);
    // Keeps the compiler from taking the newest word first, which would lengthen the chain.
    asm("" : "+r"(older));
    prekeys[I] = last[I % 8] = std::rotl(older ^ back(1), 11);
  });
}

Row row_at(const std::uint32_t* words) {
  return Rows<Lanes>::at(reinterpret_cast<const std::uint8_t*>(words));
}

// In place, for subkey `First` and those that are 8, 16 and 24 later.
template <std::size_t First>
void substitute_four(std::uint32_t* subkeys) {
  const auto place = [](std::size_t offset) { return 4 * (First + 8 * (offset / sizeof(Row))); };
  SerpentState<Lanes> state;
  Lanes::load([&](std::size_t offset) { return row_at(subkeys + place(offset)); }, state.x);
  state.template substitute<key_box(First)>();
  Lanes::store(state.x, [&](std::size_t offset, Row row) {
    row ^= row_at(&corrections[place(offset)]);
    std::memcpy(subkeys + place(offset), &row, sizeof row);
  });
}

}  // namespace

[[gnu::flatten]] void serpent_expand_key(const std::uint8_t* key, std::uint32_t* subkeys) {
  make_prekeys(key, subkeys);
  State last;
  unrolled<4>([&]<std::size_t J>() { last.x[J] = subkeys[4 * rounds + J]; });
  last.substitute<key_box(rounds)>();
  unrolled<4>(
      [&]<std::size_t J>() { subkeys[4 * rounds + J] = last.x[J] ^ corrections[4 * rounds + J]; });
  unrolled<8>([&]<std::size_t First>() { substitute_four<First>(subkeys); });
}

}  // namespace roundfold::cpu
