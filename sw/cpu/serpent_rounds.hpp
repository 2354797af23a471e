// Serpent's rounds, written once over a lane type.
//
// A lane type supplies:
//   Vector, count        a word of `count` blocks, with ^ of a vector or a Subkey
//   Subkey               the type of the subkeys' words
//   circuits, gate<F>    the S-boxes, and a gate of them or of the linear transform
//   rotate_left<N>, shift_left<N>
//   Row, load, store     `count` blocks, to and from four vectors; see batches.hpp
//   load_counters        if it can count, in place of `load`
#pragma once

#include "sw/cpu/batches.hpp"
#include "sw/cpu/serpent_circuits.hpp"
#include "sw/cpu/serpent_kernels.hpp"
#include "sw/cpu/unrolled.hpp"

namespace roundfold::cpu {

inline constexpr std::uint8_t xor_of_three = 0x96;

// For instruction sets that have nothing better.
struct TwoInputGates {
  template <std::uint8_t Function, typename Vector>
  static constexpr Vector gate(Vector a, Vector b, Vector c) {
    if constexpr (Function == sboxes::a_and_b) {
      return a & b;
    } else if constexpr (Function == sboxes::a_or_b) {
      return a | b;
    } else if constexpr (Function == sboxes::a_xor_b) {
      return a ^ b;
    } else if constexpr (Function == sboxes::not_a_and_b) {
      return ~a & b;
    } else {
      static_assert(Function == xor_of_three);
      return a ^ b ^ c;
    }
  }
};

// The four words of `Lanes::count` blocks. Each half of a round is a list of small steps, so that
// the halves of two states can be woven together.
template <typename Lanes, bool Decrypt = false>
class SerpentState {
 public:
  using Vector = typename Lanes::Vector;
  using Subkey = typename Lanes::Subkey;

  static constexpr std::size_t linear_steps = 10;

  static constexpr const SerpentCircuit& circuit(std::size_t box) {
    return Lanes::circuits[box + (Decrypt ? 8 : 0)];
  }

  void mix_key(const Subkey* subkey) {
    unrolled<4>([&]<std::size_t J>() { x[J] ^= subkey[J]; });
  }

  // The last gate also puts the outputs in place.
  template <std::size_t Box, std::size_t Gate>
  void gate() {
    constexpr sboxes::Gate own = circuit(Box).gates[Gate];
    x[4 + Gate] =
        Lanes::template gate<own.function>(x[own.inputs[0]], x[own.inputs[1]], x[own.inputs[2]]);
    if constexpr (Gate + 1 == circuit(Box).gate_count) {
      unrolled<4>([&]<std::size_t J>() { x[J] = x[circuit(Box).outputs[J]]; });
    }
  }

  template <std::size_t Box>
  void substitute() {
    unrolled<circuit(Box).gate_count>([&]<std::size_t Gate>() { gate<Box, Gate>(); });
  }

  // Every step is its own inverse or a rotation, so decryption takes them backwards.
  template <std::size_t Step>
  constexpr void linear_step() {
    constexpr std::size_t step = Decrypt ? linear_steps - 1 - Step : Step;
    if (step == 0) rotate<13>(x[0]);
    if (step == 1) rotate<3>(x[2]);
    if (step == 2) add(x[1], x[0], x[2]);
    if (step == 3) add(x[3], x[2], Lanes::template shift_left<3>(x[0]));
    if (step == 4) rotate<1>(x[1]);
    if (step == 5) rotate<7>(x[3]);
    if (step == 6) add(x[0], x[1], x[3]);
    if (step == 7) add(x[2], Lanes::template shift_left<7>(x[1]), x[3]);
    if (step == 8) rotate<5>(x[0]);
    if (step == 9) rotate<22>(x[2]);
  }

  constexpr void linear() {
    unrolled<linear_steps>([&]<std::size_t Step>() { linear_step<Step>(); });
  }

  // The words, and then the outputs of an S-box's gates. std::array would drop the vector type's
  // attributes.
  Vector x[4 + SerpentCircuit::most_gates];  // NOLINT(modernize-avoid-c-arrays)

 private:
  template <int Bits>
  static constexpr void rotate(Vector& word) {
    word = Lanes::template rotate_left < Decrypt ? 32 - Bits : Bits > (word);
  }

