#include "verif/vectors/skein_questions.hpp"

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
  const auto compute = [=] { return reference_for(parameters).hash(question.input); };
  return answer_to(parameters,
                   ReferenceQuestion{feature, compute, question.expected, parameters.output_bits});
}

KnownAnswer keyed_output_answer(const Parameters& parameters, const Bytes& expected) {
  if (parameters.output_bits == unbounded_output_bits) {
    const auto compute = [=] { return stream_crypt(parameters, Bytes(expected.size())); };
    return answer_to(parameters, ReferenceQuestion{"the stream cipher", compute, expected});
  }
  const auto compute = [=] { return derive_key(parameters); };
  return answer_to(parameters, ReferenceQuestion{"key derivation", compute, expected});
}

KnownAnswer prng_answer(const Parameters& parameters, const Bytes& seed,
                        const std::vector<PrngCall>& calls) {
  Bytes expected;
  for (const auto& [draws, bytes] : calls) {
    if (draws) expected.insert(expected.end(), bytes.begin(), bytes.end());
  }
  const auto compute = [=] {
    Prng prng(parameters.state_bits, seed, parameters.revision);
    Bytes all_drawn;
    for (const auto& [draws, bytes] : calls) {
      if (draws) {
        const Bytes drawn = prng.draw(bytes.size());
        all_drawn.insert(all_drawn.end(), drawn.begin(), drawn.end());
      } else {
        prng.reseed(bytes);
      }
    }
    return all_drawn;
  };
  return answer_to(parameters, ReferenceQuestion{"the PRNG", compute, expected});
}

}  // namespace roundfold::skein
