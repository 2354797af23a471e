// Skein's kernels, and its reference in the same modes.
#include <algorithm>

#include "algorithms/common/library_calls.hpp"
#include "algorithms/common/library_kernels.hpp"
#include "algorithms/skein/on_cpu.hpp"
#include "algorithms/skein/record.hpp"
#include "algorithms/threefish/answers.hpp"

namespace roundfold::skein {
namespace {

// Leaves of 32 blocks, eight to a node.
constexpr Tree timed_tree{5, 3, 255};

// More than the lanes of any tier.
constexpr std::size_t copies_in_lanes = 10;

Parameters plain_parameters(std::size_t bits, const Bytes& key, const std::string& revision) {
  return {.state_bits = bits,
          .output_bits = bits,
          .key = key,
          .revision = threefish::revision_named(revision)};
}

Parameters parameters_for(std::size_t bits, const KernelRequest& request) {
  Parameters parameters = plain_parameters(bits, request.key.bytes, request.revision);
  if (request.mode == "tree") parameters.tree = timed_tree;
  return parameters;
}

std::vector<ConstBytes> equal_parts(ConstBytes data, std::size_t count) {
  std::vector<ConstBytes> parts(count);
  const std::size_t length = data.size() / count;
  for (std::size_t n = 0; n < count; ++n) parts[n] = data.subspan(n * length, length);
  return parts;
}

Kernel make_kernel(std::size_t bits, const KernelRequest& request, Tier tier) {
  const Parameters parameters = parameters_for(bits, request);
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

Kernel make_reference_kernel(std::size_t bits, const KernelRequest& request) {
  return [parameters = parameters_for(bits, request), count = messages_in(request.mode)](
             auto input, auto digests) {
    auto next = digests.begin();
    for (const ConstBytes message : equal_parts(input, count)) {
      next = std::ranges::copy(hash(parameters, message), next).out;
    }
  };
}

// Throws CheckFailure unless the tier's lanes give the same digest as its lone stream.
Bytes hash_on_cpu(std::size_t bits, const HashInput& input, const std::string& revision,
                  Tier tier) {
  Parameters parameters = plain_parameters(bits, input.key, revision);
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

}  // namespace

CpuKernels cpu_kernels(std::size_t state_bits) {
  return {.modes = {"single", "many", "tree"},
          .sources = library_sources({"batches", "shuffles", "skein", "threefish_", "unrolled"}),
          .kernel = std::bind_front(make_kernel, state_bits),
          .reference = std::bind_front(make_reference_kernel, state_bits),
          .hash = std::bind_front(hash_on_cpu, state_bits)};
}

}  // namespace roundfold::skein
