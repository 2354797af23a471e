#include "verif/bench/missteps.hpp"

#include <algorithm>

#include "models/cycle/beat_rules.hpp"

namespace roundfold {
namespace {

std::size_t beats_in(const Bytes& bytes, std::size_t width) {
  return std::max<std::size_t>(1, (8 * bytes.size() + width - 1) / width);
}

}  // namespace

Missteps::Missteps(const Core& core, const Design& design, std::uint64_t seed)
    : ports_(core.ports()),
      traits_(design.traits()),
      block_bytes_(design.block_bytes()),
      key_bytes_(design.key_bytes()),
      random_(~seed) {}

std::optional<Misstep> Missteps::spoil(KeyMaterial& key) {
  if (!ports_.contains("key_bits_i") || traits_.key_is_table) return std::nullopt;
  const std::size_t width = ports_.at("key_data_i");
  const bool is_hash = traits_.digest_bits != 0;
  const bool can_overflow = !is_hash && !traits_.keys_of_any_bit_length && width < 8 * key_bytes_;

  const std::uint64_t kind = random_() % 4;
  if (kind == 0 && is_hash) return empty_beat_after_blocks(key.bytes, width);
  if (kind == 0 && can_overflow) {
    key.bytes = random_bytes(key_bytes_ + 1 + random_() % key_bytes_, random_);
    return Misstep{};
  }
  if (kind == 1) {
    // The length is tied to zero, and the key is not the empty one.
    if (key.bytes.empty() || random_() % 2 == 0) key = {Bytes(1)};
    key.bytes.front() |= static_cast<std::uint8_t>(1U << random_() % 8);
    return Misstep{.beat = beats_in(key.bytes, width) - 1, .bits = 0};
  }
  return wrong_length(width, beats_in(key.bytes, width));
}

std::optional<Misstep> Missteps::spoil(Message& message) {
  const bool has_lengths = ports_.contains("in_bits_i");
  const bool cannot_decrypt = ports_.contains("in_decrypt_i") && !traits_.decrypts;
  if (cannot_decrypt && (!has_lengths || random_() % 3 == 0)) {
    message.decrypt = true;
    return Misstep{};
  }
  if (!has_lengths) return std::nullopt;

  const std::size_t width = ports_.at("in_data_i");
  const std::size_t leading_beats = 8 * message.tweak.size() / width;
  if (random_() % 3 != 0) return wrong_length(width, leading_beats + beats_in(message.data, width));
  if (leading_beats > 0) return Misstep{.beat = random_() % leading_beats, .ends_early = true};
  return empty_beat_after_blocks(message.data, width);
}

// The port can say anything below twice the width.
Misstep Missteps::wrong_length(std::size_t width, std::size_t beats) {
  const BeatRules rules{.width = width, .unit = traits_.keys_of_any_bit_length ? 1U : 8U};
  const std::size_t beat = random_() % 2 == 0 ? beats - 1 : random_() % beats;
  for (;;) {
    auto bits = static_cast<std::uint32_t>(random_() % (2 * width));
    if (random_() % 2 == 0) bits -= bits % 8;
    if (!rules.allow(beat == beats - 1, bits)) return {.beat = beat, .bits = bits};
  }
}

Misstep Missteps::empty_beat_after_blocks(Bytes& bytes, std::size_t width) {
  bytes = random_bytes((1 + random_() % 2) * block_bytes_ + 1, random_);
  return {.beat = beats_in(bytes, width) - 1, .bits = 0};
}

}  // namespace roundfold
