// The instruction sets for which kernels are built, and the choice among them at run time.
#pragma once

#include <array>
#include <string_view>

#include "roundfold/status.hpp"

namespace roundfold {

// `avx2` also needs BMI1 and BMI2, and `avx512` those and AVX-512 F, VL and BW.
enum class Tier { portable, avx2, avx512 };

// Slowest first.
inline constexpr std::array all_tiers{Tier::portable, Tier::avx2, Tier::avx512};

// Ends with a zero byte.
ROUNDFOLD_API std::string_view tier_name(Tier tier) noexcept;

// Whether this build, this processor and its operating system can all run the tier.
ROUNDFOLD_API bool tier_supported(Tier tier) noexcept;

ROUNDFOLD_API Tier best_tier() noexcept;

// Every context starts on the best tier, and can move to another at any time.
class ROUNDFOLD_API Tiered {
 public:
  [[nodiscard]] Tier tier() const noexcept { return tier_; }

  Status use_tier(Tier tier) noexcept {
    if (!tier_supported(tier)) return Status::unsupported_tier;
    tier_ = tier;
    return Status::ok;
  }

 private:
  Tier tier_ = best_tier();
};

}  // namespace roundfold
