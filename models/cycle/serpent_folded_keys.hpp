// The sources of a folded Serpent core's subkeys. Word is as wide as the ports.
#pragma once

#include <optional>

#include "models/cycle/serpent_parts.hpp"

namespace roundfold::serpent {

template <typename Word>
struct FoldedKeyWires {
  bool clear = false;
  bool load = false;
  bool last = false;
  bool beat_is_full = false;
  Word padded = 0;
  bool ready = false;  // for a prekey
};

// The low columns of four words, as one beat.
template <typename Word>
Word packed_columns(const Block& words) {
  constexpr std::size_t columns = 2 * sizeof(Word);
  std::uint32_t packed = 0;
  for (std::size_t j = 0; j < 4; ++j) packed |= low_bits(words[j], columns) << (columns * j);
  return static_cast<Word>(packed);
}

// rf_serpent_folded_keys
template <typename Word>
class FoldedKeys {
 public:
  using Wires = FoldedKeyWires<Word>;

  void probe(const ProbeScope& scope, const bool& ram_known) const {
    scope.add("phase_q", place_.phase_q);
    scope.add("place_q", place_.place_q, bytes_for(place_bits));
    scope.add("mark_due_q", mark_due_q_);
    scope.add("tick_q", work_.tick_q);
    scope.add("lead_in_q", work_.lead_in_q);
    scope.once(ram_known).add("read_q", read_q_);
    scope.add("sum_q", work_.sum_q);
    scope.add("carry_q", work_.carry_q, bytes_for(carry_bits));
    scope.once(ram_known).add("words_q", words_q_);
  }

  [[nodiscard]] bool key_is_full() const { return word() == 0; }
  [[nodiscard]] bool takes_key() const { return place_.phase_q == Phase::loading; }
  [[nodiscard]] bool valid() const { return summed() && !work_.lead_in_q; }
  [[nodiscard]] Word prekey() const {
    return static_cast<Word>(sum() << carry_bits | work_.carry_q);
  }

  void clock(const Wires& wires) {
    const bool expanding = place_.phase_q == Phase::expanding;
    const bool restart = wires.clear || (expanding && word() == 4 * (rounds + 1));
    const std::optional<Word> write = written(wires);
    const Work work = restart || !expanding ? Work{} : next_work(wires.ready);
    const Place place = restart ? Place{} : next_place(wires, write.has_value());

    if (write) {
      words_q_[place_.place_q % words_q_.size()] = *write;
    } else if (!summed()) {
      read_q_ = words_q_[(word() + 16 - taps[work_.tick_q]) % 16 * beats + tap_beat()];
    }
    mark_due_q_ = wires.load && wires.beat_is_full;
    work_ = work;
    place_ = place;
  }

 private:
  static constexpr std::uint32_t width = 8 * sizeof(Word);
  static constexpr std::uint32_t beats = 32 / width;  // in a word
  static constexpr std::uint32_t place_bits = std::bit_width(256 * beats - 1);
  static constexpr std::uint32_t carry_bits = 11 % width;
  static constexpr std::array<std::uint32_t, 4> taps{8, 5, 3, 1};

  enum class Phase : std::uint8_t { wiping, loading, padding, expanding };

  struct Place {
    Phase phase_q = Phase::wiping;
    std::uint32_t place_q = (256 - 24) * beats;
  };

  struct Work {
    std::uint8_t tick_q = 0;
    bool lead_in_q = true;
    Word sum_q = 0;
    std::uint32_t carry_q = 0;
  };

  [[nodiscard]] std::uint32_t word() const { return place_.place_q / beats; }
  [[nodiscard]] bool summed() const { return work_.tick_q == taps.size(); }
  [[nodiscard]] std::uint32_t sum() const { return work_.sum_q ^ read_q_; }

  [[nodiscard]] std::uint32_t tap_beat() const {
    return (place_.place_q - 11 / width - (work_.lead_in_q ? 1 : 0)) % beats;
  }

  [[nodiscard]] std::optional<Word> written(const Wires& wires) const {
    const Phase phase = place_.phase_q;
    if (phase == Phase::wiping) return 0;
    if (wires.load && !key_is_full()) return wires.padded;
    if (phase == Phase::padding && !key_is_full()) return mark_due_q_ ? 1 : 0;
    if (valid() && wires.ready) return prekey();
    return std::nullopt;
  }

  [[nodiscard]] Place next_place(const Wires& wires, bool write) const {
    Place next = place_;
    if (write) next.place_q = low_bits(place_.place_q + 1, place_bits);
    const bool at_key = next.place_q == (256 - 8) * beats;
    if (place_.phase_q == Phase::wiping && at_key) next.phase_q = Phase::loading;
    if (wires.load && wires.last) next.phase_q = Phase::padding;
    if (place_.phase_q == Phase::padding && key_is_full()) next.phase_q = Phase::expanding;
    return next;
  }

