#include "verif/bench/driver.hpp"

#include <algorithm>
#include <cstring>

#include "support/interrupt.hpp"
#include "verif/bench/difference.hpp"

namespace roundfold {
namespace {

// Far beyond the longest honest silence of any core.
constexpr std::uint64_t most_quiet_cycles = 100'000;

std::size_t bytes_of_port(const Core& core, const std::string& name) {
  const PortWidths widths = core.ports();
  return widths.contains(name) ? widths.at(name) / 8 : 0;
}

std::span<const std::uint8_t> bytes_of(const Beat& beat, std::size_t count) {
  return {reinterpret_cast<const std::uint8_t*>(beat.data()), count};
}

// Returns how many bytes the beat holds.
std::size_t fill_beat(Beat& beat, const Bytes& bytes, std::size_t start, std::size_t beat_bytes) {
  const std::size_t count = std::min(beat_bytes, bytes.size() - start);
  beat = {};
  if (count > 0) std::memcpy(beat.data(), &bytes[start], count);
  return count;
}

// One word a clock is enough to keep every line changing.
void scramble(Beat& beat, std::size_t beat_bytes, Random& random) {
  const std::uint64_t noise = random();
  if (beat_bytes < 8) {
    std::memcpy(beat.data(), &noise, beat_bytes);
  } else {
    beat[(noise >> 32) * (beat_bytes / 8) >> 32] ^= noise * 0x9E3779B97F4A7C15;
  }
}

}  // namespace

Driver::Driver(Core& core)
    : core_(core),
      key_beat_bytes_(bytes_of_port(core, "key_data_i")),
      in_beat_bytes_(bytes_of_port(core, "in_data_i")),
      out_beat_bytes_(bytes_of_port(core, "out_data_o")),
      out_has_last_(core.ports().contains("out_last_o")) {
  // The outputs mean nothing before this edge.
  pins_.rst_n = false;
  core_.settle(pins_);
  core_.clock();
  pins_.rst_n = true;
  ++cycle_;
}

void Driver::scramble_idle_lines(Random& random) {
  const std::uint64_t flags = random();
  if (!pins_.key_valid) {
    scramble(pins_.key_data, key_beat_bytes_, random);
    pins_.key_last = (flags & 1) != 0;
  }
  if (!pins_.in_valid) {
    scramble(pins_.in_data, in_beat_bytes_, random);
    pins_.in_tweak[flags >> 63] ^= flags;
    pins_.in_last = (flags & 2) != 0;
    pins_.in_decrypt = (flags & 4) != 0;
  }
}

void Driver::offer_beats() {
  if (key_ && !pins_.key_valid) {
    const std::size_t count = fill_beat(pins_.key_data, *key_, key_sent_, key_beat_bytes_);
    key_sent_ += count;
    pins_.key_valid = true;
    pins_.key_last = key_sent_ == key_->size();
    pins_.key_bits = static_cast<std::uint32_t>(8 * count);
  }
  if (message_ && !pins_.in_valid) {
    const Bytes& data = message_->data;
    const std::size_t count = fill_beat(pins_.in_data, data, message_sent_, in_beat_bytes_);
    fill_beat(pins_.in_tweak, message_->tweak, 0, sizeof(Beat));
    message_sent_ += count;
    pins_.in_valid = true;
    pins_.in_last = message_sent_ == data.size();
    pins_.in_bits = static_cast<std::uint32_t>(8 * count);
    pins_.in_decrypt = message_->decrypt;
  }
}

Transfers Driver::step(const Pace& pace) {
  throw_if_interrupted();
  if (pace.offer) offer_beats();
  pins_.out_ready = pace.take_output;
  pins_.rst_n = !pace.reset;
  pins_.wipe = pace.wipe;

  core_.settle(pins_);
  const Outputs& outputs = core_.outputs();
  check_protocol(outputs);
  Transfers transfers;
  collect(outputs, transfers);
  transfers.cleared = pace.reset || pace.wipe;
  if (transfers.cleared) drop_work();

  core_.clock();
  ++cycle_;
  return transfers;
}

Bytes Driver::exchange(Message message) {
  while (key_pending()) step();
  send(std::move(message));
  while (true) {
    const Transfers transfers = step();
    if (transfers.result) return *transfers.result;
  }
}

void Driver::check_protocol(const Outputs& outputs) {
  constexpr const char* hold_rule = "a stalled output must hold still";
  if (stalled_ && !outputs.out_valid) fail(hold_rule, "out_valid_o", "1", "0");
  if (stalled_ && outputs.out_data != *stalled_) {
    const Difference found =
        first_difference("out_data_o", "", bytes_of(*stalled_, out_beat_bytes_),
                         bytes_of(outputs.out_data, out_beat_bytes_));
    fail(hold_rule, found.signal, found.expected, found.actual);
  }
  if (++quiet_cycles_ > most_quiet_cycles) {
    const std::string rule =
        "the core hangs: no beat passed in " + counted(most_quiet_cycles, "clock");
    if (pins_.key_valid) fail(rule, "key_ready_o", "1", "0");
    fail(rule, pins_.in_valid ? "in_ready_o" : "out_valid_o", "1", "0");
  }
}

void Driver::collect(const Outputs& outputs, Transfers& transfers) {
  if (pins_.key_valid && outputs.key_ready) {
    quiet_cycles_ = 0;
    pins_.key_valid = false;
    if (pins_.key_last) {
      transfers.key.swap(key_);
      key_sent_ = 0;
    }
  }
  if (pins_.in_valid && outputs.in_ready) {
    quiet_cycles_ = 0;
    pins_.in_valid = false;
    if (pins_.in_last) {
      transfers.message.swap(message_);
      message_sent_ = 0;
    }
  }
  if (outputs.out_valid && pins_.out_ready) {
    quiet_cycles_ = 0;
    const auto beat = bytes_of(outputs.out_data, out_beat_bytes_);
    result_.insert(result_.end(), beat.begin(), beat.end());
    if (outputs.out_last || !out_has_last_) transfers.result = std::exchange(result_, {});
  }
  transfers.stalled = outputs.out_valid && !pins_.out_ready;
  stalled_.reset();
  if (transfers.stalled) stalled_ = outputs.out_data;
}

void Driver::drop_work() {
  pins_.key_valid = false;
  pins_.in_valid = false;
  key_.reset();
  message_.reset();
  key_sent_ = 0;
  message_sent_ = 0;
  result_.clear();
  stalled_.reset();
}

void Driver::fail(const std::string& rule, const std::string& signal, const std::string& expected,
                  const std::string& actual) const {
  throw DifferenceFound({.cycle = cycle_,
                         .context = rule,
                         .signal = signal,
                         .expected_from = "protocol",
                         .expected = expected,
                         .actual = actual});
}

}  // namespace roundfold
