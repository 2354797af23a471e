// The instruction sets for which kernels are built, and the choice among them at run time.
#pragma once

#include <array>
#include <string_view>

namespace roundfold {

enum class Tier { portable, avx2, avx512 };

// Slowest first.
inline constexpr std::array all_tiers{Tier::portable, Tier::avx2, Tier::avx512};

std::string_view tier_name(Tier tier) noexcept;

// Whether this build, this processor and its operating system can all run the tier.
bool tier_supported(Tier tier) noexcept;

Tier best_tier() noexcept;

}  // namespace roundfold
