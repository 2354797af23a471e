// Makes a known answer of a record of HPC, whichever layout it came in. Throws InputError.
#pragma once

#include "verif/vectors/known_answer.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold::hpc {

// The author prints whole words, the first one first, each with its highest digit first.
enum class Notation { bytes, words };

// What holds for a whole file, unless a record says otherwise.
struct FileStyle {
  std::string revision;
  Notation notation;
};

// From either notation to the other.
Bytes with_words_reversed(Bytes bytes);

// A field that holds `bits`, as just so many bytes in memory order.
Bytes read_bits(const Record& record, const std::string& name, std::size_t bits, Notation notation);

// The number in the field `name`, or else all the bits of the field `value`.
std::size_t read_size(const Record& record, const std::string& name, const std::string& value);

std::uint32_t read_backup(const Record& record, const std::string& name);

// The question gives its block's bits. Its key's bits and its spice are filled in if they are not.
KnownAnswer make_answer(const std::string& place, const std::string& mode,
                        const std::string& revision, CipherQuestion question);

// Of the author's scan over block sizes: the key is "x", the spice 1, and the plaintext "a".
KnownAnswer length_scan_answer(const std::string& place, const std::string& revision,
                               std::size_t bits, const Bytes& ciphertext);

}  // namespace roundfold::hpc
