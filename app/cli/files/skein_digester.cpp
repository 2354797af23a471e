#include <algorithm>

#include "algorithms/common/library_calls.hpp"
#include "app/cli/files/digester.hpp"
#include "app/cli/files/options.hpp"
#include "support/work_queue.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_chunk_bytes = 32 * mebibyte;
constexpr std::size_t most_lanes = 8;

SkeinTreeShape parse_tree_shape(const std::string& text) {
  const auto fields = split(text, ',');
  if (fields.size() != 3) {
    throw InputError("expected LEAF,FAN-OUT,HEIGHT, such as 5,3,255, not " + excerpt(text));
  }
  const auto field = [&](const char* name, std::size_t index, std::uint64_t least) {
    return static_cast<std::uint8_t>(
        at_place(name, [&] { return parse_number(trim(fields[index]), least, 255); }));
  };
  return {field("leaf", 0, 1), field("fan-out", 1, 1), field("height", 2, 2)};
}

// Enough leaves to fill the lanes of every thread, within reason.
std::size_t tree_chunk_bytes(std::size_t state_bits, SkeinTreeShape shape, std::size_t threads) {
  const std::uint64_t leaf_bytes = std::uint64_t{state_bits / 8} << std::min<int>(shape.leaf, 32);
  return std::clamp<std::uint64_t>(most_lanes * leaf_bytes * threads,
                                   std::min(usual_chunk_bytes * threads, most_chunk_bytes),
                                   most_chunk_bytes);
}

Bytes digest_of(auto& hash, InputStream& input, std::size_t chunk_bytes,
                std::optional<std::uint64_t> message_bits) {
  for_each_chunk(input, chunk_bytes, [&](const Chunk& chunk) {
    if (!chunk.is_last || !message_bits) return require_ok(hash.update(chunk.data));
    require_ok(hash.update_bits(chunk.data, bits_in_last_chunk(input, chunk, message_bits)));
  });
  Bytes digest(hash.digest_bytes());
  require_ok(hash.finish(digest));
  return digest;
}

}  // namespace

Digester skein_digester(const Arguments& arguments, const std::string& algorithm) {
  const SkeinArguments skein(arguments, algorithm, purpose_of(arguments.has("--check")));
  const std::size_t state_bits = skein.options(0).state_bits;
  const Tier tier = chosen_tier(arguments);
  const auto message_bits = given_message_bits(arguments);
  const std::size_t threads =
      arguments.number("--threads", 1, SkeinTree::most_threads)
          .value_or(std::min<std::size_t>(usable_processors(), SkeinTree::most_threads));

  if (!arguments.has("--tree")) {
    if (arguments.has("--threads")) throw InputError("--threads is for --tree");
    return {state_bits, [=](InputStream& input, std::uint64_t digest_bits) {
              Skein hash;
              require_ok(hash.use_tier(tier));
              require_ok(hash.configure(skein.options(digest_bits)));
              return digest_of(hash, input, usual_chunk_bytes, message_bits);
            }};
  }
  const auto shape = at_place("--tree", [&] { return parse_tree_shape(arguments.text("--tree")); });
  return {state_bits, [=](InputStream& input, std::uint64_t digest_bits) {
            SkeinTree hash;
            require_ok(hash.use_tier(tier));
            require_ok(hash.use_threads(threads));
            require_ok(hash.configure(skein.options(digest_bits), shape));
            return digest_of(hash, input, tree_chunk_bytes(state_bits, shape, threads),
                             message_bits);
          }};
}

Bytes skein_derived_key(const Arguments& arguments, const std::string& algorithm) {
  const SkeinArguments skein(arguments, algorithm, Purpose::new_output);
  SkeinOptions options = skein.options(0);
  if (options.key.empty()) throw InputError("--derive-key needs --key or --key-file");
  if (arguments.has("--key-id") && options.key_identifier.empty()) {
    throw InputError("--key-id is empty; give hex digits that tell this key from the others");
  }
  options.digest_bits =
      arguments.number("--digest-bits", 1, most_digest_bits).value_or(options.state_bits);
  Bytes derived((options.digest_bits + 7) / 8);
  require_ok(skein_derive_key(options, derived, chosen_tier(arguments)));
  return derived;
}

}  // namespace roundfold
