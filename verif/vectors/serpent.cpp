#include "verif/vectors/serpent.hpp"

#include "support/error.hpp"

namespace roundfold::serpent {

std::vector<KnownAnswer> read_answers(std::string_view /*text*/, const std::string& file,
                                      const ReadOptions& /*options*/) {
  throw InputError(file + ": Serpent has only built-in answers");
}

// NESSIE, 128-bit keys, set 1, vector 0.
std::vector<KnownAnswer> built_in_answers(const std::string& /*revision*/) {
  return {{.place = "built-in answer 1",
           .algorithm = "serpent",
           .key = parse_hex("80000000000000000000000000000000"),
           .tweak = {},
           .plaintext = Bytes(16),
           .ciphertext = parse_hex("264e5481eff42a4606abda06c0bfda3d")}};
}

}  // namespace roundfold::serpent
