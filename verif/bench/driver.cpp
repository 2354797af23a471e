#include "verif/bench/driver.hpp"

#include <algorithm>
#include <cstring>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "verif/bench/difference.hpp"

namespace roundfold {
namespace {

// Far beyond the longest honest silence of any core.
constexpr std::uint64_t most_quiet_cycles = 1'000'000;
constexpr std::size_t most_result_bytes = 65'536;

std::size_t bits_of_port(const Core& core, const std::string& name) {
  const PortWidths widths = core.ports();
  return widths.contains(name) ? widths.at(name) : 0;
}

std::uint32_t mask_of_port(const Core& core, const std::string& name) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << bits_of_port(core, name)) - 1);
}

std::span<const std::uint8_t> bytes_of(const Beat& beat, std::size_t count) {
  return {reinterpret_cast<const std::uint8_t*>(beat.data()), count};
}

std::size_t surplus_bits(const Bytes& bytes, std::optional<std::size_t> bits) {
  return bits ? 8 * bytes.size() - *bits : 0;
}

void commit(const std::optional<Misstep>& misstep, std::size_t beat, bool& last,
            std::uint32_t& bits) {
  if (!misstep || misstep->beat != beat) return;
  last = last || misstep->ends_early;
  bits = misstep->bits.value_or(bits);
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
      key_channel_{bits_of_port(core, "key_data_i") / 8, mask_of_port(core, "key_bits_i")},
      in_channel_{bits_of_port(core, "in_data_i") / 8, mask_of_port(core, "in_bits_i")},
      out_beat_bytes_(bits_of_port(core, "out_data_o") / 8),
      out_has_last_(core.ports().contains("out_last_o")),
      tweak_leads_(!core.ports().contains("in_tweak_i")),
      streams_(std::size_t{1} << bits_of_port(core, "in_id_i")),
      last_id_(streams_.size() - 1) {
  // The outputs mean nothing before this edge.
  pins_.rst_n = false;
  core_.settle(pins_);
  core_.clock();
  pins_.rst_n = true;
  ++cycle_;
}

void Driver::send_key(Bytes key, std::optional<std::size_t> bits, std::optional<Misstep> misstep) {
  key_ = {std::move(key), bits};
  key_misstep_ = misstep;
}

void Driver::send(Message message, std::optional<Misstep> misstep) {
  Stream& stream = streams_.at(message.id);
  stream.misstep = misstep;
  stream.digest_bytes = message.digest_bits / 8;
  stream.message = std::move(message);
}

void Driver::scramble_idle_lines(Random& random) {
  const std::uint64_t flags = random();
  if (!pins_.key_valid) {
    scramble(pins_.key_data, key_channel_.beat_bytes, random);
    pins_.key_last = (flags & 1) != 0;
    pins_.key_bits = static_cast<std::uint32_t>(flags >> 8) & key_channel_.bits_mask;
  }
  if (!pins_.in_valid) {
    scramble(pins_.in_data, in_channel_.beat_bytes, random);
    pins_.in_tweak[flags >> 63] ^= flags;
    pins_.in_last = (flags & 2) != 0;
    pins_.in_decrypt = (flags & 4) != 0;
    pins_.in_bits = static_cast<std::uint32_t>(flags >> 24) & in_channel_.bits_mask;
    pins_.in_id = static_cast<std::uint8_t>((flags >> 40) & (streams_.size() - 1));
  }
}

// The bytes beyond the end are noise.
void Driver::fill_beat(Beat& beat, const Channel& channel, std::span<const std::uint8_t> rest) {
  const std::size_t count = std::min(channel.beat_bytes, rest.size());
  auto* bytes = reinterpret_cast<std::uint8_t*>(beat.data());
  std::copy_n(rest.begin(), count, bytes);
  for (std::size_t i = count; i < channel.beat_bytes; ++i) {
    bytes[i] = static_cast<std::uint8_t>(noise_());
  }
}

// Before the last beat, a host may give the full width or 0.
std::uint32_t Driver::length_of_beat(const Channel& channel, bool last, std::size_t bits_left) {
  const std::size_t bits = last ? bits_left : 8 * channel.beat_bytes * (noise_() % 2);
  return static_cast<std::uint32_t>(bits) & channel.bits_mask;
}

void Driver::offer_key_beat() {
  if (!key_ || pins_.key_valid) return;
  const auto rest = std::span(key_->bytes).subspan(key_sent_);
  pins_.key_valid = true;
  pins_.key_last = rest.size() <= key_channel_.beat_bytes;
  pins_.key_bits = length_of_beat(key_channel_, pins_.key_last,
                                  8 * rest.size() - surplus_bits(key_->bytes, key_->bits));
  fill_beat(pins_.key_data, key_channel_, rest);
  if (key_->bytes.empty()) pins_.key_data = {};
  commit(key_misstep_, key_sent_ / key_channel_.beat_bytes, pins_.key_last, pins_.key_bits);
}

void Driver::offer_message_beat(std::size_t ids_skipped) {
  for (std::size_t turn = 1; turn <= streams_.size() && !pins_.in_valid; ++turn) {
    const std::size_t id = (last_id_ + ids_skipped + turn) % streams_.size();
    const Stream& stream = streams_[id];
    if (!stream.message) continue;

    const Message& message = *stream.message;
    const std::size_t leading = tweak_leads_ ? message.tweak.size() : 0;
    const bool in_tweak = stream.sent < leading;
    const auto rest = in_tweak ? std::span(message.tweak).subspan(stream.sent)
                               : std::span(message.data).subspan(stream.sent - leading);
    pins_.in_valid = true;
    pins_.in_last = !in_tweak && stream.repeats == 1 && rest.size() <= in_channel_.beat_bytes;
    pins_.in_bits = length_of_beat(in_channel_, pins_.in_last,
                                   8 * rest.size() - surplus_bits(message.data, message.bits));
    fill_beat(pins_.in_data, in_channel_, rest);
    pins_.in_decrypt = message.decrypt;
    pins_.in_id = message.id;
    std::ranges::copy(message.tweak, reinterpret_cast<std::uint8_t*>(pins_.in_tweak.data()));
    commit(stream.misstep, stream.sent / in_channel_.beat_bytes, pins_.in_last, pins_.in_bits);
    last_id_ = id;
  }
}

Transfers Driver::step(const Pace& pace) {
  throw_if_interrupted();
  Transfers transfers;
  if (pace.withdraw) {
    transfers.withdrawn = pins_.key_valid || pins_.in_valid;
    pins_.key_valid = pins_.in_valid = false;
    scramble_idle_lines(noise_);
  } else if (pace.offer) {
    offer_key_beat();
    offer_message_beat(pace.ids_skipped);
  }
  pins_.out_ready = pace.take_output;
  pins_.rst_n = !pace.reset;
  pins_.wipe = pace.wipe;

  core_.settle(pins_);
  const Outputs& outputs = core_.outputs();
  if (clears_at_once_ && (pace.reset || pace.wipe)) stalled_.reset();
  check_protocol(outputs);
  collect(outputs, transfers);
  transfers.cleared = pace.reset || pace.wipe;
  if (transfers.cleared) drop_work();

  core_.clock();
  ++cycle_;
  return transfers;
}

Bytes Driver::exchange(Message message, std::uint64_t repeats) {
  while (key_pending()) step();
  streams_.at(message.id).repeats = repeats;
  send(std::move(message));
  while (true) {
    const Transfers transfers = step();
    if (transfers.result_is_error) throw CheckFailure("the core answered with out_error_o");
    if (transfers.result) return *transfers.result;
  }
}

void Driver::check_protocol(const Outputs& outputs) {
  constexpr const char* hold_rule = "a stalled output must hold still until out_ready_i is high";
  if (stalled_ && !outputs.out_valid) fail(hold_rule, "out_valid_o", "1", "0");
  if (stalled_ && outputs.out_data != stalled_->out_data) {
    const Difference found =
        first_difference("out_data_o", "", bytes_of(stalled_->out_data, out_beat_bytes_),
                         bytes_of(outputs.out_data, out_beat_bytes_));
    fail(hold_rule, found.signal, found.expected, found.actual);
  }
  if (stalled_ && outputs.out_id != stalled_->out_id) {
    fail(hold_rule, "out_id_o", std::to_string(stalled_->out_id), std::to_string(outputs.out_id));
  }
  if (stalled_ && outputs.out_last != stalled_->out_last) {
    fail(hold_rule, "out_last_o", stalled_->out_last ? "1" : "0", outputs.out_last ? "1" : "0");
  }
  if (stalled_ && outputs.out_error != stalled_->out_error) {
    fail(hold_rule, "out_error_o", stalled_->out_error ? "1" : "0", outputs.out_error ? "1" : "0");
  }
  if (++quiet_cycles_ > most_quiet_cycles) {
    const std::string rule =
        "the core hangs: no beat passed in " + counted(most_quiet_cycles, "clock");
    if (pins_.key_valid) fail(rule, "key_ready_o", "1", "0");
    fail(rule, pins_.in_valid ? "in_ready_o" : "out_valid_o", "1", "0");
  }
}

void Driver::collect_key_beat(Transfers& transfers) {
  quiet_cycles_ = 0;
  pins_.key_valid = false;
  key_is_part_way_ = !pins_.key_last;
  key_sent_ += key_channel_.beat_bytes;
  if (key_is_part_way_) return;
  transfers.key.swap(key_);
  transfers.key_is_illegal = key_misstep_.has_value();
  key_sent_ = 0;
}

void Driver::collect_message_beat(Transfers& transfers) {
  quiet_cycles_ = 0;
  pins_.in_valid = false;
  Stream& stream = streams_[last_id_];
  transfers.first_beat = !std::exchange(stream.begun, true);
  if (transfers.first_beat) ++messages_part_way_;
  stream.sent += in_channel_.beat_bytes;
  if (stream.repeats > 1 && stream.message && stream.sent == stream.message->data.size()) {
    stream.sent = 0;
    --stream.repeats;
  }
  if (!pins_.in_last) return;
  --messages_part_way_;
  transfers.message.swap(stream.message);
  transfers.message_is_illegal = stream.misstep.has_value();
  stream.sent = 0;
  stream.begun = false;
}

void Driver::collect(const Outputs& outputs, Transfers& transfers) {
  transfers.key_offered = pins_.key_valid;
  if (pins_.key_valid && outputs.key_ready) collect_key_beat(transfers);
  if (pins_.in_valid && outputs.in_ready) collect_message_beat(transfers);
  if (outputs.out_valid && pins_.out_ready) collect_output(outputs, transfers);
  transfers.stalled = outputs.out_valid && !pins_.out_ready;
  stalled_.reset();
  if (transfers.stalled) stalled_ = outputs;
}

void Driver::collect_output(const Outputs& outputs, Transfers& transfers) {
  quiet_cycles_ = 0;
  if (outputs.out_id >= streams_.size()) {
    fail("a result with an id that was never sent", "out_id_o", "0",
         std::to_string(outputs.out_id));
  }
  Stream& stream = streams_[outputs.out_id];
  std::size_t count = out_beat_bytes_;
  // A digest may end inside its last beat.
  if (stream.digest_bytes > stream.result.size()) {
    count = std::min(count, stream.digest_bytes - stream.result.size());
  }
  const auto beat = bytes_of(outputs.out_data, count);
  stream.result.insert(stream.result.end(), beat.begin(), beat.end());
  stream.is_error = stream.is_error || outputs.out_error;
  result_is_part_way_ = out_has_last_ && !outputs.out_last;
  if (!result_is_part_way_) {
    transfers.result_is_error = std::exchange(stream.is_error, false);
    transfers.result = std::exchange(stream.result, {});
    transfers.result_id = outputs.out_id;
  } else if (stream.result.size() > most_result_bytes) {
    fail("the result has no end after " + counted(most_result_bytes, "byte"), "out_last_o", "1",
         "0");
  }
}

void Driver::drop_work() {
  pins_.key_valid = false;
  pins_.in_valid = false;
  key_.reset();
  key_sent_ = 0;
  std::ranges::fill(streams_, Stream{});
  key_is_part_way_ = false;
  messages_part_way_ = 0;
  result_is_part_way_ = false;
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
