#include "models/cycle/hpc_segments.hpp"

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

constexpr Word medium_pi = pi + 128;
constexpr Word long_pi = pi + 512;

void medium_forward(std::size_t segment, Word& x, Word& y, const SegmentWires& in) {
  const Word z = in.u ^ in.v;
  const Word s0 = in.spice_word(0);
  if (segment == 0) {
    x ^= in.u << 8;
    y = (y + in.u) ^ x;
    x = ((x - (y >> 11)) ^ (y << 2)) - in.spice_word(4);
    x += (x << 32) ^ medium_pi;
  } else if (segment == 1) {
    x = undo_shifted_xor(x, 17);
    x = ((x ^ s0) + (s0 << 5)) ^ (s0 >> 4);
    y += s0 >> 4;
    x += x << (22 + x % 32);
  } else if (segment == 2) {
    x = (x ^ (x >> 23)) - in.spice_word(7);
    x = ((x ^ (in.v << 8)) - (z << 12)) ^ without_low_byte(z);
    y = (y ^ in.u) + (z >> 5) + x;
  } else {
    x = ((x + (y << 3)) ^ in.spice_word(2)) + in.constant;
    x = ((x + (x << 22)) ^ (y >> 4)) + in.spice_word(1);
    x ^= x >> (33 + in.round());
  }
}

void medium_backward(std::size_t segment, Word& x, Word& y, const SegmentWires& in) {
  const Word z = in.u ^ in.v;
  const Word s0 = in.spice_word(0);
  if (segment == 0) {
    x ^= x >> (33 + in.round());
    x = (x - in.spice_word(1)) ^ (y >> 4);
  } else if (segment == 1) {
    x = ((undo_shifted_add(x, 22) - in.constant) ^ in.spice_word(2)) - (y << 3);
  } else if (segment == 2) {
    y = (y - x - (z >> 5)) ^ in.u;
    x = ((x ^ without_low_byte(z)) + (z << 12)) ^ (in.v << 8);
    x = undo_shifted_xor(x + in.spice_word(7), 23);
  } else {
    x = undo_shifted_add(x, 22 + x % 32);
    y -= s0 >> 4;
    x = ((x ^ (s0 >> 4)) - (s0 << 5)) ^ s0;
    x ^= x >> 17;
    x -= ((x - medium_pi) << 32) ^ medium_pi;
    x = ((x + in.spice_word(4)) ^ (y << 2)) + (y >> 11);
  }
}

// clang-format off

void long_forward(std::size_t segment, WideBlock& block, const SegmentWires& in) {
  auto& [x0, x1, x2, x3, x4, x5, x6, y] = block;
  const Word z = in.u ^ in.v;
  const Word s4 = in.spice_word(4);
  if (segment == 0) {
    x0 = (x0 ^ (in.v << 8)) - (z << 12);
    y = (y + z) ^ x0;
    x1 = (x1 + in.u + (z >> 5) + y) ^ (y << 13) ^ in.spice_word(1);
    x0 += in.spice_word(0) - (y >> 11) + (x1 << (9 + in.round()));
    x1 += (x0 >> 3) ^ long_pi;
    x0 = (x0 ^ (x1 >> 4)) + in.spice_word(2);
    x1 = ((x1 + s4) ^ (s4 >> 3)) - (s4 << 5);
    x0 ^= x1;
  } else if (segment == 1) {
    x6 = (x6 + x0) ^ (x3 << 11);  x1 += x6 >> 13;  x6 += x5 << 7;  x4 ^= x6;
    x5 = (x5 ^ x1) + (x4 << 15);  x0 -= x5 >> 7;   x5 ^= x3 >> 9;  x2 ^= x5;
    x4 = (x4 - x2) ^ (x1 >> 10);  x0 ^= x4 << 3;   x4 -= x2 << 6;  x3 += x4;
    x3 = (x3 ^ x2) - (x0 >> 7);   x2 ^= x3 << 15;  x3 ^= x1 << 5;  x1 += x3;
  } else if (segment == 2) {
    x2 = (x2 ^ x1) + (x0 << 13);  x1 -= x2 >> 5;   x2 -= x1 >> 8;  x0 ^= x2;
    x1 = (x1 ^ in.constant) + (x0 << 19);
    x0 -= x1 >> 27;
    x1 ^= in.spice_word(7);
    y -= x1;
    x0 += x1 & (x1 >> 5);
    x1 ^= x0 >> (x0 % 32);
  } else {
    x0 ^= in.u;
  }
}

void long_backward(std::size_t segment, WideBlock& block, const SegmentWires& in) {
  auto& [x0, x1, x2, x3, x4, x5, x6, y] = block;
  const Word z = in.u ^ in.v;
  const Word s4 = in.spice_word(4);
  if (segment == 0) {
    x0 ^= in.u;
    x1 ^= x0 >> (x0 % 32);
    x0 -= x1 & (x1 >> 5);
    y += x1;
    x1 ^= in.spice_word(7);
    x0 += x1 >> 27;
    x1 = (x1 - (x0 << 19)) ^ in.constant;
  } else if (segment == 1) {
    x0 ^= x2;  x2 += x1 >> 8;  x1 += x2 >> 5;   x2 = (x2 - (x0 << 13)) ^ x1;
    x1 -= x3;  x3 ^= x1 << 5;  x2 ^= x3 << 15;  x3 = (x3 + (x0 >> 7)) ^ x2;
    x3 -= x4;  x4 += x2 << 6;  x0 ^= x4 << 3;   x4 = (x4 ^ (x1 >> 10)) + x2;
    x2 ^= x5;  x5 ^= x3 >> 9;  x0 += x5 >> 7;   x5 = (x5 - (x4 << 15)) ^ x1;
  } else if (segment == 2) {
    x4 ^= x6;  x6 -= x5 << 7;  x1 -= x6 >> 13;  x6 = (x6 ^ (x3 << 11)) - x0;
    x0 ^= x1;
    x1 = ((x1 + (s4 << 5)) ^ (s4 >> 3)) - s4;
    x0 = (x0 - in.spice_word(2)) ^ (x1 >> 4);
    x1 -= (x0 >> 3) ^ long_pi;
    x0 -= in.spice_word(0) - (y >> 11) + (x1 << (9 + in.round()));
  } else {
    x1 = (x1 ^ (y << 13) ^ in.spice_word(1)) - in.u - (z >> 5) - y;
    y = (y ^ x0) - z;
    x0 = (x0 + (z << 12)) ^ (in.v << 8);
  }
}

// clang-format on

}  // namespace

WideBlock undo_first_look_up(WideBlock block, Word u) {
  return {block[0] ^ (u << 8), (block[1] ^ block[0]) - u};
}

WideBlock medium_segment(std::size_t segment, WideBlock block, const SegmentWires& wires) {
  if (wires.decrypt && segment == 0 && wires.lap != 0) block = undo_first_look_up(block, wires.u);
  (wires.decrypt ? medium_backward : medium_forward)(segment, block[0], block[1], wires);
  return block;
}

WideBlock long_segment(std::size_t segment, WideBlock block, const SegmentWires& wires) {
  (wires.decrypt ? long_backward : long_forward)(segment, block, wires);
  return block;
}

Word medium_index(const WideBlock& block, const SegmentWires& wires) {
  const Word x = block[0];
  return wires.decrypt ? x : (x ^ (x >> 23)) - wires.spice_word(7);
}

Word long_index(const WideBlock& block, const SegmentWires& wires) {
  return block[wires.decrypt ? 0 : 1];
}

}  // namespace roundfold::hpc
