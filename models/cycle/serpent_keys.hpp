// The sources of a wide Serpent core's subkeys, each the model of one RTL module.
#pragma once

#include "models/cycle/serpent.hpp"
#include "models/cycle/serpent_parts.hpp"

namespace roundfold::serpent {

// The wires that every source sees at a clock edge.
struct KeyWires {
  bool clear = false;
  bool load = false;
  Prekeys key{};  // padded, and meaningful only with `load`
};

// What a loop asks of its source.
struct Fetch {
  bool wanted = false;
  bool decrypt = false;
  bool turning = false;
  std::uint8_t tick = 0;
};

// rf_serpent_expander
class Expander {
 public:
  void probe(const ProbeScope& scope) const;
  void clock(const KeyWires& wires);

  [[nodiscard]] bool busy() const { return busy_q_; }
  [[nodiscard]] bool valid() const { return work_.valid_q; }
  [[nodiscard]] bool last() const { return valid() && work_.started_q == rounds + 1; }
  [[nodiscard]] const Block& subkey() const { return work_.subkey_q; }

 private:
  static constexpr std::uint8_t first_tick = 4;
  static constexpr std::uint8_t last_word_tick = 7;

  struct Work {
    bool valid_q = false;
    std::uint8_t tick_q = first_tick;
    std::uint8_t started_q = 0;
    std::uint8_t box_q = 0;
    std::uint32_t columns_q = 0;
    Block subkey_q{};
  };

  [[nodiscard]] Work next_work() const;

  bool busy_q_ = false;
  Prekeys window_q_{};
  Work work_;
};

// rf_serpent_stored_keys
class StoredKeys {
 public:
  explicit StoredKeys(const CoreShape& shape);

  void probe(const ProbeScope& scope) const;
  void clock(const KeyWires& wires, const Fetch& fetch);

  [[nodiscard]] bool busy() const { return expander_.busy() || flushing_q_; }
  [[nodiscard]] bool erasing() const { return flushing_q_; }
  [[nodiscard]] bool done() const { return expander_.last(); }
  [[nodiscard]] const Block& subkey(std::size_t step, const Fetch& fetch) const;

 private:
  struct Bank {
    std::vector<Block> subkeys_q;
    Block fetched_q{};
  };

  Expander expander_;
  std::vector<Bank> banks_;
  std::uint8_t address_q_ = 0;
  bool wiping_q_ = true;
  bool flushing_q_ = true;
  bool ram_known_ = false;
};

// rf_serpent_live_keys
class LiveKeys {
 public:
  explicit LiveKeys(const CoreShape& shape) : shape_(shape) {}

  void probe(const ProbeScope& scope) const;
  void clock(const KeyWires& wires, const Fetch& fetch);

  // The last fetch as a step takes it, or, for the step after the last, as a block's final subkey.
  [[nodiscard]] Block subkey(std::size_t step, const Fetch& fetch) const;

 private:
  struct Registers {
    bool rewind_q = false;
    bool save_q = false;
    std::uint8_t fetched_q = 0;
    Prekeys start_q{};
    Prekeys window_q{};
  };

  [[nodiscard]] Prekeys window_after(std::size_t slides, const Fetch& fetch) const;

  CoreShape shape_;
  Registers now_;
};

// rf_serpent_key_wave
class KeyWave {
 public:
  void probe(const ProbeScope& scope) const;
  void clock(const KeyWires& wires, bool advance);

  [[nodiscard]] bool front_is_at(std::size_t number) const { return (front_q_ >> number & 1) != 0; }
  [[nodiscard]] const Subkeys& subkeys() const { return subkeys_; }

 private:
  [[nodiscard]] Prekeys window_before(std::size_t number) const;
  void set_prekeys(std::size_t number, const Block& words);

  Prekeys key_q_{};
  std::uint64_t front_q_ = 0;
  Subkeys prekeys_q_{};
  Subkeys subkeys_{};  // wires, worked out only when their prekeys change
};

}  // namespace roundfold::serpent
