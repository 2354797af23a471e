// What both variants of Serpent are made of.
//
// The key schedule keeps eight prekeys in `serpent_window`, oldest first, and the index of the next
// in R7. So R7 is 4r + 4 in round r.
#pragma once

#include "sw/generators/mcs51/module.hpp"
#include "sw/generators/mcs51/words.hpp"

namespace roundfold::generators::mcs51 {

inline constexpr std::size_t serpent_rounds = 32;
inline constexpr std::size_t serpent_block_bytes = 16;
inline constexpr std::size_t serpent_key_bytes = 32;
inline constexpr std::size_t serpent_prekeys = 4 * (serpent_rounds + 1);

inline const std::string serpent_block = "_rf51_serpent_block";
inline const std::string serpent_window = "rf51_serpent_window";

Words serpent_words(const std::string& symbol, std::size_t offset = 0);
Word column_of(const Words& words, std::size_t column);

// The linear transform and its inverse. They need `prepare_nibble_cell`.
void transform(Listing& out, Words& x);
void undo_transform(Listing& out, Words& x);

// Moves the window on, or back, by four prekeys.
void step_prekeys(Listing& out, Direction direction);

// The subroutines `round_box` and, for encryption, `key_box`. They substitute R2 to R5 exactly.
void write_boxes(Listing& out, Direction direction);

// target = target ^ the subkey of the newest four prekeys.
void mix_subkey(Listing& out, const Words& target);

void substitute_with_round_box(Listing& out, const Words& x);

// Opens `set_key`, which returns at once if the length is wrong, and otherwise goes on with the
// padded key at `destination`.
void begin_set_key(Listing& out, const std::string& destination);
void end_set_key(Listing& out);

}  // namespace roundfold::generators::mcs51
