// Permutations of sets, ranges and alphabets, by cycle walking: HPC is applied again and again
// until its result is a member. A set that is empty, or that does not hold the input, throws
// std::invalid_argument. Numbers are words, the least significant first, so 2^64 is {0, 1}.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "models/reference/hpc_cipher.hpp"

namespace roundfold::hpc {

// Any set of numbers below 2^bits. Members and results have the words of one block.
class SetCipher {
 public:
  using Membership = std::function<bool(const Words&)>;

  static constexpr std::uint64_t default_most_steps = std::uint64_t{1} << 24;

  // A walk takes 2^bits / (size of the set) steps on average. For a set so thin that one is longer
  // than `most_steps`, both directions throw std::runtime_error.
  SetCipher(const Key& key, std::size_t bits, Membership is_member,
            std::uint64_t most_steps = default_most_steps);

  [[nodiscard]] Words encrypt(const Words& member, const Spice& spice = {}) const;
  [[nodiscard]] Words decrypt(const Words& member, const Spice& spice = {}) const;

 private:
  using Direction = void (Cipher::*)(std::span<std::uint8_t>, const Spice&) const;
  [[nodiscard]] Words walk(Direction direction, Words number, const Spice& spice) const;

  Cipher cipher_;
  Membership is_member_;
  std::uint64_t most_steps_;
};

// The numbers from 0 to `size` - 1, in the smallest block that holds them. Ranges with the same
// block size get closely related permutations, unless their spices differ.
SetCipher range_cipher(const Key& key, const Words& size);

// Text, a byte at a time, as in the author's example: the block is as wide as the largest
// character, and word 0 of the spice goes up by one before each character.
class AlphabetCipher {
 public:
  // What becomes of characters that are not in the alphabet.
  enum class Others { refused, unchanged };

  AlphabetCipher(const Key& key, std::string_view alphabet, Others others = Others::refused);

  [[nodiscard]] std::string encrypt(std::string_view text, const Spice& spice = {}) const;
  [[nodiscard]] std::string decrypt(std::string_view text, const Spice& spice = {}) const;

 private:
  using Direction = Words (SetCipher::*)(const Words&, const Spice&) const;
  [[nodiscard]] std::string translate(Direction direction, std::string_view text,
                                      Spice spice) const;

  std::string alphabet_;
  Others others_;
  SetCipher characters_;
};

}  // namespace roundfold::hpc
