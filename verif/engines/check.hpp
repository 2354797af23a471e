// Checks one known answer on one engine.
#pragma once

#include "verif/engines/engine.hpp"

namespace roundfold {

// What is wrong, or nothing. An engine that only encrypts gets only the trials that it can run.
std::optional<std::string> check(Engine& engine, const KnownAnswer& answer);
std::optional<std::string> check_on_reference(const KnownAnswer& answer);

enum class Share { none, some, all };

// How many of a record's trials need the cipher's inverse. In CTR, none does.
Share share_of_decryption(const KnownAnswer& answer);

// Whether it is a chain, or a repeated text, of 1,000 steps or more.
bool is_slow(const KnownAnswer& answer);

}  // namespace roundfold
