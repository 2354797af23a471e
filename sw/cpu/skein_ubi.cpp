#include "sw/cpu/skein_ubi.hpp"

#include <algorithm>
#include <bit>

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/byte_order.hpp"

namespace roundfold::cpu {
namespace {

// "SHA3", and version 1.
constexpr std::uint64_t schema = 0x0000'0001'3341'4853;

constexpr std::uint64_t output_flags = ubi_flags(UbiType::output);
constexpr std::size_t counter_bytes = 8;

UbiKernels kernels_of([[maybe_unused]] Tier tier, ThreefishRevision revision, std::size_t words) {
#ifdef ROUNDFOLD_X86_KERNELS
  if (revision == ThreefishRevision::v1_3) {
    if (tier == Tier::avx512) return skein_avx512(words);
    if (tier == Tier::avx2) return skein_avx2(words);
  }
#endif
  return skein_portable(words, revision);
}

// Of a call's bytes, those that come before its last block.
std::uint64_t before_last_block(std::uint64_t bytes, std::size_t block_bytes) {
  return bytes == 0 ? 0 : (bytes - 1) & -std::uint64_t{block_bytes};
}

}  // namespace

Ubi::Ubi(const SkeinStart& start, Tier tier)
    : kernels_(kernels_of(tier, start.revision, start.words)) {}

void Ubi::copy_block(const std::uint8_t* from, std::uint8_t* to) const {
  const std::size_t size = block_bytes();
  std::memcpy(to, from, 32);
  if (size > 32) std::memcpy(to + 32, from + 32, 32);
  if (size > 64) std::memcpy(to + 64, from + 64, 64);
}

void Ubi::run(const UbiJob& job) const {
  const std::size_t size = block_bytes();
  const auto early = static_cast<std::size_t>(before_last_block(job.data.size(), size));
  std::uint64_t flags = job.flags | UbiTweak::first;
  if (early > 0) {
    kernels_.serial(job.chain, {job.start + size, flags}, job.data.data(),
                    early >> std::countr_zero(size));
    flags = job.flags;
  }
  const ConstBytes rest = job.data.subspan(early);
  const UbiTweak tweak{job.start + job.data.size(), flags | UbiTweak::last};
  if (rest.size() == size) return kernels_.serial(job.chain, tweak, rest.data(), 1);
  SkeinBlock padded{};
  std::ranges::copy(rest, padded.begin());
  kernels_.serial(job.chain, tweak, padded.data(), 1);
}

void Ubi::update(SkeinNode& node, const SkeinBlock& first_chain, std::uint64_t flags,
                 ConstBytes data) const {
  if (data.empty()) return;
  const std::size_t size = block_bytes();
  if (node.bytes_taken == 0) copy_block(first_chain.data(), node.chain.data());
  const auto take = [&](std::size_t bytes) {
    node.position += bytes;
    node.bytes_taken += bytes;
    data = data.subspan(bytes);
  };
  const auto first_if = [&](bool is_first) { return is_first ? flags | UbiTweak::first : flags; };

  if (node.bytes_taken > 0) {
    const auto held =
        static_cast<std::size_t>(node.bytes_taken - before_last_block(node.bytes_taken, size));
    const std::size_t count = std::min(size - held, data.size());
    std::memcpy(node.held.data() + held, data.data(), count);
    take(count);
    if (data.empty()) return;
    kernels_.serial(node.chain.data(), {node.position, first_if(node.bytes_taken == size)},
                    node.held.data(), 1);
  }
  if (const auto early = static_cast<std::size_t>(before_last_block(data.size(), size))) {
    kernels_.serial(node.chain.data(), {node.position + size, first_if(node.bytes_taken == 0)},
                    data.data(), early >> std::countr_zero(size));
    take(early);
  }
  std::memcpy(node.held.data(), data.data(), data.size());
  take(data.size());
}

void Ubi::finish(SkeinNode& node, const SkeinBlock& first_chain, std::uint64_t flags) const {
  const std::size_t size = block_bytes();
  if (node.bytes_taken == 0) copy_block(first_chain.data(), node.chain.data());
  const std::uint64_t early = before_last_block(node.bytes_taken, size);
  const auto held = static_cast<std::size_t>(node.bytes_taken - early);
  std::memset(node.held.data() + held, 0, size - held);
  flags |= UbiTweak::last | (early == 0 ? UbiTweak::first : 0);
  kernels_.serial(node.chain.data(), {node.position, flags}, node.held.data(), 1);
  node.bytes_taken = 0;
}

void Ubi::digest(std::uint8_t* chain, MutableBytes digest) const {
  if (digest.size() > block_bytes()) return output(chain, 0, digest);
  static constexpr SkeinBlock zeros{};
  kernels_.serial(chain, {counter_bytes, output_flags | UbiTweak::first | UbiTweak::last},
                  zeros.data(), 1);
  std::memcpy(digest.data(), chain, digest.size());
}

// Out of line, so that a short digest is not made below these buffers.
[[gnu::noinline]] void Ubi::output(const std::uint8_t* chain, std::uint64_t offset,
                                   MutableBytes output, const std::uint8_t* mask) const {
  const std::size_t size = block_bytes();
  std::array<std::uint8_t, ubi_jobs_at_once * sizeof(SkeinBlock)> blocks;
  std::array<std::array<std::uint8_t, counter_bytes>, ubi_jobs_at_once> counters;
  std::array<UbiJob, ubi_jobs_at_once> jobs;
  std::uint64_t counter = offset / size;
  auto skipped = static_cast<std::size_t>(offset % size);
  std::size_t used = 0;
  without_traces(stack_bytes((skipped + output.size() + size - 1) / size), [&] {
    for (std::size_t at = 0; at < output.size(); skipped = 0) {
      const std::size_t length = std::min(output.size() - at, ubi_jobs_at_once * size - skipped);
      const std::size_t count = (skipped + length + size - 1) / size;
      for (std::size_t n = 0; n < count; ++n) {
        store_little_endian(counter++, counters[n].data());
        jobs[n] = {&blocks[n * size], counters[n], output_flags};
        copy_block(chain, jobs[n].chain);
      }
      run_side_by_side(std::span(jobs).first(count));
      if (mask != nullptr) xor_into(std::span(blocks).subspan(skipped, length), mask + at);
      std::memcpy(&output[at], &blocks[skipped], length);
      used = std::max(used, count * size);
      at += length;
    }
  });
  wipe(blocks.data(), used);
}

Status start_skein(const SkeinOptions& options, std::uint64_t output_bits, SkeinTreeShape shape,
                   Tier tier, SkeinStart& start) {
  wipe(&start, sizeof start);
  const std::size_t bits = options.state_bits;
  if (bits != 256 && bits != 512 && bits != 1024) return Status::bad_block_size;
  if (options.revision != ThreefishRevision::v1_3 && options.revision != ThreefishRevision::v1_1) {
    return Status::bad_parameter;
  }
  start.words = bits / 64;
  start.digest_bytes = bytes_for_bits(output_bits);
  start.revision = options.revision;

  std::array<std::uint8_t, 32> configuration{};
  store_little_endian(schema, configuration.data());
  store_little_endian(output_bits, &configuration[8]);
  std::ranges::copy(std::array{shape.leaf, shape.fan_out, shape.height}, &configuration[16]);

  const Ubi ubi(start, tier);
  const auto absorb = [&](ConstBytes argument, UbiType type) {
    if (!argument.empty()) ubi.run({start.chain.data(), argument, ubi_flags(type)});
  };
  without_traces(ubi.stack_bytes(), [&] {
    absorb(options.key, UbiType::key);
    absorb(configuration, UbiType::configuration);
    absorb(options.personalization, UbiType::personalization);
    absorb(options.public_key, UbiType::public_key);
    absorb(options.key_identifier, UbiType::key_identifier);
    absorb(options.nonce, UbiType::nonce);
  });
  return Status::ok;
}

Status start_skein_hash(const SkeinOptions& options, SkeinTreeShape shape, Tier tier,
                        SkeinStart& start) {
  const std::uint64_t bits = options.digest_bits == 0 ? options.state_bits : options.digest_bits;
  return start_skein(options, bits, shape, tier, start);
}

}  // namespace roundfold::cpu
