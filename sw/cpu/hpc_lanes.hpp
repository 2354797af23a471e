// The types over which HPC's rounds are written. Each holds one word of `count` blocks, and acts
// like a 64-bit number. Blocks lie `stride` bytes apart.
//
// An instruction set's file gives `Lanes` a type that is private to that file. All of the kernel
// depends on it, so the linker can never take one set's code in place of another's. It supplies:
//   Vector, count            a word of `count` blocks
//   Index, low_bytes         the low byte of each lane
//   look_up                  a table's words at an Index
//   load, store              1 to 8 bytes of each block
//   load_pair, store_pair    16 bytes of each block, as two vectors
//   settled                  its argument, which the compiler must then compute as it is written
#pragma once

#include <cstddef>
#include <cstdint>

namespace roundfold::cpu {

template <typename Isa>
struct Lanes {
  using Vector = typename Isa::Vector;
  using Index = typename Isa::Index;
  static constexpr std::size_t count = Isa::count;

  Lanes() = default;
  Lanes(std::uint64_t word) : value(Vector{} + word) {}

  static Lanes of(Vector vector) {
    Lanes lanes;
    lanes.value = vector;
    return lanes;
  }

  friend Lanes operator+(Lanes a, Lanes b) { return of(a.value + b.value); }
  friend Lanes operator-(Lanes a, Lanes b) { return of(a.value - b.value); }
  friend Lanes operator^(Lanes a, Lanes b) { return of(a.value ^ b.value); }
  friend Lanes operator&(Lanes a, Lanes b) { return of(a.value & b.value); }
  friend Lanes operator<<(Lanes a, Lanes b) { return of(a.value << b.value); }
  friend Lanes operator>>(Lanes a, Lanes b) { return of(a.value >> b.value); }
  friend Lanes operator<<(Lanes a, std::size_t bits) { return of(a.value << bits); }
  friend Lanes operator>>(Lanes a, std::size_t bits) { return of(a.value >> bits); }
  friend Lanes settled(Lanes a) { return of(Isa::settled(a.value)); }

  void low_bytes(Index& index) const { Isa::low_bytes(value, index); }

  static Lanes look_up(const std::uint64_t* table, const Index& index) {
    return of(Isa::look_up(table, index));
  }

  void load(const std::uint8_t* bytes, std::size_t stride, std::size_t length) {
    value = Isa::load(bytes, stride, length);
  }

  void store(std::uint8_t* bytes, std::size_t stride, std::size_t length) const {
    Isa::store(value, bytes, stride, length);
  }

  static void load_pair(Lanes& a, Lanes& b, const std::uint8_t* bytes, std::size_t stride) {
    Isa::load_pair(a.value, b.value, bytes, stride);
  }

  static void store_pair(Lanes a, Lanes b, std::uint8_t* bytes, std::size_t stride) {
    Isa::store_pair(a.value, b.value, bytes, stride);
  }

  Vector value;
};

// Twice the blocks. Nearly every step of HPC waits for the one before, so a processor is kept busy
// only by the steps of several blocks in turn.
template <typename Half>
struct Twin {
  struct Index {
    typename Half::Index low;
    typename Half::Index high;
  };
  static constexpr std::size_t count = 2 * Half::count;

  Twin() = default;
  Twin(std::uint64_t word) : low(word), high(word) {}
  Twin(Half first, Half second) : low(first), high(second) {}

  friend Twin operator+(Twin a, Twin b) { return {a.low + b.low, a.high + b.high}; }
  friend Twin operator-(Twin a, Twin b) { return {a.low - b.low, a.high - b.high}; }
  friend Twin operator^(Twin a, Twin b) { return {a.low ^ b.low, a.high ^ b.high}; }
  friend Twin operator&(Twin a, Twin b) { return {a.low & b.low, a.high & b.high}; }
  friend Twin operator<<(Twin a, Twin b) { return {a.low << b.low, a.high << b.high}; }
  friend Twin operator>>(Twin a, Twin b) { return {a.low >> b.low, a.high >> b.high}; }
  friend Twin operator<<(Twin a, std::size_t bits) { return {a.low << bits, a.high << bits}; }
  friend Twin operator>>(Twin a, std::size_t bits) { return {a.low >> bits, a.high >> bits}; }
  friend Twin settled(Twin a) { return {settled(a.low), settled(a.high)}; }

  void low_bytes(Index& index) const {
    low.low_bytes(index.low);
    high.low_bytes(index.high);
  }

  static Twin look_up(const std::uint64_t* table, const Index& index) {
    return {Half::look_up(table, index.low), Half::look_up(table, index.high)};
  }

  void load(const std::uint8_t* bytes, std::size_t stride, std::size_t length) {
    low.load(bytes, stride, length);
    high.load(bytes + Half::count * stride, stride, length);
  }

  void store(std::uint8_t* bytes, std::size_t stride, std::size_t length) const {
    low.store(bytes, stride, length);
    high.store(bytes + Half::count * stride, stride, length);
  }

  static void load_pair(Twin& a, Twin& b, const std::uint8_t* bytes, std::size_t stride) {
    Half::load_pair(a.low, b.low, bytes, stride);
    Half::load_pair(a.high, b.high, bytes + Half::count * stride, stride);
  }

  static void store_pair(Twin a, Twin b, std::uint8_t* bytes, std::size_t stride) {
    Half::store_pair(a.low, b.low, bytes, stride);
    Half::store_pair(a.high, b.high, bytes + Half::count * stride, stride);
  }

  Half low;
  Half high;
};

// The table's words at the low bytes of `x`, and at given distances after them.
template <typename Word>
class LookUp {
 public:
  LookUp(const std::uint64_t* table, Word x) : table_(table) { x.low_bytes(index_); }

  Word operator[](std::size_t distance) const { return Word::look_up(table_ + distance, index_); }

 private:
  const std::uint64_t* table_;
  typename Word::Index index_;
};

}  // namespace roundfold::cpu
