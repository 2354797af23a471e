#include "roundfold/tier.hpp"

namespace roundfold {

std::string_view tier_name(Tier tier) noexcept {
  if (tier == Tier::avx512) return "avx512";
  return tier == Tier::avx2 ? "avx2" : "portable";
}

bool tier_supported(Tier tier) noexcept {
#ifdef ROUNDFOLD_X86_KERNELS
  // The first call matters only before main. The checks include whether the operating system saves
  // the wide registers.
  __builtin_cpu_init();
  if (tier == Tier::avx512) return __builtin_cpu_supports("avx512f");
  if (tier == Tier::avx2) return __builtin_cpu_supports("avx2");
#endif
  return tier == Tier::portable;
}

Tier best_tier() noexcept {
  Tier best = Tier::portable;
  for (const Tier tier : all_tiers) {
    if (tier_supported(tier)) best = tier;
  }
  return best;
}

}  // namespace roundfold
