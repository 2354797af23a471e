// Threefish-512, with the registers as a cache of the block.
//
// Four words make two rounds among themselves, and almost fit. Such groups run in an order in which
// every second one inherits two words. All 72 rounds are generated, and then the long stretches
// between subkeys, which repeat exactly, become subroutines.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <variant>

#include "sw/generators/avr/threefish.hpp"
#include "sw/generators/avr/threefish_steps.hpp"

namespace roundfold::generators::avr {
namespace {

using Step = std::variant<Mix, SubkeyWord>;

constexpr ContextLayout layout{8};
constexpr int highest_pointer = 32;  // from which the context's end is in reach

constexpr Register in_memory = -1;
constexpr Register scratch_register = 27;  // above it are Y, the block, and Z, the context

// What is not needed for a whole group leaves its registers at once. That empties them between
// groups, which is why the stretches repeat.
constexpr std::size_t group_mixes = 4;

// Shorter stretches stay in line, since a call takes eight cycles.
constexpr std::ptrdiff_t least_subroutine_lines = 100;

struct Group {
  std::size_t round;
  std::size_t word;  // its MIXes' first words are this and the next even one
};

std::vector<Step> encryption_steps(const ThreefishConstants& constants) {
  std::vector<Step> steps;
  const auto add_mix = [&](std::size_t round, std::size_t first) {
    const Mix mix = mix_of(constants, round, first);
    const auto add_subkey = [&](std::size_t subkey) {
      steps.insert(steps.end(), {SubkeyWord{subkey, mix.first}, SubkeyWord{subkey, mix.second}});
    };
    if (round % 4 == 0) add_subkey(round / 4);
    steps.emplace_back(mix);
    if (round == constants.rounds - 1) add_subkey(last_subkey);
  };
  for (std::size_t start = 0; start < constants.rounds; start += 4) {
    for (const auto [round, word] : {Group{0, 0}, Group{0, 4}, Group{2, 4}, Group{2, 0}}) {
      add_mix(start + round, word);
      add_mix(start + round, word + 2);
      add_mix(start + round + 1, word + 2);
      add_mix(start + round + 1, word);
    }
  }
  return steps;
}

std::vector<std::size_t> words_of(const Step& step) {
  if (const Mix* mix = std::get_if<Mix>(&step)) return {mix->first, mix->second};
  return {std::get<SubkeyWord>(step).word};
}

bool is_subkey(const Step& step) { return std::holds_alternative<SubkeyWord>(step); }

// Joins the stretches, and calls each long one that occurs more than once.
std::string with_subroutines(const std::vector<std::string>& stretches, const Listing& ending) {
  std::map<std::string, std::size_t> labels;
  std::string main_line;
  std::string subroutines;
  for (const std::string& stretch : stretches) {
    if (std::ranges::count(stretch, '\n') < least_subroutine_lines ||
        std::ranges::count(stretches, stretch) == 1) {
      main_line += stretch;
      continue;
    }
    const auto [entry, is_new] = labels.emplace(stretch, labels.size());
    Listing call;
    call.op("call {}f", entry->second);
    main_line += call.text();
    Listing back;
    back.op("ret");
    if (is_new) subroutines += fmt::format("{}:\n{}{}", entry->second, stretch, back.text());
  }
  return main_line + ending.text() + subroutines;
}

class Writer {
 public:
  Writer(const ThreefishConstants& constants, Direction direction)
      : constants_(constants), direction_(direction), steps_(encryption_steps(constants)) {
    if (direction == Direction::decrypt) std::ranges::reverse(steps_);
    words_.fill(Word(word_bytes, in_memory));
    for (Register number = 0; number < scratch_register; ++number) free_.insert(number);
  }

  std::string write() {
    begin_function(out_, direction_);
    out_.op("save r25, r24");
    out_.op("movw Y_PAIR, r22");
    out_.op("movw Z_PAIR, r24");
    make_key_parity(out_, constants_, layout, *pointer_);
    make_tweak_parity(out_, layout, *pointer_);
    end_stretch();
    for (now_ = 0; now_ < steps_.size(); ++now_) {
      std::visit([this](const auto& step) { apply(step); }, steps_[now_]);
      release_what_is_idle();
    }
    end_stretch();
    out_.op("restore r0, r0");
    end_function(out_);
    return with_subroutines(stretches_, out_);
  }

 private:
  void end_stretch() {
    stretches_.push_back(out_.text());
    out_ = {};
  }

  // How many MIXes come between this step and the next that is wanted, up to a group's.
  template <typename IsWanted>
  [[nodiscard]] std::size_t mixes_until(IsWanted is_wanted) const {
    std::size_t mixes = 0;
    for (std::size_t i = now_ + 1; i < steps_.size() && mixes < group_mixes; ++i) {
      if (is_wanted(steps_[i])) return mixes;
      if (!is_subkey(steps_[i])) ++mixes;
    }
    return group_mixes;
  }