  [[nodiscard]] Work next_work(bool ready) const {
    Work next = work_;
    if (!summed()) {
      const std::uint32_t constant = (golden_ratio ^ word()) >> (width * tap_beat());
      next.sum_q = static_cast<Word>(work_.tick_q == 0 ? constant : sum());
      ++next.tick_q;
    } else if (work_.lead_in_q || ready) {
      next.tick_q = 0;
      next.lead_in_q = !work_.lead_in_q && (place_.place_q + 1) % beats == 0;
      next.carry_q = sum() >> (width - carry_bits);
    }
    return next;
  }

  Place place_;
  Work work_;
  bool mark_due_q_ = false;
  std::array<Word, 16 * beats> words_q_{};
  Word read_q_ = 0;
};

// rf_serpent_folded_window
template <typename Word>
class FoldedWindow {
 public:
  void probe(const ProbeScope& scope) const {
    scope.add("phase_q", now_.phase_q);
    scope.add("place_q", now_.place_q);
    scope.add("mark_due_q", now_.mark_due_q);
    scope.add("word_q", now_.word_q);
    scope.add("word_is_whole_q", now_.word_is_whole_q);
    scope.add("subkey_q", now_.subkey_q);
    scope.add("tick_q", now_.tick_q);
    scope.add("window_q", now_.window_q);
    scope.add("columns_q", now_.columns_q);
  }

  [[nodiscard]] bool key_is_full() const { return now_.place_q == 8 * beats; }
  [[nodiscard]] bool loaded() const { return now_.phase_q == Phase::padding && key_is_full(); }
  [[nodiscard]] Word columns() const { return now_.columns_q; }
  [[nodiscard]] bool ready(std::size_t subkey) const {
    return now_.phase_q == Phase::resting && now_.subkey_q == subkey;
  }

  void clock(const FoldedKeyWires<Word>& wires, std::size_t subkey, std::size_t shift) {
    Registers next = now_;
    gather_key(next, wires);
    if (now_.phase_q == Phase::resting) {
      if (wires.load && wires.last) next.phase_q = Phase::padding;
      if (now_.subkey_q != subkey) start_step(next, now_.subkey_q < subkey);
    } else if (now_.phase_q == Phase::padding) {
      if (loaded()) next.phase_q = Phase::forward;
    } else {
      slide(next);
    }

    Block picked{};
    for (std::size_t j = 0; j < 4; ++j) picked[j] = now_.window_q[4 + j] >> (width / 4 * shift);
    next.columns_q = packed_columns<Word>(subkey_from_prekeys(picked, now_.subkey_q));
    now_ = wires.clear ? Registers{} : next;
  }

 private:
  static constexpr std::size_t width = 8 * sizeof(Word);
  static constexpr std::size_t beats = 32 / width;  // in a word

  enum class Phase : std::uint8_t { resting, padding, forward, backward };

  struct Registers {
    Phase phase_q = Phase::resting;
    std::uint8_t place_q = 0;
    bool mark_due_q = false;
    bool word_is_whole_q = false;
    std::uint8_t subkey_q = 0;
    std::uint8_t tick_q = 0;
    std::uint32_t word_q = 0;
    Prekeys window_q{};
    Word columns_q = 0;
  };

  void gather_key(Registers& next, const FoldedKeyWires<Word>& wires) const {
    const bool padding = now_.phase_q == Phase::padding;
    const bool takes_beat = (wires.load || padding) && !key_is_full();
    next.mark_due_q = wires.load && wires.beat_is_full;
    next.word_is_whole_q = takes_beat && (now_.place_q + 1) % beats == 0;
    if (loaded()) {
      next.place_q = 0;
      next.word_q = 0;
    } else if (takes_beat) {
      const std::uint64_t beat = padding ? Word{now_.mark_due_q} : wires.padded;
      ++next.place_q;
      next.word_q = low_bits((beat << 32 | now_.word_q) >> width, 32);
    }
    if (now_.word_is_whole_q) {
      std::shift_left(next.window_q.begin(), next.window_q.end(), 1);
      next.window_q.back() = now_.word_q;
    }
  }

  static void start_step(Registers& next, bool forward) {
    next.phase_q = forward ? Phase::forward : Phase::backward;
    if (forward) ++next.subkey_q;
  }

  void slide(Registers& next) const {
    const bool forward = now_.phase_q == Phase::forward;
    const std::uint32_t first = 4 * now_.subkey_q;
    next.window_q = forward ? next_prekeys(now_.window_q, first + now_.tick_q)
                            : previous_prekeys(now_.window_q, first + 3 - now_.tick_q);
    if (++next.tick_q < 4) return;

    next.tick_q = 0;
    next.phase_q = Phase::resting;
    if (!forward) --next.subkey_q;
  }

  Registers now_;
};

}  // namespace roundfold::serpent