  static constexpr void add(Vector& word, Vector a, Vector b) {
    word = Lanes::template gate<xor_of_three>(word, a, b);
  }
};

// With two states, one runs half a round ahead. That spreads the shifts, for which a processor has
// the fewest ports, evenly among the gates.
template <typename Lanes, std::size_t States, bool Decrypt>
class SerpentBatch {
 public:
  static constexpr std::size_t blocks = States * Lanes::count;
  static constexpr std::size_t block_bytes = 16;

  [[gnu::flatten, gnu::noinline]] static void run(const void* subkeys, const BlockCall& call,
                                                  std::size_t first) {
    State ahead;
    State behind;
    load(call, first, ahead);
    if constexpr (paired) load(call, first + Lanes::count, behind);
    run_rounds(static_cast<const Subkey*>(subkeys), ahead, behind);
    store(call, first, ahead);
    if constexpr (paired) store(call, first + Lanes::count, behind);
  }

 private:
  using State = SerpentState<Lanes, Decrypt>;
  using Subkey = typename Lanes::Subkey;

  static constexpr bool paired = States == 2;
  static constexpr std::ptrdiff_t stride = Decrypt ? -4 : 4;

  static void load(const BlockCall& call, std::size_t first, State& state) {
    if constexpr (!Decrypt && requires { Lanes::load_counters; }) {
      const auto counter = static_cast<std::uint32_t>(call.counter + first);
      if (call.counts) return Lanes::load_counters(call.input, counter, state.x);
    }
    Rows<Lanes>::read(call, first * block_bytes, [&](auto read) { Lanes::load(read, state.x); });
  }

  static void store(const BlockCall& call, std::size_t first, State& state) {
    Rows<Lanes>::write(call, first * block_bytes,
                       [&](auto write) { Lanes::store(state.x, write); });
  }

  // The key and S-box of one state, among the linear steps of `other` if there is one. `Turn` is
  // the round's place among eight, in the order in which they are run.
  template <std::size_t Turn, typename... Other>
  static void substitute(State& state, const Subkey* subkey, Other&... other) {
    constexpr std::size_t box = Decrypt ? 7 - Turn : Turn;
    constexpr std::size_t gates = State::circuit(box).gate_count;
    if (!Decrypt) state.mix_key(subkey);
    unrolled<State::linear_steps>([&]<std::size_t Step>() {
      (other.template linear_step<Step>(), ...);
      constexpr std::size_t done = Step * gates / State::linear_steps;
      unrolled<(Step + 1) * gates / State::linear_steps - done>(
          [&]<std::size_t N>() { state.template gate<box, done + N>(); });
    });
    if (Decrypt) state.mix_key(subkey);
  }

  // From just after one S-box of `ahead` to just after its next.
  template <std::size_t Turn>
  static void advance(const Subkey* subkey, State& ahead, State& behind) {
    if constexpr (paired) {
      substitute<Turn>(behind, subkey, ahead);
      substitute<(Turn + 1) % 8>(ahead, subkey + stride, behind);
    } else {
      ahead.linear();
      substitute<(Turn + 1) % 8>(ahead, subkey + stride);
    }
  }

  // Eight rounds a pass keep the loop within the caches of decoded instructions.
  static void run_rounds(const Subkey* subkeys, State& ahead, State& behind) {
    const auto whiten = [&] {
      ahead.mix_key(subkeys + serpent_subkey_words - 4);
      if constexpr (paired) behind.mix_key(subkeys + serpent_subkey_words - 4);
    };
    if (Decrypt) whiten();
    const Subkey* subkey = Decrypt ? subkeys + 31 * 4 : subkeys;
    const Subkey* const last = subkey + 31 * stride;
    substitute<0>(ahead, subkey);
    for (;; subkey += stride) {
      unrolled<7>([&]<std::size_t Turn>() {
        advance<Turn>(subkey + std::ptrdiff_t{Turn} * stride, ahead, behind);
      });
      subkey += 7 * stride;
      if (subkey == last) break;
      advance<7>(subkey, ahead, behind);
    }
    if constexpr (paired) substitute<7>(behind, last);
    if (!Decrypt) whiten();
  }
};

template <typename Lanes, std::size_t States, bool Decrypt>
void run_serpent(const void* subkeys, const BlockCall& call) {
  run_batches<SerpentBatch<Lanes, States, Decrypt>, SerpentBatch<Lanes, 1, Decrypt>>(subkeys, call);
}

}  // namespace roundfold::cpu
