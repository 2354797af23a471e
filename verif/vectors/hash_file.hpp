// Makes known answers of a hash's vector file, in whichever layout its content shows.
// Everything here throws InputError.
#pragma once

#include "verif/vectors/entry.hpp"

namespace roundfold {

// What the readers need to know about a family of hashes.
struct HashFormat {
  std::string family;
  std::uint64_t digest_bits = 0;  // if it has only one size

  // The entry's label may choose among the family.
  std::function<KnownAnswer(const Entry&, HashQuestion)> answer;
};

KnownAnswers read_hash_file(const VectorText& text, const HashFormat& format,
                            const ReadOptions& options);

// The messages of a ShortMsgKAT file, with or without their digests.
std::vector<HashInput> read_sha3_messages(const VectorText& text);

// A record's Msg, Len, Repeat and MD, for layouts that add to these. Without Len, all of Msg
// counts.
HashQuestion hash_question(const Record& record, std::uint64_t digest_bits);

// For a record that does not state it: the user's word, the heading's, or the length of MD if that
// is a usual one.
std::uint64_t implied_digest_bits(const Record& record, const VectorText& text,
                                  const ReadOptions& options);

// The bytes of a field that holds that many bits.
Bytes hex_of_bits(const Record& record, const std::string& name, std::uint64_t bits);

}  // namespace roundfold
