#include "algorithms/threefish/tracer.hpp"

#include <algorithm>

#include "algorithms/skein/record.hpp"
#include "algorithms/threefish/answers.hpp"
#include "models/reference/skein.hpp"

namespace roundfold::skein {
namespace {

template <std::size_t Words>
class SkeinTracer {
 public:
  using Chain = threefish::Block<Words>;

  explicit SkeinTracer(threefish::Revision revision) : revision_(revision) {}

  Trace run(const Bytes& key, const Message& message) {
    const std::size_t digest_bits = message.digest_bits == 0 ? 64 * Words : message.digest_bits;
    Chain chain{};
    if (!key.empty()) chain = ubi("key", Type::key, chain, key);
    Bytes configuration(configuration_bytes);
    threefish::store_little_endian(configuration_block<4>(digest_bits), configuration);
    chain = ubi("configuration", Type::configuration, chain, configuration);
    chain = ubi("message", Type::message, chain, message.data);
    for (std::uint64_t counter = 0; counter * 64 * Words < digest_bits; ++counter) {
      Bytes bytes(output_counter_bytes);
      threefish::store_little_endian(threefish::Block<1>{counter}, bytes);
      ubi(fmt::format("output {}", counter), Type::output, chain, bytes);
    }
    return {{}, steps_};
  }

 private:
  Chain ubi(const std::string& name, Type type, Chain chain, Bytes data) {
    constexpr std::size_t size = 8 * Words;
    const std::size_t length = data.size();
    data.resize(std::max(size, (length + size - 1) / size * size));
    for (std::size_t at = 0; at < data.size(); at += size) {
      const auto tweak =
          make_tweak(std::min(at + size, length), type, at == 0, at + size == data.size());
      const auto block = threefish::load_little_endian<Words>(std::span(data).subspan(at));
      std::vector<TraceStep> steps{step_of("key", chain), step_of("tweak", tweak)};
      chain = threefish::trace_block(chain, tweak, block, revision_, steps, steps);
      for (std::size_t i = 0; i < Words; ++i) chain[i] ^= block[i];
      steps.push_back(step_of("chaining value", chain));
      for (TraceStep& step : steps) {
        steps_.push_back(
            {fmt::format("{}, block {}: {}", name, at / size, step.label), std::move(step.words)});
      }
    }
    return chain;
  }

  threefish::Revision revision_;
  std::vector<TraceStep> steps_;
};

}  // namespace

Tracer tracer(std::size_t state_bits) {
  return [state_bits](const Bytes& key, const Message& message, const std::string& revision) {
    const threefish::Revision constants = threefish::revision_named(revision);
    if (state_bits == 256) return SkeinTracer<4>(constants).run(key, message);
    if (state_bits == 512) return SkeinTracer<8>(constants).run(key, message);
    return SkeinTracer<16>(constants).run(key, message);
  };
}

}  // namespace roundfold::skein
