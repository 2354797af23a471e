// JH, by Wu, with the 42 rounds of the final version, bitsliced. The state is eight strings of 128
// bits: position j of the even strings is one cell of pair j, and of the odd strings the other.
#include "models/reference/finalists/blocks.hpp"

namespace roundfold::finalists {
namespace {

constexpr std::size_t rounds = 42;

// The selectors of the even cells, and then of the odd ones.
using Selectors = std::array<std::uint64_t, 4>;

// Word 2i + half is that half of string i.
using State = std::array<std::uint64_t, 16>;

// The round constants come from the round function itself, on 64 cells of four bits.
using Cells = std::array<std::uint8_t, 64>;

constexpr std::size_t rotate_right(std::size_t number, std::size_t bits) {
  return number >> 1 | (number & 1) << (bits - 1);
}

constexpr Cells next_constant(const Cells& cells) {
  constexpr std::array<std::uint8_t, 16> s0{9, 0, 4, 11, 13, 12, 3, 15, 1, 10, 2, 6, 7, 5, 8, 14};
  const auto doubled = [](int cell) { return cell < 8 ? 2 * cell : 2 * cell ^ 19; };
  Cells next{};
  for (std::size_t pair = 0; pair < 32; ++pair) {
    const int odd = s0[cells[2 * pair + 1]] ^ doubled(s0[cells[2 * pair]]);
    const int even = s0[cells[2 * pair]] ^ doubled(odd);
    next[2 * rotate_right(pair, 5)] = static_cast<std::uint8_t>(even);
    next[2 * rotate_right(pair ^ 1, 5) + 1] = static_cast<std::uint8_t>(odd);
  }
  return next;
}

// The state's pairs stay where they are, so each round's selectors go to meet them.
constexpr auto selectors = [] {
  constexpr std::array<std::uint64_t, 4> root_of_2{0x6a09e667f3bcc908, 0xb2fb1366ea957d3e,
                                                   0x3adec17512775099, 0xda2f590b0667322a};
  Cells constant{};
  for (std::size_t i = 0; i < 64; ++i) constant[i] = root_of_2[i / 16] >> (60 - 4 * (i % 16)) & 15;

  std::array<Selectors, rounds> by_round{};
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t j = 0; j < 128; ++j) {
      std::size_t pair = j;
      for (std::size_t turn = 0; turn < round % 7; ++turn) pair = rotate_right(pair, 7);
      for (std::size_t odd = 0; odd < 2; ++odd) {
        const std::size_t bit = 2 * pair + odd;
        const std::uint64_t selector = constant[bit / 4] >> (3 - bit % 4) & 1;
        // Words are little-endian, and a byte's first bit is its top one.
        by_round[round][2 * odd + j / 64] |= selector << (j % 64 ^ 7);
      }
    }
    constant = next_constant(constant);
  }
  return by_round;
}();

// The four bits of 64 cells.
struct Slices {
  std::uint64_t a, b, c, d;
};

// The designer's circuit: S0 where `selector` has a 0, and S1 where it has a 1.
constexpr Slices substitute(Slices x, std::uint64_t selector) {
  const std::uint64_t e = x.a ^ (selector & ~x.c);
  const std::uint64_t t = selector ^ (e & x.b);
  const std::uint64_t f = e ^ (x.c & ~x.d);
  const std::uint64_t g = ~x.d ^ (x.c & ~x.b);
  const std::uint64_t u = x.b ^ (f & x.c);
  const std::uint64_t v = x.c ^ (f & ~g);
  const std::uint64_t a = f ^ (u | g);
  return {a, u ^ (t & a), v ^ t, g ^ (u & v)};
}

constexpr Slices add_double(Slices x, Slices y) {
  return {x.a ^ y.b, x.b ^ y.c, x.c ^ y.d ^ y.a, x.d ^ y.a};
}

// Bit j changes places with bit j ^ distance.
constexpr std::uint64_t exchange(std::uint64_t word, std::size_t distance) {
  const std::uint64_t mask = ~std::uint64_t{0} / ((std::uint64_t{1} << distance) + 1);
  return (word & mask) << distance | (word >> distance & mask);
}

