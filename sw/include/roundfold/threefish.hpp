// Threefish-256, -512 and -1024. No mode here detects tampering.
//
// No branch or address depends on key, tweak or data, and nothing allocates. Threads may share a
// context for its const calls.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "roundfold/bytes.hpp"
#include "roundfold/tier.hpp"

namespace roundfold {

// Of the Skein paper. Version 1.1 has the constants of 2008, and only portable kernels.
enum class ThreefishRevision { v1_3, v1_1 };

class ROUNDFOLD_API Threefish : public Tiered {
 public:
  static constexpr std::size_t tweak_bytes = 16;

  Threefish() noexcept = default;
  Threefish(const Threefish&) = default;
  Threefish& operator=(const Threefish&) = default;

  // Wipes the subkeys.
  ~Threefish();

  // The key has 32, 64 or 128 bytes, and so has a block. The tweak becomes zero. An error leaves no
  // key at all.
  Status set_key(ConstBytes key, ThreefishRevision revision = ThreefishRevision::v1_3) noexcept;

  // For all later blocks. It costs much less than a key.
  Status set_tweak(ConstBytes tweak) noexcept;

  // 0 without a key.
  [[nodiscard]] std::size_t block_bytes() const noexcept { return 8 * words_; }

  // The modes are as in serpent.hpp.
  Status encrypt_ecb(ConstBytes input, MutableBytes output) const noexcept;
  Status decrypt_ecb(ConstBytes input, MutableBytes output) const noexcept;
  Status encrypt_cbc(MutableBytes iv, ConstBytes input, MutableBytes output) const noexcept;
  Status decrypt_cbc(MutableBytes iv, ConstBytes input, MutableBytes output) const noexcept;
  Status crypt_ctr(ConstBytes iv, ConstBytes input, MutableBytes output,
                   std::uint64_t offset = 0) const noexcept;

 private:
  [[nodiscard]] auto keyed(bool decrypts) const noexcept;
  void forget_key() noexcept;

  std::array<std::uint64_t, 21 * 16> subkeys_{};
  std::array<std::uint64_t, 3> tweak_{};  // as it stands in the subkeys
  std::size_t words_ = 0;
  ThreefishRevision revision_ = ThreefishRevision::v1_3;
};

}  // namespace roundfold
