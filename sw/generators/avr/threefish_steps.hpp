// The steps of Threefish that all its generators share. Words keep the numbers that they have in
// the block, so the permutation costs nothing.
#pragma once

#include "sw/generators/avr/words.hpp"
#include "sw/generators/threefish_constants.hpp"

namespace roundfold::generators::avr {

inline constexpr std::size_t word_bytes = 8;
inline constexpr std::size_t last_subkey = ThreefishConstants::subkeys - 1;

struct Mix {
  std::size_t first;
  std::size_t second;
  int rotation;
};

// One word of one subkey.
struct SubkeyWord {
  std::size_t subkey;
  std::size_t word;
};

// Offsets within a context. The parity words follow the key and the tweak.
struct ContextLayout {
  std::size_t words;

  [[nodiscard]] int key(std::size_t index) const;
  [[nodiscard]] int tweak(std::size_t index) const;

  // The words that make up a word of a subkey, apart from the subkey's number.
  [[nodiscard]] std::vector<int> addends(SubkeyWord place) const;
};

// The MIX of that round whose first word is `first`, an even number.
Mix mix_of(const ThreefishConstants& constants, std::size_t round, std::size_t first);

void begin_function(Listing& out, Direction direction, std::string_view saved = "CALL_SAVED");
void end_function(Listing& out, std::string_view saved = "CALL_SAVED");

void apply_mix(Listing& out, Direction direction, Word& first, Word& second, int rotation,
               std::optional<Scratch>& scratch);

// Adds a subkey's number, or subtracts it to decrypt. The word is in r16 or above, or else the
// scratch register is.
void apply_number(Listing& out, Direction direction, const Word& word, std::size_t number,
                  Register scratch);

// Each changes r16 and r17. The first needs Z at the key, and leaves it a word further on.
void make_key_parity(Listing& out, const ThreefishConstants& constants, const ContextLayout& layout,
                     Pointer& pointer);
void make_tweak_parity(Listing& out, const ContextLayout& layout, Pointer& pointer);

// Z = the pointer that is so many bytes below the top of the stack.
void fetch_pointer(Listing& out, int depth, Register scratch);

// The same, where Z is the stack pointer already.
void follow_pointer(Listing& out, int depth, Register scratch);

}  // namespace roundfold::generators::avr
