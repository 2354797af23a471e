#include "sw/generators/mcs51/threefish.hpp"

#include <numeric>

#include "sw/generators/mcs51/shifts.hpp"
#include "sw/generators/mcs51/threefish_schedule.hpp"

namespace roundfold::generators::mcs51 {
namespace {

constexpr std::size_t last_subkey = ThreefishConstants::subkeys - 1;

void mix(Listing& out, Word& first, Word& second, int rotation) {
  if (rotation % 8 != 0) {
    combine(out, Operation::add, first, second);
    return rotate(out, second, rotation, {.after = {first}});
  }
  // A byte of the sum goes straight into `second`, if the addition is done with that byte.
  const std::size_t bytes = rotation / 8;
  const Word rotated = rotated_bytes(second, rotation / 8);
  combine(out, Operation::add, first, second, [&](std::size_t i) {
    if (i >= bytes) absorb(out, Operation::exclusive_or, rotated[i], false);
  });
  second = rotated;
  Word rest = first;
  std::fill(rest.begin() + rotation / 8, rest.end(), zero);
  combine(out, Operation::exclusive_or, second, rest);
}

void unmix(Listing& out, Word& first, Word& second, int rotation) {
  rotate(out, second, -rotation, {.before = {first}});
  combine(out, Operation::subtract, first, second);
}

class Cipher {
 public:
  Cipher(const ThreefishConstants& constants, const ThreefishSchedule& schedule,
         Direction direction)
      : constants_(constants),
        schedule_(schedule),
        direction_(direction),
        homes_(words_at(schedule.symbol("block"), constants.words)) {}

  // Every injection renames the bytes alike, so each group of rounds always finds the same layout.
  void write_unrolled(Listing& out) const {
    Listing groups;
    std::array<Words, 2> layout_after;
    Words state = homes_;
    for (std::size_t step = 0; step <= last_subkey; ++step) {
      schedule_.inject(out, state, direction_, forward() ? step : last_subkey - step);
      if (step == last_subkey) break;
      const std::size_t group = step % 2;
      out.op("lcall rounds_{}", group);
      if (step < 2) {
        groups.blank();
        groups.label("rounds_{}", group);
        four_rounds(groups, state, group);
        if (group == 1) move_home(groups, state, homes_);
        groups.op("ret");
        layout_after.at(group) = state;
      }
      state = layout_after.at(group);
    }
    move_home(out, state, homes_);
    out.op("ret");
    out.append(groups);
  }

  void write_loop(Listing& out) const {
    Listing inject;
    Words injected = homes_;
    inject.blank();
    inject.label("inject");
    schedule_.inject_next(inject, injected, direction_);
    inject.op("ret");

    out.label("eight_rounds");
    for (const std::size_t group : {0, 1}) {
      Words state = injected;
      out.op("lcall inject");
      four_rounds(out, state, group);
      move_home(out, state, homes_);
    }
    out.op("mov a, b");
    if (forward()) out.op("xrl a, #{}", last_subkey);
    jump_unless_zero(out, "eight_rounds");
    out.op("lcall inject");
    move_home(out, injected, homes_);
    out.op("ret");
    out.append(inject);
  }

 private:
  [[nodiscard]] bool forward() const { return direction_ == Direction::encrypt; }

  // Which word is in each place at a round. Four permutations make the identity.
  [[nodiscard]] std::vector<std::size_t> words_at_round(std::size_t round) const {
    std::vector<std::size_t> words(constants_.words);
    std::iota(words.begin(), words.end(), 0);
    for (std::size_t& word : words) {
      for (std::size_t r = 0; r < round; ++r) word = constants_.permutation[word];
    }
    return words;
  }

  // The first or the second four of eight rounds, in the order in which they run.
  void four_rounds(Listing& out, Words& state, std::size_t group) const {
    prepare_nibble_cell(out);
    for (std::size_t step = 4 * group; step < 4 * (group + 1); ++step) {
      const std::size_t round = forward() ? step : 7 - step;
      const auto words = words_at_round(round);
      for (std::size_t j = 0; 2 * j < words.size(); ++j) {
        const int rotation = constants_.rotations.at(round)[j];
        out.comment("Round {}: words {} and {}, rotation {}", round, words[2 * j], words[2 * j + 1],
                    rotation);
        (forward() ? mix : unmix)(out, state[words[2 * j]], state[words[2 * j + 1]], rotation);
      }
    }
  }

  const ThreefishConstants& constants_;
  const ThreefishSchedule& schedule_;
  Direction direction_;
  Words homes_;
};

}  // namespace

Sources threefish_sources(const ThreefishConstants& constants, Variant variant) {
  const ThreefishSchedule schedule(constants, variant);
  Sources sources;
  add_variable(sources, schedule.symbol("block"), Space::direct, 8 * constants.words);
  schedule.add_modules(sources);
  for (const Direction direction : {Direction::encrypt, Direction::decrypt}) {
    const std::string function = schedule.symbol(name_of(direction));
    const Cipher cipher(constants, schedule, direction);
    Listing out;
    entry_point(out, function);
    schedule.start(out, direction);
    variant == Variant::fast ? cipher.write_unrolled(out) : cipher.write_loop(out);
    add_module(sources, function, fmt::format("Threefish: {} a block.", name_of(direction)), out);
  }
  return sources;
}

}  // namespace roundfold::generators::mcs51
