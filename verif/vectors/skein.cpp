#include "verif/vectors/skein.hpp"

#include "support/error.hpp"

namespace roundfold::skein {

std::vector<KnownAnswer> read_answers(std::string_view /*text*/, const std::string& file,
                                      const ReadOptions& /*options*/) {
  throw InputError(file + ": Skein has only built-in answers");
}

// The Skein 1.3 paper, appendix C.1.
std::vector<KnownAnswer> built_in_answers(const std::string& revision) {
  if (revision != "1.3") return {};
  return {
      {.place = "built-in answer 1",
       .algorithm = "skein-256",
       .key = {},
       .tweak = {},
       .plaintext = {0xff},
       .ciphertext = parse_hex("0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2"),
       .check_decryption = false}};
}

}  // namespace roundfold::skein
