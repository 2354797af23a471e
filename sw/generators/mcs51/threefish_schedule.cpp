#include "sw/generators/mcs51/threefish_schedule.hpp"

namespace roundfold::generators::mcs51 {
namespace {

const Word carried_sum{"r2", "r3", "r4", "r5", "r6", "r7", "dpl", "dph"};

Operation operation_for(Direction direction) {
  return direction == Direction::encrypt ? Operation::add : Operation::subtract;
}

}  // namespace

Word ThreefishSchedule::Ring::direct_word(std::size_t index) const {
  return index == words ? word_at(symbol + "_parity") : word_at(symbol, 8 * index);
}

Word ThreefishSchedule::Ring::word(Listing& out, std::size_t index) const {
  index %= words + 1;
  if (is_direct) return direct_word(index);
  out.op("mov {}, #{}+{}", pointer, symbol, 8 * index);
  Word word = word_behind(pointer);
  word.back() = "@" + pointer;
  return word;
}

void ThreefishSchedule::Ring::wrap(Listing& out) const {
  out.op("cjne {}, #{}+{}, .+5", pointer, symbol, 8 * (words + 1));
  out.op("mov {}, #{}", pointer, symbol);
}

void ThreefishSchedule::Ring::skip_word(Listing& out) const {
  out.op("mov a, {}", pointer);
  out.op("add a, #8");
  out.op("mov {}, a", pointer);
  wrap(out);
}

// Direct addresses save a cycle a byte, but Threefish-512's block and key do not both fit there.
ThreefishSchedule::ThreefishSchedule(const ThreefishConstants& constants, Variant variant)
    : words_(constants.words),
      variant_(variant),
      key_{symbol("key"), words_, constants.parity, variant == Variant::fast && words_ == 4, "r1"},
      tweak_{symbol("tweak"), 2, 0, variant == Variant::fast, "r0"} {}

std::string ThreefishSchedule::symbol(const std::string& name) const {
  return fmt::format("_rf51_threefish{}_{}", 64 * words_, name);
}

void ThreefishSchedule::add_modules(Sources& sources) const {
  for (const Ring& ring : {key_, tweak_}) {
    if (ring.is_direct) {
      add_variable(sources, ring.symbol, Space::direct, 8 * ring.words);
      add_variable(sources, ring.symbol + "_parity", Space::direct, 8);
    } else {
      add_variable(sources, ring.symbol, Space::indirect, 8 * (ring.words + 1));
    }
  }
  add_parity_module(sources);
}

void ThreefishSchedule::add_parity_module(Sources& sources) const {
  Listing out;
  entry_point(out, symbol("extend"));
  for (const Ring& ring : {key_, tweak_}) {
    const Word parity = constant_word(ring.parity);
    if (!ring.is_direct) {
      combine_in_place(out, Operation::copy, carried_sum, parity);
      out.op("mov r1, #{}", ring.symbol);
      out.op("mov r0, #{}", ring.words);
      out.op("lcall append_parity");
      continue;
    }
    for (std::size_t i = 0; i < 8; ++i) {
      read(out, "mov", ring.direct_word(0)[i]);
      for (std::size_t w = 1; w < ring.words; ++w) read(out, "xrl", ring.direct_word(w)[i]);
      if (ring.parity != 0) read(out, "xrl", parity[i]);
      write(out, ring.direct_word(ring.words)[i]);
    }
  }
  out.op("ret");

  if (!key_.is_direct) {
    out.blank();
    out.label("append_parity");
    combine_in_place(out, Operation::exclusive_or, carried_sum, word_behind("r1"));
    out.op("djnz r0, append_parity");
    combine_in_place(out, Operation::copy, word_behind("r1"), carried_sum);
    out.op("ret");
  }
  add_module(sources, symbol("extend"), "The parity words of Threefish's key and tweak.", out);
}

std::size_t ThreefishSchedule::word_of_old_sum(Direction direction) const {
  return words_ - (direction == Direction::encrypt ? 3 : 2);
}

std::size_t ThreefishSchedule::word_of_new_sum(Direction direction) const {
  return words_ - (direction == Direction::encrypt ? 2 : 3);
}

std::size_t ThreefishSchedule::tweak_index(std::size_t number, std::size_t word) const {
  return (number + word + 3 - words_) % 3;
}

void ThreefishSchedule::make_sum(Listing& out, std::size_t number, std::size_t word) const {
  const Word key = key_.word(out, number + word);
  const Word tweak = tweak_.word(out, tweak_index(number, word));
  sum(out, carried_sum, key, tweak);
}

void ThreefishSchedule::start(Listing& out, Direction direction) const {
  const std::size_t number = direction == Direction::encrypt ? 0 : ThreefishConstants::subkeys - 1;
  out.op("lcall {}", symbol("extend"));
  make_sum(out, number, word_of_old_sum(direction));
  if (variant_ == Variant::fast) return;

  reserve(out, "places", Space::overlay, 2);
  out.line("key_place = places");
  out.line("tweak_place = places+1");
  out.op("mov key_place, #{}+{}", key_.symbol, 8 * (number % (words_ + 1)));
  out.op("mov tweak_place, #{}+{}", tweak_.symbol,
         8 * tweak_index(number, word_of_new_sum(direction)));
  out.op("mov b, #{}", number);
}

void ThreefishSchedule::inject(Listing& out, Words& state, Direction direction,
                               std::size_t number) const {
  const Operation operation = operation_for(direction);
  out.comment("Subkey {}", number);
  combine(out, operation, state[word_of_old_sum(direction)], carried_sum);
  for (std::size_t w = 0; w < words_; ++w) {
    if (w == word_of_new_sum(direction)) {
      make_sum(out, number, w);
      combine(out, operation, state[w], carried_sum);
    } else if (w != word_of_old_sum(direction)) {
      combine(out, operation, state[w], key_.word(out, number + w));
    }
  }
  combine(out, operation, state.back(), widened(constant_word(number).front()));
}

void ThreefishSchedule::inject_next(Listing& out, Words& state, Direction direction) const {
  const Operation operation = operation_for(direction);
  const bool forward = direction == Direction::encrypt;
  out.op("mov r1, key_place");
  out.op("mov r0, tweak_place");
  combine(out, operation, state[word_of_old_sum(direction)], carried_sum);
  for (std::size_t w = 0; w < words_; ++w) {
    if (w == word_of_old_sum(direction)) {
      key_.skip_word(out);
      continue;
    }
    if (w == word_of_new_sum(direction)) {
      sum(out, carried_sum, word_behind("r1"), word_behind("r0"));
      combine(out, operation, state[w], carried_sum);
    } else {
      combine(out, operation, state[w], word_behind("r1"));
    }
    // The next subkey starts one word on, or one back, which in the ring is W words on.
    const bool starts_next = w == (forward ? 0 : words_ - 1);
    if (starts_next || w + 1 < words_) key_.wrap(out);
    if (starts_next) out.op("mov key_place, r1");
  }
  tweak_.wrap(out);
  if (!forward) tweak_.skip_word(out);
  out.op("mov tweak_place, r0");
  combine(out, operation, state.back(), widened("b"));
  out.op("{} b", forward ? "inc" : "dec");
}

}  // namespace roundfold::generators::mcs51
