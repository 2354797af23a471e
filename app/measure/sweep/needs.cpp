#include "app/measure/sweep/needs.hpp"

namespace roundfold {
namespace {

using std::chrono::minutes;

// docs/reference/executors.md has the measured peaks that these lie above.
constexpr std::uint64_t mebibytes_to_prepare = 448;
constexpr std::uint64_t mebibytes_to_route = 896;  // router 2 takes most, on the largest device
constexpr std::uint64_t round_bits_per_mebibyte = 20;
constexpr std::uint64_t luts_per_mebibyte = 20;

constexpr std::uint64_t most_rounds = 80;
constexpr int tool_runs_to_prepare = 4;  // Yosys and the packer, with and without the harness
constexpr minutes time_to_verify{30};
constexpr minutes time_to_start{10};

// The bits of a block times the rounds that are laid out, which a core's size follows.
std::uint64_t round_bits(const Design& design) {
  std::uint64_t bits = 8 * design.block_bytes();
  for (const auto& [name, value] : design.settings) {
    if (name == "unroll") bits *= value == "all" ? most_rounds : std::stoul(value);
    if (name == "direction" && value == "both") bits *= 2;
  }
  return bits;
}

}  // namespace

Needs needs_to_prepare(const Design& design, std::chrono::seconds limit) {
  return {mebibytes_to_prepare + round_bits(design) / round_bits_per_mebibyte,
          time_to_verify + std::chrono::ceil<minutes>(tool_runs_to_prepare * limit)};
}

Needs needs_to_route(const Device& device, std::uint64_t luts, std::chrono::seconds limit) {
  const auto rungs = static_cast<int>(device.architecture->ladder.size());
  return {mebibytes_to_route + luts / luts_per_mebibyte,
          time_to_start + std::chrono::ceil<minutes>(rungs * limit)};
}

}  // namespace roundfold
