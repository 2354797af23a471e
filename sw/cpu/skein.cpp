// Skein's sequential hash, of one message or of many.
#include "roundfold/skein.hpp"

#include <algorithm>

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/skein_ubi.hpp"

namespace roundfold {
namespace {

using cpu::Ubi;
using cpu::UbiJob;

constexpr std::uint64_t message_flags = cpu::ubi_flags(cpu::UbiType::message);

// At most `ubi_jobs_at_once` of them, with a chain and a job for each.
void hash_group(const Ubi& ubi, const cpu::SkeinStart& start, std::span<const ConstBytes> messages,
                MutableBytes digests, std::span<cpu::SkeinBlock> chains, std::span<UbiJob> jobs) {
  for (std::size_t n = 0; n < jobs.size(); ++n) {
    ubi.copy_block(start.chain.data(), chains[n].data());
    jobs[n] = {chains[n].data(), messages[n], message_flags};
  }
  ubi.run_side_by_side(jobs);

  const auto length = static_cast<std::size_t>(start.digest_bytes);
  const auto digest = [&](std::size_t n) { return digests.subspan(n * length, length); };
  if (length <= ubi.block_bytes()) {
    static constexpr std::array<std::uint8_t, 8> first_counter{};
    for (UbiJob& job : jobs) job = {job.chain, first_counter, cpu::ubi_flags(cpu::UbiType::output)};
    ubi.run_side_by_side(jobs);
    for (std::size_t n = 0; n < jobs.size(); ++n) {
      std::memcpy(digest(n).data(), chains[n].data(), length);
    }
  } else {
    for (std::size_t n = 0; n < jobs.size(); ++n) ubi.output(chains[n].data(), 0, digest(n));
  }
}

}  // namespace

Skein::~Skein() {
  reset();
  cpu::wipe(&start_, sizeof start_);
}

Status Skein::configure(const SkeinOptions& options) noexcept {
  reset();
  return cpu::start_skein_hash(options, {}, tier(), start_);
}

void Skein::reset() noexcept {
  cpu::wipe(&node_, sizeof node_);
  cpu::wipe(&partial_byte_, sizeof partial_byte_);
}

Status Skein::update(ConstBytes data) noexcept {
  if (start_.words == 0) return Status::no_key;
  if (partial_byte_.is_present && !data.empty()) return Status::message_ended;
  const Ubi ubi(start_, tier());
  cpu::without_traces(ubi.stack_bytes(),
                      [&] { ubi.update(node_, start_.chain, message_flags, data); });
  return Status::ok;
}

Status Skein::update_bits(ConstBytes data, std::uint64_t bits) noexcept {
  return cpu::update_bits(*this, partial_byte_, data, bits);
}

Status Skein::finish(MutableBytes digest) noexcept {
  if (start_.words == 0) return Status::no_key;
  if (digest.size() != start_.digest_bytes) return Status::bad_length;
  const Ubi ubi(start_, tier());
  cpu::without_traces(ubi.stack_bytes(), [&] {
    ubi.update(node_, start_.chain, message_flags, partial_byte_.bytes());
    ubi.finish(node_, start_.chain,
               message_flags | (partial_byte_.is_present ? cpu::UbiTweak::bit_padded : 0));
    ubi.digest(node_.chain.data(), digest);
  });
  reset();
  return Status::ok;
}

Status Skein::hash(ConstBytes message, MutableBytes digest) const noexcept {
  if (start_.words == 0) return Status::no_key;
  if (digest.size() != start_.digest_bytes) return Status::bad_length;
  const Ubi ubi(start_, tier());
  cpu::without_traces(ubi.stack_bytes(), [&] {
    cpu::SkeinBlock chain = start_.chain;
    ubi.run({chain.data(), message, message_flags});
    ubi.digest(chain.data(), digest);
  });
  return Status::ok;
}

Status Skein::hash_many(std::span<const ConstBytes> messages, MutableBytes digests) const noexcept {
  if (start_.words == 0) return Status::no_key;
  const std::uint64_t length = start_.digest_bytes;
  if (digests.size() / length != messages.size() || digests.size() % length != 0) {
    return Status::bad_length;
  }
  const auto is_overwritten = [&](ConstBytes message) { return cpu::overlap(message, digests); };
  if (std::ranges::any_of(messages, is_overwritten)) return Status::overlapping_buffers;

  const Ubi ubi(start_, tier());
  std::array<cpu::SkeinBlock, cpu::ubi_jobs_at_once> chains;
  std::array<UbiJob, cpu::ubi_jobs_at_once> jobs;
  cpu::without_traces(ubi.stack_bytes(messages.size()), [&] {
    for (std::size_t n = 0; n < messages.size(); n += cpu::ubi_jobs_at_once) {
      const std::size_t count = std::min(cpu::ubi_jobs_at_once, messages.size() - n);
      hash_group(ubi, start_, messages.subspan(n, count), digests.subspan(n * length), chains,
                 std::span(jobs).first(count));
    }
  });
  cpu::wipe(std::span(chains).first(std::min(chains.size(), messages.size())));
  return Status::ok;
}

}  // namespace roundfold
