// UBI (Skein 1.3, section 3.4) above the kernels, and the steps that every use of Skein shares.
#pragma once

#include "roundfold/skein.hpp"
#include "sw/cpu/threefish_kernels.hpp"
#include "sw/cpu/traces.hpp"

namespace roundfold::cpu {

using detail::SkeinBlock;
using detail::SkeinNode;
using detail::SkeinStart;

// What a call of UBI processes (section 3.5.1).
enum class UbiType : std::uint8_t {
  key = 0,
  configuration = 4,
  personalization = 8,
  public_key = 12,
  key_identifier = 16,
  nonce = 20,
  message = 48,
  output = 63
};

constexpr std::uint64_t ubi_flags(UbiType type, std::size_t tree_level = 0) {
  return std::uint64_t{static_cast<std::uint8_t>(type)} << 56 | std::uint64_t{tree_level} << 48;
}

// A whole call of UBI, which updates its chain in place.
struct UbiJob {
  std::uint8_t* chain;
  ConstBytes data;
  std::uint64_t flags;
  std::uint64_t start = 0;  // the position of its data
};

// Callers make this many jobs at a time.
inline constexpr std::size_t ubi_jobs_at_once = 64;

class Ubi {
 public:
  // The one place that chooses Skein's kernels.
  Ubi(const SkeinStart& start, Tier tier);

  [[nodiscard]] std::size_t block_bytes() const { return kernels_.block_bytes; }

  // How far down the stack these steps reach, with so many `jobs` side by side. Only `output`
  // erases its own traces.
  [[nodiscard]] std::size_t stack_bytes(std::size_t jobs = 1) const {
    return uses_lanes(jobs) ? 2560 + 32 * block_bytes() : 768 + 6 * block_bytes();
  }

  // Of a whole block. Unlike a copy of variable length, it needs no call.
  void copy_block(const std::uint8_t* from, std::uint8_t* to) const;

  void run(const UbiJob& job) const;
  void run_side_by_side(std::span<const UbiJob> jobs) const;

  // A node gets its chain when it gets its first byte, or its end.
  void update(SkeinNode& node, const SkeinBlock& first_chain, std::uint64_t flags,
              ConstBytes data) const;

  // Leaves the result in the node's chain, and the node ready for the next call at its position.
  void finish(SkeinNode& node, const SkeinBlock& first_chain, std::uint64_t flags) const;

  // Section 3.5.3: the output function, from byte `offset` on. With a `mask`, which is as long as
  // `output` and may be the same, it gives the XOR of both.
  void output(const std::uint8_t* chain, std::uint64_t offset, MutableBytes output,
              const std::uint8_t* mask = nullptr) const;

  // The same from byte 0, but quicker for a single block. It may overwrite `chain`.
  void digest(std::uint8_t* chain, MutableBytes digest) const;

 private:
  [[nodiscard]] bool uses_lanes(std::size_t jobs) const { return kernels_.lanes > 1 && jobs > 1; }

  UbiKernels kernels_;
};

// The chain after the key, the configuration and the other arguments. `output_bits` replaces the
// options' own. An error leaves `start` wiped.
Status start_skein(const SkeinOptions& options, std::uint64_t output_bits, SkeinTreeShape shape,
                   Tier tier, SkeinStart& start);

// For a hash, whose `digest_bits` may be 0.
Status start_skein_hash(const SkeinOptions& options, SkeinTreeShape shape, Tier tier,
                        SkeinStart& start);

inline std::uint64_t bytes_for_bits(std::uint64_t bits) {
  return bits / 8 + (bits % 8 != 0 ? 1 : 0);
}

// Gives `hash` the whole bytes, and keeps a partial one, with a 1 after its bits.
template <typename Hash>
Status update_bits(Hash& hash, detail::SkeinPartialByte& partial, ConstBytes data,
                   std::uint64_t bits) {
  if (bytes_for_bits(bits) > data.size()) return Status::bad_length;
  if (partial.is_present && bits > 0) return Status::message_ended;
  const Status status = hash.update(data.first(bits / 8));
  if (status != Status::ok || bits % 8 == 0) return status;
  const unsigned marker = 0x80U >> (bits % 8);
  partial = {static_cast<std::uint8_t>((data[bits / 8] & -marker) | marker), true};
  return Status::ok;
}

}  // namespace roundfold::cpu
