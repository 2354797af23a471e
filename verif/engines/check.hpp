// Checks one known answer on one engine.
#pragma once

#include "verif/engines/engine.hpp"

namespace roundfold {

// The record's own size, if it has one, or else its algorithm's.
std::size_t block_bytes_of(const KnownAnswer& answer);

// Never empty.
std::string revision_of(const KnownAnswer& answer);

// A message with the sizes and backup of a cipher's record, and no data.
Message settings_of(const KnownAnswer& answer);

// What is wrong, or nothing. An engine that only encrypts gets only the trials that it can run.
std::optional<std::string> check(Engine& engine, const KnownAnswer& answer);
std::optional<std::string> check_on_reference(const KnownAnswer& answer);

enum class Share { none, some, all };

// How many of a record's trials need the cipher's inverse. In CTR, none does.
Share share_of_decryption(const KnownAnswer& answer);

// Whether it is a chain, a repeated text or a total, of 1,000 steps or more.
bool is_slow(const KnownAnswer& answer);

}  // namespace roundfold
