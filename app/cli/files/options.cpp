#include "app/cli/files/options.hpp"

#include <fmt/format.h>

#include "algorithms/common/library_calls.hpp"
#include "app/cli/files/key_file.hpp"
#include "app/measure/engine_names.hpp"

namespace roundfold {

void allow_only(const Arguments& arguments, const Strings& flags, const std::string& subject) {
  const Strings always{"--key",      "--key-file", "--key-format", "--on",
                       "--revision", "--out",      "--mode"};
  for (const auto& [flag, value] : arguments.given) {
    if (contains(always, flag) || contains(flags, flag)) continue;
    throw InputError(fmt::format("{} does not apply to {}", flag, subject));
  }
}

std::optional<Bytes> given_key(const Arguments& arguments, Purpose purpose) {
  if (arguments.has("--key-file")) {
    if (arguments.has("--key")) throw InputError("give --key or --key-file, not both");
    return read_key_file(arguments, purpose);
  }
  if (arguments.has("--key-format")) throw InputError("--key-format is for --key-file");
  return arguments.has("--key") ? std::optional(hex_option(arguments, "--key")) : std::nullopt;
}

Bytes required_key(const Arguments& arguments, Purpose purpose) {
  if (auto key = given_key(arguments, purpose)) return *key;
  throw InputError("a key is required; give --key HEX or --key-file FILE");
}

InputError wrong_key_length(const Arguments& arguments, const Bytes& key,
                            const std::string& wanted) {
  return InputError(fmt::format("{}: the key has {}; it must have {}",
                                arguments.has("--key") ? "--key" : "--key-file",
                                counted(key.size(), "byte"), wanted));
}

Bytes hex_option(const Arguments& arguments, const std::string& flag) {
  return at_place(flag, [&] { return parse_hex(arguments.text(flag)); });
}

Tier chosen_tier(const Arguments& arguments) {
  if (!arguments.has("--on")) return best_tier();
  const EngineChoice choice = at_place("--on", [&] {
    require_known("engine", lower(arguments.text("--on")), cpu_engine_names());
    return parse_engine(arguments.text("--on"));
  });
  if (const auto reason = unavailable_because(choice)) throw ToolError(*reason);
  return choice.tier;
}

std::string chosen_revision(const Arguments& arguments, const std::string& algorithm) {
  return algorithm_named(algorithm).checked_revision(arguments.text("--revision"));
}

SkeinArguments::SkeinArguments(const Arguments& arguments, const std::string& algorithm,
                               Purpose purpose)
    : state_bits_(8 * algorithm_named(algorithm).block_bytes),
      revision_(threefish_revision_named(chosen_revision(arguments, algorithm))),
      public_key_(hex_option(arguments, "--public-key")),
      key_identifier_(hex_option(arguments, "--key-id")) {
  const std::string nonce_flag = arguments.has("--iv") ? "--iv" : "--nonce";
  nonce_ = hex_option(arguments, nonce_flag);
  if (purpose == Purpose::new_output && arguments.has(nonce_flag) && nonce_.empty()) {
    throw InputError(nonce_flag + " is empty; give hex digits that no other message has had");
  }
  // An empty key would silently give the plain hash, which anyone can forge.
  const std::optional<Bytes> key = given_key(arguments, purpose);
  if (key && key->empty()) throw wrong_key_length(arguments, *key, "at least 1");
  key_ = key.value_or(Bytes{});
  const std::string text = arguments.text("--personalization");
  personalization_.assign(text.begin(), text.end());
}

SkeinOptions SkeinArguments::options(std::uint64_t digest_bits) const {
  return {.state_bits = state_bits_,
          .digest_bits = digest_bits,
          .key = key_,
          .personalization = personalization_,
          .public_key = public_key_,
          .key_identifier = key_identifier_,
          .nonce = nonce_,
          .revision = revision_};
}

}  // namespace roundfold
