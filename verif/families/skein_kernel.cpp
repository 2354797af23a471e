#include "verif/families/skein_kernel.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "sw/by_name/cipher.hpp"
#include "verif/vectors/skein_on_cpu.hpp"
#include "verif/vectors/threefish.hpp"

namespace roundfold::skein {
namespace {

// Leaves of 32 blocks, eight to a node.
constexpr Tree timed_tree{5, 3, 255};

// More than the lanes of any tier.
constexpr std::size_t copies_in_lanes = 10;

Parameters parameters_of(const std::string& algorithm, const Bytes& key,
                         const std::string& revision) {
  const std::size_t bits = bits_in_name(algorithm);
  return {.state_bits = bits,
          .output_bits = bits,
          .key = key,
          .revision = threefish::revision_named(revision)};
}

Parameters parameters_of(const KernelRequest& request) {
  Parameters parameters = parameters_of(request.algorithm, request.key, request.revision);
  if (request.mode == "tree") parameters.tree = timed_tree;
  return parameters;
}

std::vector<ConstBytes> equal_parts(ConstBytes data, std::size_t count) {
  std::vector<ConstBytes> parts(count);
  const std::size_t length = data.size() / count;
  for (std::size_t n = 0; n < count; ++n) parts[n] = data.subspan(n * length, length);
  return parts;
}

}  // namespace

Kernel make_kernel(const KernelRequest& request, Tier tier) {
  const Parameters parameters = parameters_of(request);
  if (request.mode == "tree") {
    return [tree = tree_on_cpu(parameters, tier)](auto message, auto digest) mutable {
      require_ok(tree.update(message));
      require_ok(tree.finish(digest));
    };
  }
  return [hash = sequential_on_cpu(parameters, tier), count = messages_in(request.mode)](
             auto input, auto digests) {
    require_ok(count == 1 ? hash.hash(input, digests)
                          : hash.hash_many(equal_parts(input, count), digests));
  };
}

Kernel make_reference_kernel(const KernelRequest& request) {
  return [parameters = parameters_of(request), count = messages_in(request.mode)](auto input,
                                                                                  auto digests) {
    auto next = digests.begin();
    for (const ConstBytes message : equal_parts(input, count)) {
      next = std::ranges::copy(hash(parameters, message), next).out;
    }
  };
}

Bytes hash_on_cpu(const std::string& algorithm, const HashInput& input, const std::string& revision,
                  Tier tier) {
  Parameters parameters = parameters_of(algorithm, input.key, revision);
  parameters.output_bits = input.digest_bits;
  Bytes digest = digest_on_cpu(parameters, input, tier);
  if (input.repeats > 1 || input.bits % 8 != 0) return digest;

  const std::vector<ConstBytes> copies(copies_in_lanes,
                                       std::span(input.data).first(input.bits / 8));
  Bytes digests(copies.size() * digest.size());
  require_ok(sequential_on_cpu(parameters, tier).hash_many(copies, digests));
  for (const ConstBytes other : equal_parts(digests, copies.size())) {
    if (!std::ranges::equal(other, digest)) {
      throw CheckFailure("the message gave another digest when it was one of many");
    }
  }
  return digest;
}

}  // namespace roundfold::skein
