#include "verif/traces/trace.hpp"

#include <algorithm>

#include "models/reference/hpc.hpp"
#include "models/reference/serpent.hpp"
#include "models/reference/skein.hpp"
#include "verif/vectors/hpc.hpp"
#include "verif/vectors/threefish.hpp"

namespace roundfold {
namespace {

using threefish::Block;

// Returns the ciphertext. Subkeys go among the states, for a caller that has many keys.
template <std::size_t Words>
Block<Words> trace_threefish(const Block<Words>& key, const threefish::Tweak& tweak,
                             Block<Words> state, threefish::Revision revision,
                             std::vector<TraceStep>& subkeys, std::vector<TraceStep>& states) {
  constexpr std::size_t rounds = threefish::Constants<Words>::rounds;
  states.push_back(step_of("plaintext", state));
  for (std::size_t r = 0;; ++r) {
    if (r % 4 == 0) {
      const Block<Words> subkey = threefish::subkey(key, tweak, r / 4, revision);
      subkeys.push_back(step_of(fmt::format("subkey {}", r / 4), subkey));
      state = threefish::add_subkey(state, subkey);
      states.push_back(step_of(fmt::format("after subkey {}", r / 4), state));
    }
    if (r == rounds) return state;
    state = threefish::round(state, r, revision);
    states.push_back(step_of(fmt::format("after round {}", r), state));
  }
}

template <std::size_t Words>
class SkeinTracer {
 public:
  explicit SkeinTracer(threefish::Revision revision) : revision_(revision) {}

  Trace run(const Bytes& key, const Message& message) {
    const std::size_t digest_bits = message.digest_bits == 0 ? 64 * Words : message.digest_bits;
    Block<Words> chain{};
    if (!key.empty()) chain = ubi("key", skein::Type::key, chain, key);
    Bytes configuration(skein::configuration_bytes);
    threefish::store_little_endian(skein::configuration_block<4>(digest_bits), configuration);
    chain = ubi("configuration", skein::Type::configuration, chain, configuration);
    chain = ubi("message", skein::Type::message, chain, message.data);
    for (std::uint64_t counter = 0; counter * 64 * Words < digest_bits; ++counter) {
      Bytes bytes(skein::output_counter_bytes);
      threefish::store_little_endian(Block<1>{counter}, bytes);
      ubi(fmt::format("output {}", counter), skein::Type::output, chain, bytes);
    }
    return {{}, steps_};
  }

 private:
  Block<Words> ubi(const std::string& name, skein::Type type, Block<Words> chain, Bytes data) {
    constexpr std::size_t size = 8 * Words;
    const std::size_t length = data.size();
    data.resize(std::max(size, (length + size - 1) / size * size));
    for (std::size_t at = 0; at < data.size(); at += size) {
      const auto tweak =
          skein::make_tweak(std::min(at + size, length), type, at == 0, at + size == data.size());
      const auto block = threefish::load_little_endian<Words>(std::span(data).subspan(at));
      std::vector<TraceStep> steps{step_of("key", chain), step_of("tweak", tweak)};
      chain = trace_threefish(chain, tweak, block, revision_, steps, steps);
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

template <std::size_t Words>
Trace trace_sized(bool is_hash, const Bytes& key, const Message& message,
                  threefish::Revision revision) {
  using threefish::load_little_endian;
  if (is_hash) return SkeinTracer<Words>(revision).run(key, message);
  Trace trace;
  trace_threefish(load_little_endian<Words>(key), load_little_endian<2>(message.tweak),
                  load_little_endian<Words>(message.data), revision, trace.subkeys, trace.states);
  return trace;
}

Trace trace_serpent(const Bytes& key, const Message& message) {
  const serpent::Subkeys subkeys = serpent::expand_key(key);
  serpent::Block state = serpent::load_little_endian(message.data);
  Trace trace{{}, {step_of("plaintext", state)}};
  for (std::size_t r = 0; r <= serpent::rounds; ++r) {
    trace.subkeys.push_back(step_of(fmt::format("subkey {}", r), subkeys[r]));
    if (r == serpent::rounds) break;
    state = serpent::round(state, subkeys, r);
    trace.states.push_back(step_of(fmt::format("after round {}", r), state));
  }
  return trace;
}

Trace trace_hpc(const Bytes& key, const Message& message, hpc::Revision revision) {
  constexpr std::size_t words_a_line = 4;
  const std::size_t bits = message.bits.value_or(8 * message.data.size());
  const hpc::Table table =
      hpc::expand_key(hpc::sub_cipher_for(bits), key, 8 * key.size(), revision);
  hpc::Words block = hpc::load_little_endian(message.data, bits);
  Trace trace{{}, {step_of("plaintext", block)}};
  for (std::size_t i = 0; i < table.size(); i += words_a_line) {
    trace.subkeys.push_back(
        step_of(fmt::format("table word {}", i), std::span(table).subspan(i, words_a_line)));
  }
  hpc::encrypt_cycle(
      block, {table, hpc::load_spice(message.tweak), bits}, 0,
      [&](const std::string& step) { trace.states.push_back(step_of("after " + step, block)); });
  return trace;
}

}  // namespace

Trace trace_of(const std::string& algorithm, const Bytes& key, const Message& message,
               const std::string& revision) {
  if (algorithm == "serpent") return trace_serpent(key, message);
  if (algorithm == "hpc") return trace_hpc(key, message, hpc::revision_named(revision));
  const bool is_hash = family_of(algorithm).is_hash();
  const auto constants = threefish::revision_named(revision);
  const std::size_t bits = bits_in_name(algorithm);
  if (bits == 256) return trace_sized<4>(is_hash, key, message, constants);
  return bits == 512 ? trace_sized<8>(is_hash, key, message, constants)
                     : trace_sized<16>(is_hash, key, message, constants);
}

}  // namespace roundfold
