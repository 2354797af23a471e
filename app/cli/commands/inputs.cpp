#include "app/cli/commands/inputs.hpp"

#include <fmt/format.h>

#include "app/measure/software_point.hpp"
#include "verif/families/design.hpp"

namespace roundfold {

Message sized_message(const Arguments& arguments, const std::string& algorithm) {
  constexpr std::uint64_t most_bits = 65536;
  const Family& family = family_of(algorithm);
  Random random;
  Message message{.data = {},
                  .tweak = Bytes(make_design(algorithm, {}).random_message(random).tweak.size())};
  const auto digest_bits = arguments.number("--digest-bits", 1, most_bits);
  const auto block_bits = arguments.number("--block-bits", 1, most_bits);
  const std::size_t bits =
      at_place("--block-bits", [&] { return checked_block_bits(algorithm, block_bits); });
  if (family.is_hash()) {
    message.digest_bits = digest_bits.value_or(bits);
  } else if (digest_bits) {
    throw InputError("--digest-bits is for hashes, and " + algorithm + " is a cipher");
  } else {
    message.bits = bits;
  }
  return message;
}

void require_key_length(const std::string& algorithm, std::size_t bytes) {
  const Family& family = family_of(algorithm);
  const std::size_t usual = family.key_bytes(algorithm);
  const std::size_t least = family.name() == "threefish" ? usual : 1;
  if (family.is_hash() || family.takes_any_block_size() || (bytes >= least && bytes <= usual))
    return;
  throw InputError(fmt::format("{} has keys of {}{} bytes, not {}", algorithm,
                               least == usual ? "" : "1 to ", usual, bytes));
}

}  // namespace roundfold
