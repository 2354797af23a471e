#include "app/analysis/studies/trials.hpp"

#include <fmt/format.h>

#include "algorithms/common/library_calls.hpp"
#include "algorithms/registry.hpp"
#include "app/measure/progress.hpp"
#include "app/measure/software_point.hpp"
#include "models/reference/finalists/hash.hpp"
#include "roundfold/skein.hpp"
#include "support/interrupt.hpp"
#include "support/work_queue.hpp"

namespace roundfold::studies {
namespace {

// As long as the digests of the numbers, at 256 bits.
constexpr std::size_t key_stream_bytes = 128'000;

// From the first `bits` bits of the bytes.
using HashCall = std::function<void(ConstBytes bytes, std::size_t bits, MutableBytes digest)>;

HashCall hash_named(const std::string& algorithm, std::size_t digest_bits) {
  if (const auto* hash = finalists::find(algorithm)) {
    return std::bind_front(&finalists::Hasher::finish_with, std::shared_ptr(hash->make()));
  }
  return [digest_bits](ConstBytes bytes, std::size_t bits, MutableBytes digest) {
    Skein skein;
    require_ok(skein.configure({.state_bits = digest_bits, .digest_bits = digest_bits}));
    require_ok(skein.update_bits(bytes, bits));
    require_ok(skein.finish(digest));
  };
}

Strings hashes_of(std::size_t digest_bits) {
  Strings names;
  for (const finalists::Hash& hash : finalists::all_hashes()) {
    if (hash.is_ours() && hash.digest_bits == digest_bits) names.push_back(hash.name);
  }
  names.push_back(fmt::format("skein-{}", digest_bits));
  return names;
}

Bytes joined_digests(const std::string& algorithm, std::size_t digest_bits, const MessageSet& set) {
  const HashCall hash = hash_named(algorithm, digest_bits);
  const std::size_t size = digest_bits / 8;
  Bytes digests(size * set.messages.size());
  for (std::size_t i = 0; i < set.messages.size(); ++i) {
    throw_if_interrupted();
    const auto [offset, bits] = set.messages[i];
    hash(std::span(set.data).subspan(offset, (bits + 7) / 8), bits,
         std::span(digests).subspan(i * size, size));
  }
  return digests;
}

// Zeros, encrypted under a random key with a counter that starts at 0.
Bytes key_stream(const std::string& algorithm, std::uint64_t seed) {
  const Algorithm& cipher = algorithm_named(algorithm);
  const CpuKernels& kernels = cipher.required_cpu();
  Random random(seed);
  KernelRequest request{contains(kernels.modes, "ctr") ? "ctr" : spice_counter_mode,
                        cipher.current_revision()};
  request.settings.tweak = Bytes(make_design(cipher, {}).random_message(random).tweak.size());
  if (cipher.takes_any_block_size) request.settings.bits = 8 * cipher.block_bytes;
  request.iv = Bytes(cipher.block_bytes);
  request.key.bytes = Bytes(cipher.keys.usual_bytes);
  for (std::uint8_t& byte : request.key.bytes) byte = static_cast<std::uint8_t>(random());
  Bytes stream(key_stream_bytes);
  kernels.kernel(request, best_tier())(stream, stream);
  return stream;
}

void test(Trial& trial, const Bytes& bytes) {
  const stats::Sequence sequence(bytes);
  trial.bits = sequence.size();
  trial.ones = sequence.ones();
  trial.results = stats::run_tests(sequence);
}

}  // namespace

Trials run_trials(const std::vector<MessageSet>& sets, std::size_t digest_bits, std::uint64_t seed,
                  int jobs) {
  Trials trials;
  std::vector<std::function<Bytes()>> sources;
  for (const MessageSet& set : sets) {
    if (set.messages.empty()) continue;
    for (const std::string& hash : hashes_of(digest_bits)) {
      trials.push_back({hash, set.name});
      sources.emplace_back([=, &set] { return joined_digests(hash, digest_bits, set); });
    }
  }
  for (const std::string& algorithm : all_algorithms()) {
    if (algorithm_named(algorithm).is_hash()) continue;
    trials.push_back({algorithm, key_stream_input});
    sources.emplace_back([=] { return key_stream(algorithm, seed); });
  }

  Progress progress(trials.size());
  WorkQueue queue;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    queue.add([&, i] {
      const std::string name = trials[i].algorithm + " " + trials[i].input;
      progress.start(name);
      require_known_answers(usual_cpu_point(trials[i].algorithm, 0));
      test(trials[i], sources[i]());
      progress.finish(name, "tested");
    });
  }
  queue.run(jobs);
  return trials;
}

}  // namespace roundfold::studies
