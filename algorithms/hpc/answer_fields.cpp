#include "algorithms/hpc/answer_fields.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "algorithms/hpc/answers.hpp"
#include "models/reference/hpc_cipher.hpp"

namespace roundfold::hpc {
namespace {

Implementation reference_for(const CipherQuestion& question, const std::string& revision) {
  const Key settings{{}, question.key_bits, revision_named(revision), question.backup};
  const auto keying = [&](auto mode) {
    return [mode, settings, bits = *question.bits](const Bytes& bytes, const Bytes& spice) {
      Key key = settings;
      key.bytes = bytes;
      return mode(Cipher(key, bits), load_spice(spice));
    };
  };
  return {.cipher = keying(block_cipher), .spice_counter = keying(spice_counter)};
}

Bytes cut_to(std::size_t bits, Bytes bytes) {
  bytes.resize(bytes_in(bits));
  store_little_endian(load_little_endian(bytes, bits), bits, bytes);
  return bytes;
}

}  // namespace

Bytes with_words_reversed(Bytes bytes) {
  for (std::size_t at = 0; at + 8 <= bytes.size(); at += 8) {
    std::ranges::reverse(std::span(bytes).subspan(at, 8));
  }
  return bytes;
}

Bytes read_bits(const Record& record, const std::string& name, std::size_t bits,
                Notation notation) {
  const bool in_words = notation == Notation::words;
  const Bytes written = in_words ? with_words_reversed(record.hex(name)) : record.hex(name);
  const std::size_t size = in_words ? 8 * words_in(bits) : bytes_in(bits);
  record.require_length(
      name, written.size() == size,
      fmt::format("{} for {}{}", size, counted(bits, "bit"), in_words ? " in whole words" : ""));

  Bytes value = cut_to(bits, written);
  value.resize(size);
  if (value != written) throw record.error(name, "does not fit in " + counted(bits, "bit"));
  value.resize(bytes_in(bits));
  return value;
}

std::size_t read_size(const Record& record, const std::string& name, const std::string& value) {
  if (!record.has(name)) return 8 * record.hex(value).size();
  const std::uint64_t bits = record.number(name);
  if (bits > most_block_bits) throw record.error(name, "is more than 2^37 bits");
  return bits;
}

std::uint32_t read_backup(const Record& record, const std::string& name) {
  const std::uint64_t backup = record.number(name, 16);
  if (backup > most_backup) throw record.error(name, "has more than seven hex digits");
  return static_cast<Backup>(backup);
}

KnownAnswer make_answer(const std::string& place, const std::string& mode,
                        const std::string& revision, CipherQuestion question) {
  question.key_bits = question.key_bits.value_or(8 * question.key.size());
  question.tweak.resize(spice_bytes);
  const Implementation reference = reference_for(question, revision);
  return {place, "hpc", mode, reference, std::move(question), revision};
}

KnownAnswer length_scan_answer(const std::string& place, const std::string& revision,
                               std::size_t bits, const Bytes& ciphertext) {
  const std::vector<Trial> trials = both_ways(cut_to(bits, {'a'}), ciphertext);
  return make_answer(place, "ecb", revision,
                     {.key = {'x'}, .tweak = {1}, .trials = trials, .bits = bits});
}

}  // namespace roundfold::hpc
