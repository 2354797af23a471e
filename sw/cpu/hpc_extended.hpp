// HPC-Extended, for blocks of more than 512 bits.
#pragma once

#include "sw/cpu/hpc_context.hpp"
#include "sw/cpu/hpc_orders.hpp"

namespace roundfold::cpu {

// Blocks up to this size can be gathered into lanes. Larger ones are worked on where they lie.
inline constexpr std::size_t hpc_gathered_bits = 4096;

template <typename Context>
class HpcExtended {
 public:
  using Word = typename Context::Word;
  using Head = std::array<Word, 8>;
  using Block =
      std::array<Word, (Context::fixed_bits != 0 ? Context::fixed_bits : hpc_gathered_bits) / 64>;

  static void run(Block& block, const Context& context) {
    Head head{block[0], block[1], block[2], block[3], block[4], block[5], block[6], block[7]};
    run(head, Gathered{block}, context);
#pragma GCC unroll 8
    for (std::size_t j = 0; j < head.size(); ++j) block[j] = head[j];
  }

  // `rest` has the words from the ninth on, with `get`, `set` and `prefetch` by their index.
  template <typename Rest>
  static void run(Head& head, Rest rest, const Context& context) {
    for (std::size_t i = 0; i <= passes; ++i) {
      const std::size_t stage = Context::decrypt ? passes - i : i;
      run_interlude(head, stage, context);
      if (i < passes) run_pass(head, rest, Context::decrypt ? stage - 1 : stage, context);
    }
  }

 private:
  static constexpr std::size_t passes = 3;
  static constexpr std::uint64_t all_bits = ~std::uint64_t{0};
  static constexpr std::uint64_t even_bits = 0x5555555555555555;

  struct Gathered {
    [[nodiscard]] Word get(std::size_t q) const { return block[q]; }
    void set(std::size_t q, Word word) const { block[q] = word; }
    void prefetch(std::size_t /*q*/) const {}

    Block& block;
  };

  // Around the passes come steps on word 7, and additions of the block's size.
  static void run_interlude(Head& x, std::size_t stage, const Context& context) {
    constexpr std::uint8_t add_size = 3;
    constexpr std::array<std::size_t, passes + 2> starts{0, 3, 8, 13, 17};
    static constexpr std::array<std::uint8_t, starts.back()> steps{
        0, 1, 2, 0, add_size, 0, 1, add_size, 1, add_size, 0, 1, add_size, 0, 0, 1, 2};
    const std::size_t count = starts[stage + 1] - starts[stage];
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t r = steps[starts[stage] + (Context::decrypt ? count - 1 - i : i)];
      if (r == add_size) {
        x[0] = Context::decrypt ? x[0] - context.bits() : x[0] + context.bits();
      } else {
        x[7] = step(x, x[7], r, all_bits, context);
      }
    }
  }

  template <typename Rest>
  static void run_pass(Head& x, Rest rest, std::size_t pass, const Context& context) {
    const auto visit = [&](std::size_t q) {
      const std::uint64_t mask = q == context.words() - 1 ? context.last_mask() : all_bits;
      rest.set(q, step(x, rest.get(q), 0, mask, context));
    };
    if constexpr (Context::fixed_bits != 0) {
      static constexpr auto orders = fixed_orders();
      for (const std::size_t q : orders[pass]) visit(q);
    } else {
      // Indices are listed a stretch at a time, so that their words can be fetched well ahead.
      constexpr std::size_t stretch = 512;
      constexpr std::size_t lead = 24;
      std::array<std::uint32_t, stretch> indices;
      HpcOrder<Context> order(pass, context.words());
      for (std::size_t left = context.words() - 8; left > 0;) {
        const std::size_t count = left < stretch ? left : stretch;
        order.take(indices.data(), count);
        for (std::size_t i = 0; i < count; ++i) {
          if (i + lead < count) rest.prefetch(indices[i + lead]);
          visit(indices[i]);
        }
        left -= count;
      }
    }
  }

  static consteval auto fixed_orders() {
    constexpr std::size_t words = Context::fixed_bits / 64;
    std::array<std::array<std::uint32_t, words - 8>, passes> orders{};
    for (std::size_t pass = 0; pass < passes; ++pass) {
      HpcOrder<Context>(pass, words).take(orders[pass].data(), words - 8);
    }
    return orders;
  }

