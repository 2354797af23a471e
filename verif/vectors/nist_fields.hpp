// What NIST's two programs of validation share: CAVP with its .rsp files, and ACVP with its JSON.
#pragma once

#include "verif/vectors/entry.hpp"

namespace roundfold {

inline constexpr const char* partial_byte_reason = "the record's text ends inside a byte";

// Makes KEY of KEY1 to KEY3, or of KEYs three times over. Returns whether the record has those.
bool join_three_keys(Record& record);

// Makes the IV of XTS from the number in that field.
void set_sequence_number(Record& record, const std::string& name);

// These make the entry one checkpoint of a Monte Carlo test.
void add_cavp_chain(Entry& entry, bool decrypts, bool has_three_keys);
void set_cavp_chain(Entry& entry, bool in_sha3_style);

// Whether the Monte Carlo test of a hash with that name is in the style of SHA-3.
bool has_sha3_style(const std::string& name);

}  // namespace roundfold
