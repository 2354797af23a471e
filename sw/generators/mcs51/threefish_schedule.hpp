// Threefish's key schedule, made anew for every block.
//
// Word W - 2 of one subkey is word W - 3 of the next: the same sum of a key word and a tweak word.
// R2 to R7 and DPTR carry that sum from one subkey to the next.
#pragma once

#include "sw/generators/mcs51/module.hpp"
#include "sw/generators/mcs51/words.hpp"
#include "sw/generators/threefish_constants.hpp"

namespace roundfold::generators::mcs51 {

class ThreefishSchedule {
 public:
  ThreefishSchedule(const ThreefishConstants& constants, Variant variant);

  [[nodiscard]] std::string symbol(const std::string& name) const;

  // The buffers for key and tweak, and the subroutine that appends a parity word to each.
  void add_modules(Sources& sources) const;

  // Comes before the first subkey.
  void start(Listing& out, Direction direction) const;

  // Adds or subtracts subkey `number`, for `fast`.
  void inject(Listing& out, Words& state, Direction direction, std::size_t number) const;

  // The same for `small`, with the number in B, which it steps on.
  void inject_next(Listing& out, Words& state, Direction direction) const;

 private:
  // The key or the tweak, with its parity word.
  struct Ring {
    std::string symbol;
    std::size_t words;
    std::uint64_t parity;
    bool is_direct;
    std::string pointer;

    [[nodiscard]] Word direct_word(std::size_t index) const;
    Word word(Listing& out, std::size_t index) const;
    void wrap(Listing& out) const;
    void skip_word(Listing& out) const;
  };

  void add_parity_module(Sources& sources) const;

  // The word of the state that takes the carried sum, and the one for which a new sum is made.
  [[nodiscard]] std::size_t word_of_old_sum(Direction direction) const;
  [[nodiscard]] std::size_t word_of_new_sum(Direction direction) const;
  [[nodiscard]] std::size_t tweak_index(std::size_t number, std::size_t word) const;
  void make_sum(Listing& out, std::size_t number, std::size_t word) const;

  std::size_t words_;
  Variant variant_;
  Ring key_;
  Ring tweak_;
};

}  // namespace roundfold::generators::mcs51
