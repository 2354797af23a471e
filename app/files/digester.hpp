// A hash as the flags of `roundfold hash` describe it.
#pragma once

#include <functional>

#include "app/commands/commands.hpp"
#include "support/streams.hpp"

namespace roundfold {

inline constexpr std::uint64_t most_digest_bits = 1'000'000'000;

struct Digester {
  std::uint64_t usual_bits;
  std::function<Bytes(InputStream& input, std::uint64_t digest_bits)> digest;
};

// Throws InputError.
Digester skein_digester(const Arguments& arguments, const std::string& algorithm);

Bytes skein_derived_key(const Arguments& arguments, const std::string& algorithm);

}  // namespace roundfold
