// Threefish-256, -512 and -1024, version 1.3, on many blocks at once.
//
// No branch or address depends on key, tweak or data. Buffers need no alignment.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "roundfold/status.hpp"
#include "roundfold/tier.hpp"

namespace roundfold {

template <std::size_t Bits>
class Threefish {
  static_assert(Bits == 256 || Bits == 512 || Bits == 1024);

 public:
  static constexpr std::size_t block_bytes = Bits / 8;
  static constexpr std::size_t tweak_bytes = 16;

  // Starts on the best tier that the processor has.
  Threefish(std::span<const std::uint8_t, block_bytes> key,
            std::span<const std::uint8_t, tweak_bytes> tweak) noexcept;
  Threefish(const Threefish&) = default;
  Threefish& operator=(const Threefish&) = default;

  // Wipes the subkeys.
  ~Threefish();

  [[nodiscard]] Tier tier() const noexcept { return tier_; }
  Status use_tier(Tier tier) noexcept;

  // Every block gets the same tweak. `output` may be `input` itself, and is untouched on an error.
  Status encrypt_ecb(std::span<const std::uint8_t> input,
                     std::span<std::uint8_t> output) const noexcept;
  Status decrypt_ecb(std::span<const std::uint8_t> input,
                     std::span<std::uint8_t> output) const noexcept;

 private:
  static constexpr std::size_t subkey_count = Bits == 1024 ? 21 : 19;

  std::array<std::uint64_t, subkey_count * Bits / 64> subkeys_;
  Tier tier_ = best_tier();
};

extern template class Threefish<256>;
extern template class Threefish<512>;
extern template class Threefish<1024>;

}  // namespace roundfold
