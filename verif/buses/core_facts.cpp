#include "verif/buses/core_facts.hpp"

#include <algorithm>

#include "support/digest.hpp"

namespace roundfold {

CoreFacts::CoreFacts(const Design& design)
    : ports(design.cycle_model()->ports()), traits(design.traits()) {
  unsigned shift = 0;
  for (const char letter : design.record->family.substr(0, 4)) {
    family_code |= static_cast<std::uint32_t>(letter) << shift;
    shift += 8;
  }
  design_code = static_cast<std::uint32_t>(std::stoul(sha256(design.name).substr(0, 8), {}, 16));

  fixed_key = traits.key_is_table || !ports.contains("key_bits_i");
  if (!is_hash() && !traits.keys_of_any_bit_length) key_bytes = design.key_bytes();
  if (is_hash() || !ports.contains("in_bits_i")) block_bytes = design.block_bytes();
  tweak_bytes = design.record->tweak_bytes;
}

std::size_t CoreFacts::bits_of(const std::string& port) const {
  return ports.contains(port) ? ports.at(port) : 0;
}

std::size_t CoreFacts::id_bits() const { return std::max<std::size_t>(1, bits_of("in_id_i")); }

std::size_t CoreFacts::lead_bytes() const { return ports.contains("in_tweak_i") ? 0 : tweak_bytes; }

}  // namespace roundfold