constexpr Slices slices_at(const State& x, std::size_t first) {
  return {x[first], x[first + 4], x[first + 8], x[first + 12]};
}

constexpr void put_slices(State& x, std::size_t first, Slices slices) {
  x[first] = slices.a;
  x[first + 4] = slices.b;
  x[first + 8] = slices.c;
  x[first + 12] = slices.d;
}

// The permutation E. Its exchanges repeat every seven rounds.
void permute(State& x) {
  for (std::size_t first_round = 0; first_round < rounds; first_round += 7) {
#pragma GCC unroll 7
    for (std::size_t step = 0; step < 7; ++step) {
      const Selectors& selector = selectors[first_round + step];
#pragma GCC unroll 2
      for (std::size_t half = 0; half < 2; ++half) {
        const Slices even = substitute(slices_at(x, half), selector[half]);
        const Slices odd = add_double(substitute(slices_at(x, 2 + half), selector[2 + half]), even);
        put_slices(x, half, add_double(even, odd));
        put_slices(x, 2 + half, odd);
      }
#pragma GCC unroll 4
      for (std::size_t word = 2; word < x.size(); word += 4) {
        if (step == 6) {
          std::swap(x[word], x[word + 1]);
        } else {
          x[word] = exchange(x[word], std::size_t{1} << step);
          x[word + 1] = exchange(x[word + 1], std::size_t{1} << step);
        }
      }
    }
  }
}

template <std::size_t DigestBits>
class Jh {
 public:
  static constexpr std::size_t digest_bits = DigestBits;
  static constexpr std::size_t block_bytes = 64;

  void absorb(const std::uint8_t* block) {
    for (std::size_t i = 0; i < 8; ++i) state_[i] ^= load_little_endian(block + 8 * i);
    permute(state_);
    for (std::size_t i = 0; i < 8; ++i) state_[8 + i] ^= load_little_endian(block + 8 * i);
  }

  void finish(Tail<block_bytes>& tail, Digest digest) {
    const std::size_t blocks = tail.bits == 0 ? 1 : 2;
    tail.set_bit(tail.bits);
    tail.end_with(blocks, tail.message_bits);
    for (std::size_t i = 0; i < blocks; ++i) absorb(tail.block(i));
    store_little_endian(std::span(state_).last(digest_bits / 64), digest);
  }

 private:
  // From the digest's size, big-endian in the first two bytes.
  static const State& initial_value() {
    static const State value = [] {
      State state{digest_bits / 256};
      permute(state);
      return state;
    }();
    return value;
  }

  State state_ = initial_value();
};

}  // namespace

Hashes jh_hashes() {
  return {
      describe<Jh<256>>(
          "jh-256", "jh.cpp",
          competition_answers("46e64619c18bb0a92a5e87185a47eef83ca747b8fcc8e1412921357e326df434",
                              "b8adefe18db5ca7a86ffeeb451f532659ec6cc49d96a61a3df800133d3029b75",
                              "ccf24ad8595f8fe0caddd2f9881da9477e2b00ec64ca1c4617637477ebb9c288")),
      describe<Jh<512>>(
          "jh-512", "jh.cpp",
          competition_answers("90ecf2f76f9d2c8017d979ad5ab96b87d58fc8fc4b83060f3f900774faa2c8fa"
                              "be69c5f4ff1ec2b61d6b316941cedee117fb04b1f4c5bc1b919ae841c50eec4f",
                              "737e967515a170e5e7d142cf73a2bea88432ef40b4a3a17f97cca92b40b1af3b"
                              "30dce5379196ae55764aaaa7db18bb30603299eced8ae657cc97ff6d4f495be3",
                              "2177cd920d7dc270e3d9b49e7006f42e1b86020868610730a450d2a5d45fe327"
                              "76a1efed3a557ac6423bb6ea6d2869ba9ca5b3570f80d2e7f0492cab4423a388"))};
}

}  // namespace roundfold::finalists
