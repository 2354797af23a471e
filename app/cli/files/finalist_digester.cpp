#include "app/cli/files/digester.hpp"
#include "app/measure/engine_names.hpp"

namespace roundfold {

Digester finalist_digester(const Arguments& arguments, const finalists::Hash& hash) {
  for (const std::string flag : {"--key", "--key-file", "--key-format", "--personalization",
                                 "--public-key", "--key-id", "--nonce", "--tree", "--threads"}) {
    if (arguments.has(flag)) throw InputError(flag + " is for Skein, and not for " + hash.name);
  }
  const Algorithm& record = algorithm_named(hash.name);
  static_cast<void>(record.checked_revision(arguments.text("--revision")));
  record.require_digest_bits(arguments.number("--digest-bits", 1, most_digest_bits).value_or(0));
  if (arguments.has("--on")) {
    at_place("--on", [&] { parse_engine(record, arguments.text("--on")); });
  }
  const std::optional<std::uint64_t> message_bits = given_message_bits(arguments);
  if (const auto reason = record.hash_refusal(
          {.bits = message_bits.value_or(0), .digest_bits = hash.digest_bits})) {
    throw InputError("--message-bits: " + *reason);
  }

  const auto digest_of = [&hash, message_bits](InputStream& input, std::uint64_t /*bits*/) {
    const auto hasher = hash.make();
    Bytes digest(hash.digest_bits / 8);
    for_each_chunk(input, usual_chunk_bytes, [&](const Chunk& chunk) {
      if (!chunk.is_last) return hasher->update(chunk.data);
      hasher->finish_with(chunk.data, bits_in_last_chunk(input, chunk, message_bits), digest);
    });
    return digest;
  };
  return {.usual_bits = hash.digest_bits, .digest = digest_of, .has_one_size = true};
}

}  // namespace roundfold
