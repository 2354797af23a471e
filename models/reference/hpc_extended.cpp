// HPC-Extended, for blocks of more than 512 bits: its step, visiting orders and schedule.
#include <algorithm>
#include <bit>

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

constexpr Word even_bits = 0x5555555555555555;
constexpr std::size_t passes = 3;

Word mask_of_word(std::size_t q, std::size_t bits) {
  return q == words_in(bits) - 1 ? last_word_mask(bits) : ~Word{0};
}

// Between the passes come steps on word 7, each given by its `r`, and additions of the block size.
constexpr std::size_t add_size = 8;
const std::array<std::vector<std::size_t>, passes + 1> interludes{
    {{0, 1, 2}, {0, add_size, 0, 1, add_size}, {1, add_size, 0, 1, add_size}, {0, 0, 1, 2}}};

// One step for each word of `order`. The first seven words stand for the registers `x`.
template <typename Step>
void visit(Step step, std::span<Word> block, const std::vector<std::uint32_t>& order, std::size_t r,
           const Context& context) {
  constexpr std::size_t lead = 16;
  State state;
  std::copy_n(block.begin(), state.x.size(), state.x.begin());
  for (std::size_t i = 0; i < order.size(); ++i) {
    // A block far larger than the cache would otherwise spend most of its time waiting for memory.
    if (i + lead < order.size()) __builtin_prefetch(&block[order[i + lead]]);
    state.y = block[order[i]];
    state = step(state, order[i], r, context);
    block[order[i]] = state.y;
  }
  std::ranges::copy(state.x, block.begin());
}

template <typename Item>
std::vector<Item> reversed(std::vector<Item> items) {
  std::ranges::reverse(items);
  return items;
}

}  // namespace

State mix(State state, std::size_t q, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = mask_of_word(q, bits);
  auto& [x0, x1, x2, x3, x4, x5, x6] = state.x;
  Word& y = state.y;

  const Word u = look_up(table, x0);
  const Word v = look_up(table, x0 + 4 * r + 1);
  x1 += u;
  x2 ^= u;
  x3 += y;
  x6 ^= v;
  x4 = (x4 + v) ^ x1;
  x5 = (x5 ^ y) + x2;
  x0 ^= x5 >> 13;
  x1 -= x6 >> 22;
  x2 ^= y << 7;
  y = ((y ^ (x6 << 9)) + x0) & mask;
  x4 -= x0;

  const Word shift = x1 % 32;
  const Word alpha = x1 >> shift;
  const Word beta = x2 << shift;
  const Word gamma = x4 >> shift;
  x2 -= gamma;
  x3 += beta;
  x5 = (x5 ^ beta) + gamma;
  x6 ^= alpha;
  y = (y + alpha) & mask;

  if (r == 1) {
    x0 += spice[0];
    x1 ^= spice[1];
    x2 -= spice[2];
    x3 ^= spice[3];
    x4 += spice[4];
    x5 ^= spice[5];
    x6 -= spice[6];
    y = (y ^ spice[7]) & mask;
  }

  y = (y - x3) & mask;
  x1 ^= y >> 11;
  x6 += x3;
  x0 ^= x6;
  const Word delta = x2 ^ x5;
  const Word eta = delta & even_bits;
  x3 -= delta;
  x2 ^= eta;
  x5 ^= eta;
  x0 += eta;
  x6 -= x4 << 9;
  x1 += x4 << 9;
  return state;
}

State inverse_mix(State state, std::size_t q, std::size_t r, const Context& context) {
  const auto& [table, spice, bits] = context;
  const Word mask = mask_of_word(q, bits);
  auto& [x0, x1, x2, x3, x4, x5, x6] = state.x;
  Word& y = state.y;

  x1 -= x4 << 9;
  x6 += x4 << 9;
  const Word delta = x2 ^ x5;
  const Word eta = delta & even_bits;
  x0 -= eta;
  x5 ^= eta;
  x2 ^= eta;
  x3 += delta;
  x0 ^= x6;
  x6 -= x3;
  x1 ^= y >> 11;
  y = (y + x3) & mask;

  if (r == 1) {
    x0 -= spice[0];
    x1 ^= spice[1];
    x2 += spice[2];
    x3 ^= spice[3];
    x4 -= spice[4];
    x5 ^= spice[5];
    x6 += spice[6];
    y = (y ^ spice[7]) & mask;
  }

  const Word shift = x1 % 32;
  const Word alpha = x1 >> shift;
  const Word gamma = x4 >> shift;
  x2 += gamma;
  const Word beta = x2 << shift;
  y = (y - alpha) & mask;
  x6 ^= alpha;
  x5 = (x5 - gamma) ^ beta;
  x3 -= beta;

  x4 += x0;
  y = ((y - x0) ^ (x6 << 9)) & mask;
  x2 ^= y << 7;
  x1 += x6 >> 22;
  x0 ^= x5 >> 13;
  const Word u = look_up(table, x0);
  const Word v = look_up(table, x0 + 4 * r + 1);
  x5 = (x5 - x2) ^ y;
  x4 = (x4 ^ x1) - v;
  x6 ^= v;
  x3 -= y;
  x2 ^= u;
  x1 -= u;
  return state;
}

std::vector<std::uint32_t> visiting_order(std::size_t pass, std::size_t words) {
  require(pass < passes, "HPC-Extended has the passes 0, 1 and 2");
  require(words > 8 && words <= words_in(most_block_bits), "HPC-Extended has 9 to 2^31 words");
  const std::size_t degree = std::bit_width(words - 1);
  const Word size = Word{1} << degree;
  const auto next = [&](Word q) {
    if (pass == 0) return (q + 1) % size;
    if (pass == 1) return (5 * q + 1) % size;
    return 2 * q >= size ? 2 * q ^ polynomials[degree] : 2 * q;
  };

  std::vector<std::uint32_t> order;
  order.reserve(words - 8);
  for (Word q = pass == 2 ? 1 : 0; order.size() < words - 8; q = next(q)) {
    if (q >= 8 && q < words) order.push_back(static_cast<std::uint32_t>(q));
  }
  return order;
}

void encrypt_extended(std::span<Word> block, const Context& context) {
  for (std::size_t pass = 0; pass <= passes; ++pass) {
    for (const std::size_t r : interludes[pass]) {
      if (r == add_size) {
        block[0] += context.bits;
      } else {
        visit(mix, block, {7}, r, context);
      }
    }
    if (pass == passes) break;
    visit(mix, block, visiting_order(pass, block.size()), 0, context);
  }
}

void decrypt_extended(std::span<Word> block, const Context& context) {
  for (std::size_t pass = passes;; --pass) {
    for (const std::size_t r : reversed(interludes[pass])) {
      if (r == add_size) {
        block[0] -= context.bits;
      } else {
        visit(inverse_mix, block, {7}, r, context);
      }
    }
    if (pass == 0) break;
    visit(inverse_mix, block, reversed(visiting_order(pass - 1, block.size())), 0, context);
  }
}

}  // namespace roundfold::hpc
