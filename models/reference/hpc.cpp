// What all of HPC's sub-ciphers share: bytes and words, the table words that are added on the way
// in and out, and backup.
#include <algorithm>

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

enum class Direction { encrypt, decrypt };

constexpr std::size_t way_in = 0;
constexpr std::size_t way_out = 8;

void require_just_the_bytes(std::size_t bytes, std::size_t bits) {
  require(bytes == bytes_in(bits), "an HPC key or block of n bits has n / 8 bytes, rounded up");
}

std::size_t backup_count(Backup backup, std::size_t digit) {
  require(backup <= most_backup, "HPC's backup number has at most seven hex digits");
  return backup % 16 + (backup >> (4 * digit)) % 16;
}

// Adds table words to the first eight words of the block, or takes them off again.
void whiten(std::span<Word> block, const Context& context, std::size_t way, Direction direction) {
  const bool is_long = sub_cipher_for(context.bits) == long_cipher;
  for (std::size_t j = 0; j < std::min<std::size_t>(block.size(), 8); ++j) {
    const std::size_t offset = is_long && j == block.size() - 1 ? 7 : j;
    const Word word = look_up(context.table, context.bits + way + offset);
    block[j] += direction == Direction::encrypt ? word : -word;
  }
  block.back() &= last_word_mask(context.bits);
}

// Of Medium or Long.
template <typename Round>
void run_round(Round round, std::span<Word> block, std::size_t r, const Context& context) {
  State state{.y = block.back()};
  std::copy(block.begin(), block.end() - 1, state.x.begin());
  state = round(state, r, context);
  std::copy_n(state.x.begin(), block.size() - 1, block.begin());
  block.back() = state.y;
}

void require_whole_block(std::span<const Word> block, std::size_t bits) {
  require(bits <= most_block_bits, "an HPC block has at most 2^37 bits");
  require(block.size() == words_in(bits), "an HPC block of n bits has n / 64 words, rounded up");
}

}  // namespace

Words load_little_endian(std::span<const std::uint8_t> bytes, std::size_t bits) {
  require_just_the_bytes(bytes.size(), bits);
  Words words(words_in(bits));
  for (std::size_t i = 0; i < bytes.size(); ++i) words[i / 8] |= Word{bytes[i]} << (8 * (i % 8));
  if (!words.empty()) words.back() &= last_word_mask(bits);
  return words;
}

void store_little_endian(std::span<const Word> words, std::size_t bits,
                         std::span<std::uint8_t> bytes) {
  require_just_the_bytes(bytes.size(), bits);
  require(words.size() >= words_in(bits), "there are too few words for so many bits");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(words[i / 8] >> (8 * (i % 8)));
  }
  if (bits % 8 != 0) bytes.back() &= static_cast<std::uint8_t>(last_word_mask(bits % 8));
}

Spice load_spice(std::span<const std::uint8_t> bytes) {
  require(bytes.size() <= spice_bytes, "HPC's spice has at most 64 bytes");
  Spice spice{};
  std::ranges::copy(load_little_endian(bytes, 8 * bytes.size()), spice.begin());
  return spice;
}

std::size_t extra_passes(Backup backup) { return backup_count(backup, 1); }

std::size_t extra_cycles(Backup backup, std::size_t sub_cipher) {
  return backup_count(backup, sub_cipher + 1);
}

void encrypt_cycle(std::span<Word> block, const Context& context, std::size_t cycle,
                   const std::function<void(const std::string&)>& after_step) {
  require_whole_block(block, context.bits);
  if (block.empty()) return;
  const std::size_t sub_cipher = sub_cipher_for(context.bits);
  const bool has_rounds = sub_cipher != tiny_cipher && sub_cipher != extended_cipher;

  block[0] += cycle;
  whiten(block, context, way_in, Direction::encrypt);
  if (after_step) after_step("the first table words");
  if (sub_cipher == tiny_cipher) block[0] = encrypt_tiny(block[0], context, cycle);
  for (std::size_t r = 0; r < rounds; ++r) {
    if (sub_cipher == short_cipher) block[0] = short_round(block[0], r, context);
    if (sub_cipher == medium_cipher) run_round(medium_round, block, r, context);
    if (sub_cipher == long_cipher) run_round(long_round, block, r, context);
    if (after_step && has_rounds) after_step("round " + std::to_string(r));
  }
  if (sub_cipher == extended_cipher) encrypt_extended(block, context);
  if (after_step && !has_rounds) after_step("the sub-cipher");
  whiten(block, context, way_out, Direction::encrypt);
  if (after_step) after_step("the last table words");
}

void decrypt_cycle(std::span<Word> block, const Context& context, std::size_t cycle) {
  require_whole_block(block, context.bits);
  if (block.empty()) return;
  const std::size_t sub_cipher = sub_cipher_for(context.bits);

  whiten(block, context, way_out, Direction::decrypt);
  if (sub_cipher == tiny_cipher) block[0] = decrypt_tiny(block[0], context, cycle);
  for (std::size_t r = rounds; r-- > 0;) {
    if (sub_cipher == short_cipher) block[0] = inverse_short_round(block[0], r, context);
    if (sub_cipher == medium_cipher) run_round(inverse_medium_round, block, r, context);
    if (sub_cipher == long_cipher) run_round(inverse_long_round, block, r, context);
  }
  if (sub_cipher == extended_cipher) decrypt_extended(block, context);
  block[0] -= cycle;
  whiten(block, context, way_in, Direction::decrypt);
}

void encrypt(const Table& table, const Spice& spice, std::size_t bits,
             std::span<const std::uint8_t> input, std::span<std::uint8_t> output, Backup backup) {
  Words block = load_little_endian(input, bits);
  const std::size_t cycles = 1 + extra_cycles(backup, sub_cipher_for(bits));
  for (std::size_t k = 0; k < cycles; ++k) encrypt_cycle(block, {table, spice, bits}, k);
  store_little_endian(block, bits, output);
}

void decrypt(const Table& table, const Spice& spice, std::size_t bits,
             std::span<const std::uint8_t> input, std::span<std::uint8_t> output, Backup backup) {
  Words block = load_little_endian(input, bits);
  const std::size_t cycles = 1 + extra_cycles(backup, sub_cipher_for(bits));
  for (std::size_t k = cycles; k-- > 0;) decrypt_cycle(block, {table, spice, bits}, k);
  store_little_endian(block, bits, output);
}

}  // namespace roundfold::hpc
