// The C API of the library as a whole.
#include "sw/cpu/c_api.hpp"

using namespace roundfold;

static_assert(ROUNDFOLD_NULL_POINTER == static_cast<int>(Status::null_pointer));
static_assert(ROUNDFOLD_AVX512 == static_cast<int>(Tier::avx512));

const char* roundfold_version() { return ROUNDFOLD_VERSION; }

const char* roundfold_status_text(roundfold_status status) {
  return status_text(Status(status)).data();
}

const char* roundfold_tier_name(roundfold_tier tier) { return tier_name(Tier(tier)).data(); }

int roundfold_tier_supported(roundfold_tier tier) { return tier_supported(Tier(tier)) ? 1 : 0; }

roundfold_tier roundfold_best_tier() { return static_cast<roundfold_tier>(best_tier()); }