  // Mixes `y`, whose bits are those of `mask`, with the first seven words, and returns it.
  static Word step(Head& x, Word y, std::size_t r, std::uint64_t mask, const Context& context) {
    return (Context::decrypt ? inverse_mix : mix)(x, y, r, mask, context);
  }

  static Word mix(Head& x, Word y, std::size_t r, std::uint64_t mask, const Context& context) {
    const LookUp words(context.table, x[0]);
    const Word u = words[0];
    const Word v = words[4 * r + 1];
    x[1] = x[1] + u;
    x[2] = x[2] ^ u;
    x[3] = x[3] + y;
    x[6] = x[6] ^ v;
    x[4] = (x[4] + v) ^ x[1];
    x[5] = (x[5] ^ y) + x[2];
    x[0] = x[0] ^ (x[5] >> 13);
    x[1] = x[1] - (x[6] >> 22);
    x[2] = x[2] ^ (y << 7);
    y = (y ^ (x[6] << 9)) + x[0];
    x[4] = x[4] - x[0];

    const Word shift = x[1] & 31;
    const Word alpha = x[1] >> shift;
    const Word beta = x[2] << shift;
    const Word gamma = x[4] >> shift;
    x[2] = x[2] - gamma;
    x[3] = x[3] + beta;
    x[5] = (x[5] ^ beta) + gamma;
    x[6] = x[6] ^ alpha;
    y = y + alpha;
    if (r == 1) apply_spice(x, y, context);

    y = (y - x[3]) & mask;
    x[6] = x[6] + x[3];
    const Word delta = x[2] ^ x[5];
    const Word eta = delta & even_bits;
    x[0] = (x[0] ^ x[6]) + eta;
    x[1] = (x[1] ^ (y >> 11)) + (x[4] << 9);
    x[2] = x[2] ^ eta;
    x[3] = x[3] - delta;
    x[5] = x[5] ^ eta;
    x[6] = x[6] - (x[4] << 9);
    return y;
  }

  static Word inverse_mix(Head& x, Word y, std::size_t r, std::uint64_t mask,
                          const Context& context) {
    const Word delta = x[2] ^ x[5];
    const Word eta = delta & even_bits;
    x[6] = x[6] + (x[4] << 9);
    x[5] = x[5] ^ eta;
    x[3] = x[3] + delta;
    x[2] = x[2] ^ eta;
    x[1] = (x[1] - (x[4] << 9)) ^ (y >> 11);
    x[0] = (x[0] - eta) ^ x[6];
    x[6] = x[6] - x[3];
    y = y + x[3];

    if (r == 1) apply_spice(x, y, context);
    const Word shift = x[1] & 31;
    const Word alpha = x[1] >> shift;
    const Word gamma = x[4] >> shift;
    x[2] = x[2] + gamma;
    const Word beta = x[2] << shift;
    x[6] = x[6] ^ alpha;
    x[5] = (x[5] - gamma) ^ beta;
    x[3] = x[3] - beta;

    x[4] = x[4] + x[0];
    y = ((y - alpha - x[0]) ^ (x[6] << 9)) & mask;
    x[2] = x[2] ^ (y << 7);
    x[1] = x[1] + (x[6] >> 22);
    x[0] = x[0] ^ (x[5] >> 13);
    const LookUp words(context.table, x[0]);
    const Word u = words[0];
    const Word v = words[4 * r + 1];
    x[5] = (x[5] - x[2]) ^ y;
    x[4] = (x[4] ^ x[1]) - v;
    x[6] = x[6] ^ v;
    x[3] = x[3] - y;
    x[2] = x[2] ^ u;
    x[1] = x[1] - u;
    return y;
  }

  // Or for decryption, takes it off.
  static void apply_spice(Head& x, Word& y, const Context& context) {
    const auto& spice = context.spice;
    const auto add = [](Word a, Word b) { return Context::decrypt ? a - b : a + b; };
    const auto subtract = [](Word a, Word b) { return Context::decrypt ? a + b : a - b; };
    x[0] = add(x[0], spice[0]);
    x[1] = x[1] ^ spice[1];
    x[2] = subtract(x[2], spice[2]);
    x[3] = x[3] ^ spice[3];
    x[4] = add(x[4], spice[4]);
    x[5] = x[5] ^ spice[5];
    x[6] = subtract(x[6], spice[6]);
    y = y ^ spice[7];
  }
};

}  // namespace roundfold::cpu
