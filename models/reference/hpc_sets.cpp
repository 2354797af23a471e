#include "models/reference/hpc_sets.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

std::size_t significant_bits(const Words& number) {
  for (std::size_t j = number.size(); j-- > 0;) {
    if (number[j] != 0) return 64 * j + std::bit_width(number[j]);
  }
  return 0;
}

// A block of no bits has no words, and holds the number 0.
Word low_word(const Words& number) { return number.empty() ? 0 : number.front(); }

SetCipher character_cipher(const Key& key, const std::string& alphabet) {
  require(!alphabet.empty(), "the alphabet is empty");
  const modes::Bytes characters(alphabet.begin(), alphabet.end());
  return {key, significant_bits({std::ranges::max(characters)}), [characters](const Words& number) {
            return std::ranges::find(characters, low_word(number)) != characters.end();
          }};
}

}  // namespace

SetCipher::SetCipher(const Key& key, std::size_t bits, Membership is_member,
                     std::uint64_t most_steps)
    : cipher_(key, bits), is_member_(std::move(is_member)), most_steps_(most_steps) {
  require(is_member_ != nullptr, "a set needs a test of membership");
}

Words SetCipher::encrypt(const Words& member, const Spice& spice) const {
  return walk(&Cipher::encrypt, member, spice);
}

Words SetCipher::decrypt(const Words& member, const Spice& spice) const {
  return walk(&Cipher::decrypt, member, spice);
}

Words SetCipher::walk(Direction direction, Words number, const Spice& spice) const {
  const std::size_t bits = cipher_.block_bits();
  const bool fits = significant_bits(number) <= bits;
  number.resize(words_in(bits));
  // A walk from a member must end, if only by coming back to it. One from elsewhere need not.
  require(fits && is_member_(number), "the range, set or alphabet does not hold the input");

  modes::Bytes block(bytes_in(bits));
  store_little_endian(number, bits, block);
  for (std::uint64_t step = 0; step < most_steps_; ++step) {
    (cipher_.*direction)(block, spice);
    number = load_little_endian(block, bits);
    if (is_member_(number)) return number;
  }
  throw std::runtime_error("the set is too thin for its block size: no member within " +
                           std::to_string(most_steps_) + " steps");
}

SetCipher range_cipher(const Key& key, const Words& size) {
  require(significant_bits(size) > 0, "the range is empty");
  Words largest = size;
  for (Word& word : largest) {
    if (word-- != 0) break;
  }
  const std::size_t bits = significant_bits(largest);
  largest.resize(words_in(bits));
  return {key, bits, [largest](const Words& number) {
            return !std::lexicographical_compare(largest.rbegin(), largest.rend(), number.rbegin(),
                                                 number.rend());
          }};
}

AlphabetCipher::AlphabetCipher(const Key& key, std::string_view alphabet, Others others)
    : alphabet_(alphabet), others_(others), characters_(character_cipher(key, alphabet_)) {}

std::string AlphabetCipher::encrypt(std::string_view text, const Spice& spice) const {
  return translate(&SetCipher::encrypt, text, spice);
}

std::string AlphabetCipher::decrypt(std::string_view text, const Spice& spice) const {
  return translate(&SetCipher::decrypt, text, spice);
}

std::string AlphabetCipher::translate(Direction direction, std::string_view text,
                                      Spice spice) const {
  std::string result(text);
  for (char& character : result) {
    ++spice[0];
    if (others_ == Others::unchanged && alphabet_.find(character) == std::string::npos) continue;
    const Words number{static_cast<unsigned char>(character)};
    character = static_cast<char>(low_word((characters_.*direction)(number, spice)));
  }
  return result;
}

}  // namespace roundfold::hpc
