#include "models/cycle/hpc_ring.hpp"

#include <algorithm>

namespace roundfold::hpc {

void WideTable::probe(const ProbeScope& scope) const {
  scope.add("place_q", now_.place_q);
  scope.add("wiping_q", now_.wiping_q);
  scope.add("flushing_q", now_.flushing_q);
  scope.add("overrun_q", now_.overrun_q);
  scope.add("whole_q", now_.whole_q);
  scope.add("on_entry_q", now_.on_entry_q, block_bits_ / 8);
  scope.add("on_exit_q", now_.on_exit_q, block_bits_ / 8);

  const ProbeScope ram = scope.once(ram_known_);
  for (std::size_t copy = 0; copy < found_.words.size(); ++copy) {
    const ProbeScope one = ram.inside(indexed("g_copy", copy)).inside("u_ram");
    one.add("words_q", words_q_);
    one.add("read_q", found_.words[copy]);
  }
  ram.add("u_constants.words_q", constants_q_);
  ram.add("u_constants.read_q", found_.constant);
}

std::optional<std::size_t> WideTable::round_that_uses(std::size_t place) const {
  if (block_bits_ == 128) return place / 8 == 144 / 8 ? std::optional(place % 8) : std::nullopt;
  return place % 32 == 17 ? std::optional(place / 32) : std::nullopt;
}

void WideTable::take(const Load& load) {
  const auto words = static_cast<std::ptrdiff_t>(block_bits_ / 64);
  const auto shift_in_from = [&](WideBlock& block, std::size_t first) {
    if (now_.place_q / words != static_cast<std::uint8_t>(first) / words) return;
    std::shift_left(block.begin(), block.begin() + words, 1);
    block[words - 1] = load.word;
  };
  shift_in_from(now_.on_entry_q, block_bits_);
  shift_in_from(now_.on_exit_q, block_bits_ + 8);

  const bool at_end = now_.place_q == 255;
  now_.whole_q = !now_.overrun_q && at_end;
  now_.overrun_q = !load.last && (now_.overrun_q || at_end);
}

void WideTable::clock(bool clear, std::optional<Load> load, std::optional<LookUps> read) {
  const bool write = now_.wiping_q || load;
  const Word word = load ? load->word : 0;
  if (write) {
    words_q_[now_.place_q] = word;
  } else if (read) {
    for (std::size_t i = 0; i < 3; ++i) found_.words[i] = look_up(words_q_, read->indices[i]);
  }
  if (const auto round = round_that_uses(now_.place_q); write && round) {
    constants_q_[*round] = word;
  } else if (read) {
    found_.constant = constants_q_[read->round];
  }

  if (load) take(*load);
  now_.flushing_q = now_.wiping_q;
  if (now_.place_q == 255) now_.wiping_q = false;
  if (write) ++now_.place_q;
  if (load && load->last) now_.place_q = 0;
  if (clear) now_ = {};
  ram_known_ = !now_.flushing_q;
}

Ring::Ring(const CoreShape& shape)
    : block_bytes_(shape.block_bits / 8),
      stages_(shape.stages),
      medium_(shape.block_bits == 128),
      later_look_up_(medium_ ? 2 : 3) {}

bool Ring::is_registered(std::size_t segment) const {
  return stages_ == segments || segment == 0 || segment == later_look_up_;
}

bool Ring::holds_spice(std::size_t segment) const {
  return is_registered(segment) && (stages_ > 1 || segment == 0);
}

std::size_t Ring::register_before(std::size_t segment) const {
  while (!is_registered(segment)) --segment;
  return segment;
}

void Ring::probe(const ProbeScope& scope, const bool& ram_known) const {
  for (std::size_t s = 0; s < segments; ++s) {
    ProbeScope segment = scope.inside(indexed("g_segment", s));
    segment.context = [this, s] { return "lap " + std::to_string(made_[s].lap); };
    if (is_registered(s)) {
      segment.add("g_register.valid_q", registers_[s].valid);
      segment.add("g_register.refused_q", registers_[s].refused);
      segment.add("g_register.lap_q", registers_[s].lap);
      segment.add("g_register.state_q", registers_[s].state, block_bytes_);
    }
    if (holds_spice(s)) segment.add("g_spice.spice_q", registers_[s].spice);
    // A wire. Comparing it places a fault in its segment even when a clock does several.
    segment.once(ram_known).add("step_result", made_[s].state, block_bytes_);
  }
  scope.add("result_valid_q", result_valid_q_);
  scope.add("result_error_q", result_error_q_);
  scope.add("result_q", result_q_, block_bytes_);
}

bool Ring::returning() const {
  const Slot& last = registers_[register_before(segments - 1)];
  return last.valid && last.lap != rounds - 1;
}

bool Ring::has_room() const { return !returning() && (stages_ > 1 || !registers_[0].valid); }
bool Ring::occupied() const { return std::ranges::any_of(registers_, &Slot::valid); }

WideBlock Ring::result(bool decrypt, const Found& found) const {
  return medium_ && decrypt ? undo_first_look_up(result_q_, found.words[0]) : result_q_;
}

LookUps Ring::settle(const Slot& entering, bool decrypt, const Found& found) {
  LookUps wanted;
  for (std::size_t s = 0; s < segments; ++s) {
    Slot& slot = made_[s];
    slot = is_registered(s) ? registers_[s] : made_[s - 1];
    if (!holds_spice(s)) slot.spice = made_[s - 1].spice;
    const SegmentWires wires{decrypt,        slot.lap,      slot.spice, found.words[s == 0 ? 0 : 1],
                             found.words[2], found.constant};
    slot.state = (medium_ ? medium_segment : long_segment)(s, slot.state, wires);
    if (s + 1 == later_look_up_) {
      wanted.indices[1] = (medium_ ? medium_index : long_index)(slot.state, wires);
    }
  }

  first_ = returning() ? made_.back() : entering;
  if (returning()) {
    ++first_.lap;
    std::ranges::rotate(first_.spice, first_.spice.begin() + 1);
  }

  const auto round_entering = [&](std::size_t segment) -> std::size_t {
    const std::size_t lap = segment == 0 ? first_.lap : made_[segment - 1].lap;
    return decrypt ? rounds - 1 - lap : lap;
  };
  const Word backward_index = medium_ ? made_.back().state[0] : first_.state[1];
  const bool pair_is_first = !medium_ && !decrypt;
  const std::size_t constant_user = (decrypt ? 0 : 2) + (medium_ ? 1 : 0);
  wanted.indices[0] = decrypt ? backward_index : first_.state[0];
  wanted.indices[2] = wanted.indices[pair_is_first ? 0 : 1] +
                      3 * round_entering(pair_is_first ? 0 : later_look_up_) + 1;
  wanted.round = round_entering(register_before(constant_user));
  return wanted;
}

void Ring::clock(bool clear, bool advance) {
  if (clear) {
    registers_ = {};
    result_valid_q_ = false;
    result_error_q_ = false;
    result_q_ = {};
  } else if (advance) {
    result_valid_q_ = made_.back().valid && !returning();
    result_error_q_ = result_valid_q_ && made_.back().refused;
    result_q_ = made_.back().state;
    if (stages_ == 1 && registers_[0].valid) first_.spice = registers_[0].spice;
    for (std::size_t s = 0; s < segments; ++s) {
      if (is_registered(s)) registers_[s] = s == 0 ? first_ : made_[s - 1];
    }
  }
}

}  // namespace roundfold::hpc
