#include "roundfold/tier.hpp"

namespace roundfold {

std::string_view tier_name(Tier tier) noexcept {
  if (tier == Tier::avx512) return "avx512";
  if (tier == Tier::avx2) return "avx2";
  return tier == Tier::portable ? "portable" : "unknown";
}

bool tier_supported(Tier tier) noexcept {
#ifdef ROUNDFOLD_X86_KERNELS
  // The first call matters only before main. The checks include whether the operating system saves
  // the wide registers.
  __builtin_cpu_init();
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2");
  if (tier == Tier::avx2) return has_avx2;
  if (tier == Tier::avx512) {
#ifdef ROUNDFOLD_EMULATE_AVX512
    return has_avx2;
#else
    return has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512bw");
#endif
  }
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
