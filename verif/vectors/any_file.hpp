// Reads a vector file of any layout, for a plain block cipher or hash.
#pragma once

#include "verif/vectors/known_answer.hpp"

namespace roundfold {

// All that the readers need to know of such an algorithm.
struct PlainShape {
  std::string name;
  std::size_t block_bytes = 0;  // of a cipher
  std::size_t tweak_bytes = 0;
  std::vector<std::size_t> key_lengths{};  // in bytes, the least first
  std::size_t digest_bits = 0;             // 0 for a cipher
};

// Each answer gets `reference`, which may be empty if there is none. Records of other algorithms,
// and with other lengths of key, are there to be skipped. Throws InputError.
KnownAnswers read_any_file(std::string_view text, const std::string& file, const PlainShape& shape,
                           const Implementation& reference, const ReadOptions& options);

// The shape that a file's records show, of an algorithm that is known only by `name`. A hash has no
// `block_bytes`. Throws InputError.
PlainShape shape_in_file(std::string_view text, const std::string& file, const std::string& name,
                         const ReadOptions& options);

}  // namespace roundfold
