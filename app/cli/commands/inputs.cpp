#include "app/cli/commands/inputs.hpp"

#include <fmt/format.h>

#include "algorithms/registry.hpp"
#include "app/measure/software_point.hpp"

namespace roundfold {

Message sized_message(const Arguments& arguments, const std::string& algorithm) {
  constexpr std::uint64_t most_bits = 65536;
  const Algorithm& record = algorithm_named(algorithm);
  Message message{.data = {}, .tweak = Bytes(record.tweak_bytes)};
  const auto digest_bits = arguments.number("--digest-bits", 1, most_bits);
  const auto block_bits = arguments.number("--block-bits", 1, most_bits);
  const std::size_t bits =
      at_place("--block-bits", [&] { return checked_block_bits(algorithm, block_bits); });
  record.require_digest_bits(digest_bits.value_or(0));
  if (record.is_hash()) {
    message.digest_bits = digest_bits.value_or(record.digest_bits);
  } else {
    message.bits = bits;
  }
  return message;
}

}  // namespace roundfold
