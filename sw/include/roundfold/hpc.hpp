// The Hasty Pudding Cipher, on blocks of any number of bits, and on many at once.
//
// HPC has had little cryptanalysis. Its table look-ups depend on key, spice and data, so the timing
// of caches can leak them. Nothing here allocates, and buffers need no alignment.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "roundfold/bytes.hpp"
#include "roundfold/tier.hpp"

namespace roundfold {

// The key schedule of 1998 has equivalent keys. It is here for the author's test data.
enum class HpcRevision { v1999, v1998 };

// The sizes of block for which a key is wanted: one, or a range with both its ends.
struct HpcBlockSizes {
  std::uint64_t least_bits;
  std::uint64_t most_bits = least_bits;
};

struct HpcKeyOptions {
  std::optional<std::uint64_t> key_bits{};  // if the key ends inside its last byte
  HpcRevision revision = HpcRevision::v1999;
  std::uint32_t backup = 0;  // the author's packed number, of at most seven hex digits
};

// What becomes of characters that are not in an alphabet.
enum class HpcOthers { refused, unchanged };

class ROUNDFOLD_API Hpc : public Tiered {
 public:
  static constexpr std::size_t spice_bytes = 64;
  static constexpr std::uint64_t most_block_bits = std::uint64_t{1} << 37;

  using Spice = std::span<const std::uint8_t, spice_bytes>;

  Hpc() noexcept = default;
  Hpc(const Hpc&) = default;
  Hpc& operator=(const Hpc&) = default;

  // Wipes the tables.
  ~Hpc();

  // Makes the tables of just those sub-ciphers that serve `sizes`, and chooses the least of them.
  // An error leaves no key at all.
  Status set_key(ConstBytes key, HpcBlockSizes sizes, const HpcKeyOptions& options = {}) noexcept;

  // Chooses another of the key's sizes, at no cost in key expansion.
  [[nodiscard]] std::uint64_t block_bits() const noexcept { return block_bits_; }
  Status use_block_bits(std::uint64_t bits) noexcept;

  // Each block is a little-endian number in whole bytes of its own. The surplus high bits of its
  // last byte are ignored in `input`, and 0 in `output`. `output` may be `input` itself, and is
  // untouched on an error.

  // Every block gets the same spice.
  Status encrypt_ecb(Spice spice, ConstBytes input, MutableBytes output) const noexcept;
  Status decrypt_ecb(Spice spice, ConstBytes input, MutableBytes output) const noexcept;

  // Block i gets `spice` with i added to its first eight bytes, little-endian and modulo 2^64.
  Status encrypt_spice_counter(Spice spice, ConstBytes input, MutableBytes output) const noexcept;
  Status decrypt_spice_counter(Spice spice, ConstBytes input, MutableBytes output) const noexcept;

  // Permutes the numbers from 0 to `largest`, by encrypting until the result is one of them. Both
  // numbers are blocks, and the top bit of `largest` must be the block's. The time varies.
  Status encrypt_in_range(Spice spice, ConstBytes largest, MutableBytes number) const noexcept;
  Status decrypt_in_range(Spice spice, ConstBytes largest, MutableBytes number) const noexcept;

  // Likewise for each byte of a text, within an alphabet of bytes whose largest has the block's top
  // bit. Byte i gets `spice` with i + 1 added, as in the author's example.
  Status encrypt_text(Spice spice, ConstBytes alphabet, MutableBytes text,
                      HpcOthers others = HpcOthers::refused) const noexcept;
  Status decrypt_text(Spice spice, ConstBytes alphabet, MutableBytes text,
                      HpcOthers others = HpcOthers::refused) const noexcept;

 private:
  static constexpr std::uint64_t no_size = ~std::uint64_t{0};

  using BlockKernel = Status (*)(const std::uint64_t*, const std::uint8_t*, const std::uint8_t*,
                                 std::uint64_t, std::uint8_t*, std::uint64_t) noexcept;

  template <bool Decrypt, bool Counts>
  Status run(Spice spice, ConstBytes input, MutableBytes output) const noexcept;
  template <bool Decrypt, bool Counts>
  Status run_any(Spice spice, ConstBytes input, MutableBytes output) const noexcept;
  void forget_key() noexcept;

  // For each sub-cipher, 256 words and what the kernels derive from them.
  std::array<std::uint64_t, 5 * 840> tables_{};
  std::optional<HpcBlockSizes> sizes_;
  std::uint32_t backup_ = 0;

  // Worked out once for each size, so that a call for one block has little else to do.
  std::uint64_t block_bits_ = 0;
  std::size_t table_at_ = 0;
  std::uint64_t lone_bytes_ = no_size;          // of a call that can go straight to a block kernel
  std::array<BlockKernel, 2> block_kernels_{};  // by direction
};

}  // namespace roundfold