  [[nodiscard]] std::size_t idle_mixes(std::size_t word) const {
    return mixes_until(
        [word](const Step& step) { return std::ranges::count(words_of(step), word) != 0; });
  }

  void write_back(std::size_t word, std::size_t byte) {
    Register& place = words_[word][byte];
    if (place == in_memory) return;
    out_.op("std Y + {}, r{}", word_bytes * word + byte, place);
    free_.insert(place);
    place = in_memory;
  }

  // Evicts one byte of the word that has longest to wait.
  void evict(const std::vector<std::size_t>& in_use) {
    std::optional<std::size_t> victim;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      const bool has_registers = std::ranges::max(words_[word]) != in_memory;
      if (!has_registers || std::ranges::count(in_use, word) != 0) continue;
      if (!victim || idle_mixes(word) > idle_mixes(*victim)) victim = word;
    }
    std::size_t byte = word_bytes - 1;
    while (words_[victim.value()][byte] == in_memory) --byte;
    write_back(*victim, byte);
  }

  Register take_register(const std::vector<std::size_t>& in_use) {
    if (free_.empty()) evict(in_use);
    return free_.extract(free_.begin()).value();
  }

  void bring_in(const std::vector<std::size_t>& words) {
    for (const std::size_t word : words) {
      for (std::size_t byte = 0; byte < word_bytes; ++byte) {
        if (words_[word][byte] != in_memory) continue;
        words_[word][byte] = take_register(words);
        out_.op("ldd r{}, Y + {}", words_[word][byte], word_bytes * word + byte);
      }
    }
  }

  void vacate_z() {
    for (const Register half : {z_low, z_high}) free_.erase(half);
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (std::size_t byte = 0; byte < word_bytes; ++byte) {
        const Register place = words_[word][byte];
        if (place < z_low) continue;
        if (free_.empty()) {
          write_back(word, byte);
          free_.erase(place);
        } else {
          words_[word][byte] = take_register({});
          out_.op("mov r{}, r{}", words_[word][byte], place);
        }
      }
    }
  }

  void release_what_is_idle() {
    for (const std::size_t word : words_of(steps_[now_])) {
      if (idle_mixes(word) < group_mixes) continue;
      for (std::size_t byte = 0; byte < word_bytes; ++byte) write_back(word, byte);
    }
    if (pointer_ && mixes_until(is_subkey) == group_mixes) {
      pointer_.reset();
      free_.insert({z_low, z_high});
    }
  }

  void apply(const Mix& mix) {
    bring_in({mix.first, mix.second});
    out_.comment("MIX of words {} and {}, rotation {}", mix.first, mix.second, mix.rotation);
    apply_mix(out_, direction_, words_[mix.first], words_[mix.second], mix.rotation, scratch_);
  }

  void apply(const SubkeyWord& place) {
    // The next word's loads come now too, where they can be part of a subroutine.
    std::vector<std::size_t> needed{place.word};
    if (now_ + 1 < steps_.size() && is_subkey(steps_[now_ + 1])) {
      needed.push_back(words_of(steps_[now_ + 1]).front());
    }
    if (!pointer_) vacate_z();
    bring_in(needed);
    end_stretch();

    out_.comment("subkey {}, word {}", place.subkey, place.word);
    if (!pointer_) {
      fetch_pointer(out_, 0, scratch_register);
      pointer_ = Pointer(0, highest_pointer);
    }
    const Word& word = words_[place.word];
    for (const int offset : layout.addends(place)) {
      pointer_->reach(out_, offset, word_bytes);
      for (std::size_t i = 0; i < word_bytes; ++i) {
        pointer_->load(out_, scratch_register, offset + static_cast<int>(i));
        out_.op("{} r{}, r{}", sum_step(direction_, i), word[i], scratch_register);
      }
    }
    if (place.word == layout.words - 1) {
      apply_number(out_, direction_, word, place.subkey, scratch_register);
    }
    scratch_->is_zero = false;
    end_stretch();
  }

  const ThreefishConstants& constants_;
  Direction direction_;
  std::vector<Step> steps_;
  std::size_t now_ = 0;

  std::array<Word, 8> words_;
  std::set<Register> free_;
  std::optional<Scratch> scratch_ = Scratch{scratch_register};
  std::optional<Pointer> pointer_ = Pointer(0, highest_pointer);  // while Z is at the context

  Listing out_;
  std::vector<std::string> stretches_;
};

}  // namespace

std::string threefish512_fast(const ThreefishConstants& constants) {
  return Writer(constants, Direction::encrypt).write() +
         Writer(constants, Direction::decrypt).write();
}

}  // namespace roundfold::generators::avr
