#include "algorithms/skein/questions.hpp"

#include "algorithms/common/library_calls.hpp"
#include "algorithms/skein/on_cpu.hpp"
#include "support/interrupt.hpp"

namespace roundfold::skein {
namespace {

KnownAnswer answer_to(const Parameters& parameters, decltype(KnownAnswer::question) question) {
  return {.place = {},
          .algorithm = "skein-" + std::to_string(parameters.state_bits),
          .mode = parameters.tree == Tree{} ? "single" : "tree",
          .reference = reference_for(parameters),
          .question = std::move(question)};
}

// The first thing in a hash that goes beyond a key and a message, or nothing.
std::string extra_feature(const Parameters& parameters) {
  if (parameters.tree != Tree{}) return "tree hashing";
  if (!parameters.personalization.empty()) return "personalization";
  if (!parameters.public_key.empty()) return "public keys";
  if (!parameters.key_identifier.empty()) return "key identifiers";
  return parameters.nonce.empty() ? "" : "nonces";
}

Bytes key_stream_on_cpu(const Parameters& parameters, std::size_t length, Tier tier) {
  SkeinStream stream;
  Bytes data(length);
  require_ok(stream.use_tier(tier));
  require_ok(stream.configure(options_of(parameters)));
  require_ok(stream.crypt(data, data));
  return data;
}

// The library's generator, with the reference's calls.
class PrngOnCpu {
 public:
  PrngOnCpu(const Parameters& parameters, const Bytes& seed, Tier tier) {
    require_ok(prng_.use_tier(tier));
    require_ok(prng_.seed(parameters.state_bits, seed, options_of(parameters).revision));
  }

  void reseed(const Bytes& seed) { require_ok(prng_.reseed(seed)); }

  Bytes draw(std::size_t count) {
    Bytes drawn(count);
    require_ok(prng_.draw(drawn));
    return drawn;
  }

 private:
  SkeinPrng prng_;
};

Bytes all_drawn(auto prng, const std::vector<PrngCall>& calls) {
  Bytes all;
  for (const auto& [draws, bytes] : calls) {
    if (draws) {
      const Bytes drawn = prng.draw(bytes.size());
      all.insert(all.end(), drawn.begin(), drawn.end());
    } else {
      prng.reseed(bytes);
    }
  }
  return all;
}

}  // namespace

Implementation reference_for(const Parameters& parameters) {
  return {.hash = [parameters](const HashInput& input) {
    Parameters whole = parameters;
    whole.key = input.key;
    whole.output_bits = input.digest_bits;
    Hasher hasher(whole);
    for (std::uint64_t i = 0; i < input.repeats; ++i) {
      throw_if_interrupted();
      hasher.update_bits(input.data, input.bits);
    }
    return hasher.digest();
  }};
}

KnownAnswer hash_answer(const Parameters& parameters, HashQuestion question) {
  question.input.key = parameters.key;
  question.input.digest_bits = parameters.output_bits;
  const std::string feature = extra_feature(parameters);
  if (feature.empty()) return answer_to(parameters, question);
  const auto on_reference = [=] { return reference_for(parameters).hash(question.input); };
  const auto on_cpu = [=](Tier tier) { return digest_on_cpu(parameters, question.input, tier); };
  return answer_to(parameters, SpecialQuestion{feature, on_reference, on_cpu, question.expected,
                                               parameters.output_bits});
}

KnownAnswer keyed_output_answer(const Parameters& parameters, const Bytes& expected) {
  const std::size_t length = expected.size();
  if (parameters.output_bits == unbounded_output_bits) {
    const auto on_reference = [=] { return stream_crypt(parameters, Bytes(length)); };
    const auto on_cpu = [=](Tier tier) { return key_stream_on_cpu(parameters, length, tier); };
    return answer_to(parameters,
                     SpecialQuestion{"the stream cipher", on_reference, on_cpu, expected});
  }
  const auto on_reference = [=] { return derive_key(parameters); };
  const auto on_cpu = [=](Tier tier) {
    Bytes derived(length);
    require_ok(skein_derive_key(options_of(parameters), derived, tier));
    return derived;
  };
  return answer_to(parameters, SpecialQuestion{"key derivation", on_reference, on_cpu, expected});
}

KnownAnswer prng_answer(const Parameters& parameters, const Bytes& seed,
                        const std::vector<PrngCall>& calls) {
  Bytes expected;
  for (const auto& [draws, bytes] : calls) {
    if (draws) expected.insert(expected.end(), bytes.begin(), bytes.end());
  }
  const auto on_reference = [=] {
    return all_drawn(Prng(parameters.state_bits, seed, parameters.revision), calls);
  };
  const auto on_cpu = [=](Tier tier) {
    return all_drawn(PrngOnCpu(parameters, seed, tier), calls);
  };
  return answer_to(parameters, SpecialQuestion{"the PRNG", on_reference, on_cpu, expected});
}

}  // namespace roundfold::skein
