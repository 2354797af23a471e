// The cycle models of rf_bus_framing, rf_bus_packer and rf_bus_unpacker. To clear one, make it
// anew.
#pragma once

#include <algorithm>
#include <bitset>

#include "models/cycle/beat.hpp"
#include "models/cycle/bus_registers.hpp"

namespace roundfold::bus {

inline constexpr std::uint32_t word_bits = 32;

inline std::size_t words_in(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }

// A word of a key or of data, as the framing has judged it.
struct Word {
  bool is_key = false;
  bool allowed = false;
  bool last = false;
  std::uint32_t bits = word_bits;
};

class Framing {
 public:
  explicit Framing(const Shape& shape)
      : needs_key_(shape.keyed),
        fixed_key_(shape.fixed_key),
        key_words_(shape.key_bytes / 4),
        lead_words_(shape.tweak_port ? 0 : shape.tweak_bytes / 4),
        block_words_(shape.is_hash() ? 0 : shape.block_bytes / 4) {}

  [[nodiscard]] bool keyed() const { return keyed_q; }

  [[nodiscard]] bool data_open() const {
    return data_open_q.any() || (block_words_ == 0 && !key_open_q && words_q != 0);
  }

  [[nodiscard]] Word key_word(bool marked_last, std::uint32_t last_bits) const {
    const bool at_end = words_q + 1 == key_words_;
    const bool may_end = fixed_key_ ? at_end : last_bits != 0 || (!key_open_q && key_words_ == 0);
    return {.is_key = true,
            .allowed = needs_key_ && !data_open() && (marked_last ? may_end : !at_end),
            .last = marked_last,
            .bits = marked_last && !fixed_key_ ? last_bits : word_bits};
  }

  [[nodiscard]] Word data_word(bool marked_last, std::uint32_t last_bits, std::size_t id) const {
    const bool at_end = block_words_ != 0 && words_q + 1 == lead_words_ + block_words_;
    const bool may_end = block_words_ == 0 && !in_lead() && (last_bits != 0 || !data_open_q[id]);
    return {.allowed = (keyed_q || !needs_key_) && (!marked_last || may_end),
            .last = marked_last || at_end,
            .bits = marked_last ? last_bits : word_bits};
  }

  void push(const Word& word, std::size_t id) {
    const bool is_counted = word.is_key ? key_words_ != 0 : block_words_ != 0 || in_lead();
    if (word.is_key) {
      key_open_q = !word.last;
      keyed_q = word.last;
    } else if (!in_lead()) {
      data_open_q[id] = !word.last;
    }
    if (is_counted) ++words_q;
    if (word.last) words_q = 0;
  }

 private:
  [[nodiscard]] bool in_lead() const {
    return block_words_ == 0 && lead_words_ != 0 && words_q != lead_words_;
  }

  bool needs_key_;
  bool fixed_key_;
  std::size_t key_words_;
  std::size_t lead_words_;
  std::size_t block_words_;

  std::size_t words_q = 0;
  std::bitset<16> data_open_q;
  bool key_open_q = false;
  bool keyed_q = false;
};

class Packer {
 public:
  explicit Packer(const Shape& shape)
      : key_width_(shape.key_width),
        in_width_(shape.in_width),
        width_(static_cast<std::uint32_t>(std::max(key_width_, in_width_))) {}

  [[nodiscard]] bool empty() const { return !full_q && bits_q == 0; }
  [[nodiscard]] bool valid() const { return full_q; }
  [[nodiscard]] bool is_key() const { return is_key_q; }
  [[nodiscard]] bool last() const { return last_q && is_final_beat(); }
  [[nodiscard]] const Beat& data() const { return buffer_q; }
  [[nodiscard]] std::uint32_t bits() const { return std::min(bits_q, width_); }

  // Only while it is not valid.
  void push(const Word& word, std::uint32_t value) {
    const std::size_t words = bits_q / word_bits;
    if (word.bits != 0) set_word32(buffer_q, words, value);
    bits_q += word.bits;
    full_q = word.last || words + 1 == words_in(word.is_key ? key_width_ : in_width_);
    is_key_q = word.is_key;
    last_q = word.last;
  }

  // The core has taken a beat.
  void pass() {
    if (is_final_beat()) {
      buffer_q = {};
      bits_q = 0;
      full_q = is_key_q = last_q = false;
    } else {
      buffer_q[0] >>= width_;
      bits_q -= width_;
    }
  }

 private:
  [[nodiscard]] bool is_final_beat() const { return bits_q <= width_; }

  std::size_t key_width_;
  std::size_t in_width_;
  std::uint32_t width_;

  Beat buffer_q{};
  std::uint32_t bits_q = 0;
  bool full_q = false;
  bool is_key_q = false;
  bool last_q = false;
};

class Unpacker {
 public:
  explicit Unpacker(const Shape& shape)
      : gathers_(shape.in_width < word_bits),
        width_(shape.out_width),
        parts_(gathers_ ? word_bits / width_ : words_in(width_)) {}

  [[nodiscard]] bool ready(bool pop) const { return gathers_ ? !full_q : pop && is_final_part(); }
  [[nodiscard]] bool valid(const Outputs& core) const { return gathers_ ? full_q : core.out_valid; }
  [[nodiscard]] bool last(const Outputs& core) const { return gathers_ ? last_q : core.out_last; }

  [[nodiscard]] bool error(const Outputs& core) const {
    return gathers_ ? error_q : core.out_error;
  }

  [[nodiscard]] std::uint32_t word(const Outputs& core) const {
    return gathers_ ? word_q : word32_of(core.out_data, part_q);
  }

  void clock(const Outputs& core, bool pop) {
    if (!gathers_) {
      if (pop) part_q = (part_q + 1) % parts_;
    } else if (pop) {
      part_q = word_q = 0;
      full_q = last_q = error_q = false;
    } else if (core.out_valid && !full_q) {
      word_q |= word32_of(core.out_data, 0) << (width_ * part_q);
      full_q = is_final_part() || core.out_last;
      last_q = core.out_last;
      error_q = core.out_error;
      part_q = (part_q + 1) % parts_;
    }
  }

 private:
  [[nodiscard]] bool is_final_part() const { return part_q + 1 == parts_; }

  bool gathers_;
  std::size_t width_;
  std::size_t parts_;

  std::size_t part_q = 0;
  std::uint32_t word_q = 0;
  bool full_q = false;
  bool last_q = false;
  bool error_q = false;
};

}  // namespace roundfold::bus
