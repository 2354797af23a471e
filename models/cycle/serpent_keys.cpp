#include "models/cycle/serpent_keys.hpp"

namespace roundfold::serpent {
namespace {

Block newest_words(const Prekeys& window) { return {window[4], window[5], window[6], window[7]}; }

// rf_serpent_prekeys, whose subkey number has six bits.
Prekeys slide(Prekeys window, std::size_t subkey, bool backward) {
  const std::uint32_t first = 4 * low_bits(subkey, 6);
  for (std::uint32_t j = 0; j < 4; ++j) {
    window = backward ? previous_prekeys(window, first + 3 - j) : next_prekeys(window, first + j);
  }
  return window;
}

}  // namespace

void Expander::probe(const ProbeScope& scope) const {
  scope.add("busy_q", busy_q_);
  scope.add("tick_q", work_.tick_q);
  scope.add("started_q", work_.started_q);
  scope.add("box_q", work_.box_q);
  scope.add("valid_q", work_.valid_q);
  scope.add("window_q", window_q_);
  scope.add("columns_q", work_.columns_q, bytes_for(16));
  scope.add("subkey_q", work_.subkey_q);
}

Expander::Work Expander::next_work() const {
  Work next = work_;
  next.tick_q = work_.tick_q == 15 ? first_tick : static_cast<std::uint8_t>(work_.tick_q + 1);
  next.valid_q = work_.tick_q == first_tick && work_.started_q != 0;
  if (work_.tick_q == last_word_tick) {
    ++next.started_q;
    next.box_q = static_cast<std::uint8_t>(key_box(work_.started_q));
  }

  Block columns{};
  next.columns_q = 0;
  for (std::size_t j = 0; j < 4; ++j) {
    columns[j] = work_.columns_q >> (4 * j);
    next.columns_q |= low_bits(window_q_[4 + j] >> (4 * (work_.tick_q % 8)), 4) << (4 * j);
  }
  next.subkey_q = shift_columns(work_.subkey_q, substitute(columns, work_.box_q), 4);
  return next;
}

void Expander::clock(const KeyWires& wires) {
  const bool working = busy_q_ && !wires.clear;
  const Work work = working ? next_work() : Work{};
  if (wires.clear) {
    window_q_ = {};
  } else if (!busy_q_ && wires.load) {
    window_q_ = wires.key;
  } else if (busy_q_ && work_.tick_q <= last_word_tick) {
    window_q_ = next_prekeys(window_q_, 4 * work_.started_q + work_.tick_q % 4);
  }
  busy_q_ = working ? !last() : wires.load;
  work_ = work;
}

StoredKeys::StoredKeys(const CoreShape& shape) : banks_(shape.steps_per_stage()) {
  for (std::size_t n = 0; n <= rounds; ++n) banks_[n % banks_.size()].subkeys_q.emplace_back();
}

void StoredKeys::probe(const ProbeScope& scope) const {
  expander_.probe(scope.inside("u_expander"));
  scope.add("address_q", address_q_);
  scope.add("wiping_q", wiping_q_);
  scope.add("flushing_q", flushing_q_);
  for (std::size_t b = 0; b < banks_.size(); ++b) {
    const ProbeScope bank = scope.inside(indexed("g_bank", b)).once(ram_known_);
    const std::vector<Block>& rows = banks_[b].subkeys_q;
    bank.add("subkeys_q", rows.front(), rows.size() * sizeof(Block));
    bank.add("fetched_q", banks_[b].fetched_q);
  }
}

const Block& StoredKeys::subkey(std::size_t step, const Fetch& fetch) const {
  return banks_[(fetch.decrypt ? rounds - step : step) % banks_.size()].fetched_q;
}

void StoredKeys::clock(const KeyWires& wires, const Fetch& fetch) {
  const bool write = wiping_q_ || expander_.valid();
  if (write) {
    banks_[address_q_ % banks_.size()].subkeys_q[address_q_ / banks_.size()] = expander_.subkey();
  } else if (fetch.wanted || flushing_q_) {
    for (Bank& bank : banks_) {
      const std::size_t rows = bank.subkeys_q.size();
      const std::size_t row = fetch.tick % rows;
      bank.fetched_q = bank.subkeys_q[fetch.decrypt ? rows - 1 - row : row];
    }
  }

  flushing_q_ = wires.clear || wiping_q_;
  wiping_q_ = wires.clear || (wiping_q_ && address_q_ != rounds);
  if (write) address_q_ = static_cast<std::uint8_t>((address_q_ + 1) % (rounds + 1));
  if (wires.clear) address_q_ = 0;
  ram_known_ = !flushing_q_;
  expander_.clock(wires);
}

void LiveKeys::probe(const ProbeScope& scope) const {
  scope.add("rewind_q", now_.rewind_q);
  scope.add("save_q", now_.save_q);
  scope.add("fetched_q", now_.fetched_q);
  scope.add("start_q", now_.start_q);
  scope.add("window_q", now_.window_q);
}

Prekeys LiveKeys::window_after(std::size_t slides, const Fetch& fetch) const {
  const std::size_t per_fetch = shape_.steps_per_stage();
  Prekeys window = now_.window_q;
  for (std::size_t j = 0; j < slides; ++j) {
    const std::size_t reached = fetch.tick == 0 ? 0 : (fetch.tick - 1) * per_fetch + j + 1;
    window = slide(window, fetch.decrypt ? rounds + 1 - reached : reached, fetch.decrypt);
  }
  return window;
}

Block LiveKeys::subkey(std::size_t step, const Fetch& fetch) const {
  const std::size_t lap_start = now_.fetched_q - now_.fetched_q % shape_.unroll;
  const std::size_t number = step == shape_.unroll ? rounds : lap_start + step;
  const Block words = newest_words(window_after(step % shape_.steps_per_stage(), fetch));
  return subkey_from_prekeys(words, fetch.decrypt ? rounds - number : number);
}

void LiveKeys::clock(const KeyWires& wires, const Fetch& fetch) {
  const std::size_t per_fetch = shape_.steps_per_stage();
  Registers next = now_;
  if (wires.load) {
    next.rewind_q = true;
    next.start_q = wires.key;
  } else if (fetch.wanted) {
    next.rewind_q = fetch.tick == rounds / per_fetch && !fetch.turning;
    next.save_q = fetch.tick == 0;
    next.fetched_q = static_cast<std::uint8_t>(fetch.tick * per_fetch % 8);
  }
  if (now_.save_q) next.start_q = now_.window_q;
  if (fetch.wanted && (!fetch.turning || fetch.tick != 0)) {
    const std::size_t slides = fetch.tick == 0 ? 1 : per_fetch;
    next.window_q = now_.rewind_q ? now_.start_q : window_after(slides, fetch);
  }
  now_ = wires.clear ? Registers{} : next;
}

void KeyWave::probe(const ProbeScope& scope) const {
  scope.add("front_q", front_q_);
  scope.add("key_q", key_q_);
  for (std::size_t n = 0; n <= rounds; ++n)
    scope.inside(indexed("g_subkey", n)).add("prekeys_q", prekeys_q_[n]);
}

Prekeys KeyWave::window_before(std::size_t number) const {
  Prekeys window{};
  for (std::size_t j = 0; j < window.size(); ++j) {
    const std::size_t place = 4 * number + j;  // counted from the key's first word
    window[j] = place < 8 ? key_q_[place] : prekeys_q_[place / 4 - 2][place % 4];
  }
  return window;
}

void KeyWave::set_prekeys(std::size_t number, const Block& words) {
  prekeys_q_[number] = words;
  subkeys_[number] = subkey_from_prekeys(words, number);
}

void KeyWave::clock(const KeyWires& wires, bool advance) {
  if (wires.clear) {
    key_q_ = {};
    front_q_ = 0;
    for (std::size_t n = 0; n <= rounds; ++n) set_prekeys(n, {});
    return;
  }
  // Last to first, so that each register takes what was before it ahead of the edge.
  for (std::size_t n = rounds + 1; advance && n-- > 0;) {
    if (front_is_at(n)) set_prekeys(n, newest_words(slide(window_before(n), n, false)));
  }
  if (advance) front_q_ = std::uint64_t{low_bits(front_q_, rounds)} << 1 | (wires.load ? 1 : 0);
  if (wires.load) key_q_ = wires.key;
}

}  // namespace roundfold::serpent
