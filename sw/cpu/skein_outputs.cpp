// The uses of Skein that are mostly its output function: key derivation, stream cipher and PRNG.
#include <algorithm>

#include "roundfold/skein.hpp"
#include "sw/cpu/buffers.hpp"
#include "sw/cpu/skein_ubi.hpp"

namespace roundfold {
namespace {

// By which the stream cipher announces that it does not know its length.
constexpr std::uint64_t unbounded_output_bits = ~std::uint64_t{0};

}  // namespace

Status skein_derive_key(const SkeinOptions& options, MutableBytes derived, Tier tier) noexcept {
  if (!tier_supported(tier)) return Status::unsupported_tier;
  if (options.key.empty()) return Status::bad_key_length;
  const std::uint64_t bits =
      options.digest_bits == 0 ? 8 * std::uint64_t{derived.size()} : options.digest_bits;
  if (derived.empty() || derived.size() != cpu::bytes_for_bits(bits)) return Status::bad_length;

  cpu::SkeinStart start;
  const Status status = cpu::start_skein(options, bits, {}, tier, start);
  if (status == Status::ok) cpu::Ubi(start, tier).output(start.chain.data(), 0, derived);
  cpu::wipe(&start, sizeof start);
  return status;
}

SkeinStream::~SkeinStream() { cpu::wipe(&start_, sizeof start_); }

Status SkeinStream::configure(const SkeinOptions& options) noexcept {
  cpu::wipe(&start_, sizeof start_);
  if (options.key.empty()) return Status::bad_key_length;
  if (options.digest_bits != 0) return Status::bad_parameter;
  return cpu::start_skein(options, unbounded_output_bits, {}, tier(), start_);
}

Status SkeinStream::crypt(ConstBytes input, MutableBytes output,
                          std::uint64_t offset) const noexcept {
  if (start_.words == 0) return Status::no_key;
  const Status status = cpu::check_buffers(input, output, 1);
  if (status != Status::ok || input.empty()) return status;
  cpu::Ubi(start_, tier()).output(start_.chain.data(), offset, output, input.data());
  return Status::ok;
}

SkeinPrng::~SkeinPrng() { cpu::wipe(&state_, sizeof state_); }

Status SkeinPrng::seed(std::size_t state_bits, ConstBytes seed,
                       ThreefishRevision revision) noexcept {
  // This checks the size and revision. The generator's own state starts as zeros.
  const Status status =
      cpu::start_skein_hash({.state_bits = state_bits, .revision = revision}, {}, tier(), state_);
  state_.chain = {};
  return status == Status::ok ? reseed(seed) : status;
}

Status SkeinPrng::reseed(ConstBytes seed) noexcept {
  if (state_.words == 0) return Status::no_key;
  const auto state = std::span(state_.chain).first(8 * state_.words);
  Skein hash;
  return std::max({hash.use_tier(tier()),
                   hash.configure({.state_bits = 8 * state.size(), .revision = state_.revision}),
                   hash.update(state), hash.update(seed), hash.finish(state)});
}

Status SkeinPrng::draw(MutableBytes output) noexcept {
  if (state_.words == 0) return Status::no_key;
  const cpu::Ubi ubi(state_, tier());
  const auto state = std::span(state_.chain).first(ubi.block_bytes());
  ubi.output(state.data(), state.size(), output);
  cpu::without_traces(ubi.stack_bytes(), [&] {
    cpu::SkeinBlock old = state_.chain;
    ubi.digest(old.data(), state);
  });
  return Status::ok;
}

}  // namespace roundfold
