// A hash as the flags of `roundfold hash` describe it.
#pragma once

#include <functional>

#include "app/cli/commands/commands.hpp"
#include "models/reference/finalists/hash.hpp"
#include "support/streams.hpp"

namespace roundfold {

inline constexpr std::uint64_t most_digest_bits = 1'000'000'000;

struct Digester {
  std::uint64_t usual_bits;
  std::function<Bytes(InputStream& input, std::uint64_t digest_bits)> digest;
  bool has_one_size = false;
};

// These all throw InputError.
Digester skein_digester(const Arguments& arguments, const std::string& algorithm);
Digester finalist_digester(const Arguments& arguments, const finalists::Hash& hash);

Bytes skein_derived_key(const Arguments& arguments, const std::string& algorithm);

std::optional<std::uint64_t> given_message_bits(const Arguments& arguments);
std::uint64_t bits_in_last_chunk(const InputStream& input, const Chunk& chunk,
                                 std::optional<std::uint64_t> message_bits);

}  // namespace roundfold
