#include "algorithms/skein/on_cpu.hpp"

#include "algorithms/common/library_calls.hpp"
#include "support/interrupt.hpp"

namespace roundfold::skein {
namespace {

template <typename Hash>
Hash configured(const Parameters& parameters, Tier tier, auto... shape) {
  Hash hash;
  require_ok(hash.use_tier(tier));
  require_ok(hash.configure(options_of(parameters), shape...));
  return hash;
}

Bytes digest_of(auto hash, const HashInput& input) {
  for (std::uint64_t i = 0; i < input.repeats; ++i) {
    throw_if_interrupted();
    require_ok(hash.update_bits(input.data, input.bits));
  }
  Bytes digest(hash.digest_bytes());
  require_ok(hash.finish(digest));
  return digest;
}

}  // namespace

SkeinOptions options_of(const Parameters& parameters) {
  const bool is_current = parameters.revision == Revision::v1_3;
  return {
      .state_bits = parameters.state_bits,
      .digest_bits = parameters.output_bits == unbounded_output_bits ? 0 : parameters.output_bits,
      .key = parameters.key,
      .personalization = parameters.personalization,
      .public_key = parameters.public_key,
      .key_identifier = parameters.key_identifier,
      .nonce = parameters.nonce,
      .revision = is_current ? ThreefishRevision::v1_3 : ThreefishRevision::v1_1};
}

Skein sequential_on_cpu(const Parameters& parameters, Tier tier) {
  return configured<Skein>(parameters, tier);
}

SkeinTree tree_on_cpu(const Parameters& parameters, Tier tier) {
  const auto byte = [](std::uint64_t value) { return static_cast<std::uint8_t>(value); };
  const auto [leaf, fan_out, height] = parameters.tree;
  return configured<SkeinTree>(parameters, tier,
                               SkeinTreeShape{byte(leaf), byte(fan_out), byte(height)});
}

Bytes digest_on_cpu(const Parameters& parameters, const HashInput& input, Tier tier) {
  return parameters.tree == Tree{} ? digest_of(sequential_on_cpu(parameters, tier), input)
                                   : digest_of(tree_on_cpu(parameters, tier), input);
}

}  // namespace roundfold::skein
