// The models of rf_hpc_table and rf_hpc_ring.
#pragma once

#include <optional>

#include "models/cycle/hpc.hpp"
#include "models/cycle/hpc_segments.hpp"
#include "models/cycle/probe_scope.hpp"

namespace roundfold::hpc {

// What the ring asks of the table, and what it gets a clock later.
struct LookUps {
  std::array<Word, 3> indices{};
  std::size_t round = 0;
};

struct Found {
  std::array<Word, 3> words{};
  Word constant = 0;
};

class WideTable {
 public:
  struct Load {
    Word word;
    bool last;
  };

  explicit WideTable(std::size_t block_bits) : block_bits_(block_bits) {}

  void probe(const ProbeScope& scope) const;
  void clock(bool clear, std::optional<Load> load, std::optional<LookUps> read);

  [[nodiscard]] bool erasing() const { return now_.flushing_q; }
  [[nodiscard]] const bool& ram_known() const { return ram_known_; }
  [[nodiscard]] bool whole() const { return now_.whole_q; }
  [[nodiscard]] const Found& found() const { return found_; }
  [[nodiscard]] const WideBlock& on_entry() const { return now_.on_entry_q; }
  [[nodiscard]] const WideBlock& on_exit() const { return now_.on_exit_q; }

 private:
  struct Registers {
    std::uint8_t place_q = 0;
    bool wiping_q = true;
    bool flushing_q = true;
    bool overrun_q = false;
    bool whole_q = false;
    WideBlock on_entry_q{};
    WideBlock on_exit_q{};
  };

  [[nodiscard]] std::optional<std::size_t> round_that_uses(std::size_t place) const;
  void take(const Load& load);

  std::size_t block_bits_;
  Registers now_;
  Table words_q_{};  // the RTL's three copies are alike
  std::array<Word, rounds> constants_q_{};
  Found found_;
  bool ram_known_ = false;
};

class Ring {
 public:
  struct Slot {
    bool valid = false;
    bool refused = false;
    std::uint8_t lap = 0;
    WideBlock state{};
    Spice spice{};
  };

  explicit Ring(const CoreShape& shape);

  void probe(const ProbeScope& scope, const bool& ram_known) const;

  [[nodiscard]] bool has_room() const;
  [[nodiscard]] bool occupied() const;
  [[nodiscard]] bool result_valid() const { return result_valid_q_; }
  [[nodiscard]] bool result_error() const { return result_error_q_; }
  [[nodiscard]] WideBlock result(bool decrypt, const Found& found) const;

  // Works out the wires. `entering` is used unless a block returns.
  LookUps settle(const Slot& entering, bool decrypt, const Found& found);
  void clock(bool clear, bool advance);

 private:
  static constexpr std::size_t segments = 4;

  [[nodiscard]] bool is_registered(std::size_t segment) const;
  [[nodiscard]] bool holds_spice(std::size_t segment) const;
  [[nodiscard]] std::size_t register_before(std::size_t segment) const;
  [[nodiscard]] bool returning() const;

  std::size_t block_bytes_;
  std::size_t stages_;
  bool medium_;
  std::size_t later_look_up_;

  std::array<Slot, segments> registers_{};
  bool result_valid_q_ = false;
  bool result_error_q_ = false;
  WideBlock result_q_{};

  // Wires, as of the last settle.
  std::array<Slot, segments> made_{};
  Slot first_;
};

}  // namespace roundfold::hpc
