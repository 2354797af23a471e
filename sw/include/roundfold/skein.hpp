// Skein-256, -512 and -1024: hash, MAC, tree hash, key derivation, stream cipher and PRNG.
//
// No branch or address depends on the bytes of a key, message or seed. Nothing allocates, except
// that a tree starts threads if it is told to. Threads may share a context for its const calls.
// Each context wipes itself when it is destroyed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "roundfold/bytes.hpp"
#include "roundfold/threefish.hpp"
#include "roundfold/tier.hpp"

namespace roundfold {

// Skein 1.3, section 3.5.5. An empty argument is left out, and none is kept after the call.
struct SkeinOptions {
  std::size_t state_bits = 512;   // 256, 512 or 1024
  std::uint64_t digest_bits = 0;  // 0 for as many as the state has
  ConstBytes key{};
  ConstBytes personalization{};
  ConstBytes public_key{};
  ConstBytes key_identifier{};
  ConstBytes nonce{};
  ThreefishRevision revision = ThreefishRevision::v1_3;
};

// Section 3.5.6.
struct SkeinTreeShape {
  std::uint8_t leaf;     // from 1: a leaf covers 2^leaf blocks
  std::uint8_t fan_out;  // from 1: a node has 2^fan_out children
  std::uint8_t height;   // from 2: one node of this level takes all that is left
};

// What the contexts hold. None of it is for their users.
namespace detail {

using SkeinBlock = std::array<std::uint8_t, 128>;  // a smaller state uses the first bytes

// What the options come to.
struct SkeinStart {
  SkeinBlock chain;
  std::size_t words;  // 0 if they were refused
  std::uint64_t digest_bytes;
  ThreefishRevision revision;
};

// A call of UBI that has had some of its input.
struct SkeinNode {
  SkeinBlock chain;
  SkeinBlock held;  // even when full, until it is known whether it is the last
  std::uint64_t position;
  std::uint64_t bytes_taken;
};

// The end of a message that is not whole bytes, with its padding.
struct SkeinPartialByte {
  [[nodiscard]] ConstBytes bytes() const { return {&value, is_present ? 1U : 0U}; }

  std::uint8_t value;
  bool is_present;
};

// From the leaves of a tree up. They are enough for any message of less than 2^64 bytes.
using SkeinLevels = std::array<SkeinNode, 61>;

}  // namespace detail

// A sequential hash, or with a key a MAC.
class ROUNDFOLD_API Skein : public Tiered {
 public:
  Skein() noexcept = default;
  Skein(const Skein&) = default;
  Skein& operator=(const Skein&) = default;
  ~Skein();

  // Comes first, and starts an empty message. After an error, other calls give `no_key`.
  Status configure(const SkeinOptions& options = {}) noexcept;

  // A digest has just this many. If it ends inside its last byte, that byte is given whole.
  [[nodiscard]] std::uint64_t digest_bytes() const noexcept { return start_.digest_bytes; }

  Status update(ConstBytes data) noexcept;

  // The first `bits` bits of `data`, each byte from its top bit down.
  Status update_bits(ConstBytes data, std::uint64_t bits) noexcept;

  // Both start an empty message, with the same options.
  Status finish(MutableBytes digest) noexcept;
  void reset() noexcept;

  // These two take whole messages, and leave alone one that is under way.
  Status hash(ConstBytes message, MutableBytes digest) const noexcept;

  // Messages of any lengths, side by side in vector lanes. Their digests follow one another, and
  // must not overlap them.
  Status hash_many(std::span<const ConstBytes> messages, MutableBytes digests) const noexcept;

 private:
  detail::SkeinStart start_{};
  detail::SkeinNode node_{};
  detail::SkeinPartialByte partial_byte_{};
};

// A tree hash, whose nodes go side by side in vector lanes. An update is fastest when it brings
// eight leaves or more for each thread. The calls are as in Skein.
class ROUNDFOLD_API SkeinTree : public Tiered {
 public:
  static constexpr std::size_t most_threads = 64;

  SkeinTree() noexcept = default;
  SkeinTree(const SkeinTree&) = default;
  SkeinTree& operator=(const SkeinTree&) = default;
  ~SkeinTree();

  Status configure(const SkeinOptions& options, SkeinTreeShape shape) noexcept;

  // The caller's own is one of them, and at first the only one. The others live for the length of a
  // large update. If one cannot be started, the caller does its work.
  Status use_threads(std::size_t count) noexcept;

  [[nodiscard]] std::uint64_t digest_bytes() const noexcept { return start_.digest_bytes; }
  Status update(ConstBytes data) noexcept;
  Status update_bits(ConstBytes data, std::uint64_t bits) noexcept;
  Status finish(MutableBytes digest) noexcept;
  void reset() noexcept;

 private:
  detail::SkeinStart start_{};
  SkeinTreeShape shape_{};
  std::size_t threads_ = 1;
  detail::SkeinLevels levels_{};
  detail::SkeinPartialByte partial_byte_{};
};

// Key derivation, from `key` and `key_identifier`. There is no message step, so this differs from
// the MAC of an empty message. A `digest_bits` of 0 stands for all the bits of `derived`.
ROUNDFOLD_API Status skein_derive_key(const SkeinOptions& options, MutableBytes derived,
                                      Tier tier = best_tier()) noexcept;

// The stream cipher. It does not detect tampering.
class ROUNDFOLD_API SkeinStream : public Tiered {
 public:
  SkeinStream() noexcept = default;
  SkeinStream(const SkeinStream&) = default;
  SkeinStream& operator=(const SkeinStream&) = default;
  ~SkeinStream();

  // The key must not be empty, and `digest_bits` must be 0.
  Status configure(const SkeinOptions& options) noexcept;

  // Both directions, from byte `offset` of the key stream on.
  Status crypt(ConstBytes input, MutableBytes output, std::uint64_t offset = 0) const noexcept;

 private:
  detail::SkeinStart start_{};
};

// The random number generator. The sizes of earlier draws change what later ones return.
class ROUNDFOLD_API SkeinPrng : public Tiered {
 public:
  SkeinPrng() noexcept = default;
  SkeinPrng(const SkeinPrng&) = default;
  SkeinPrng& operator=(const SkeinPrng&) = default;
  ~SkeinPrng();

  // Starts afresh.
  Status seed(std::size_t state_bits, ConstBytes seed,
              ThreefishRevision revision = ThreefishRevision::v1_3) noexcept;

  // Adds to what it already has.
  Status reseed(ConstBytes seed) noexcept;

  Status draw(MutableBytes output) noexcept;

 private:
  detail::SkeinStart state_{};
};

}  // namespace roundfold
