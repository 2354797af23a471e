#include "app/integrate/offload/assumptions.hpp"

#include <fmt/format.h>

#include "app/measure/software_point.hpp"

namespace roundfold::offload {
namespace {

constexpr std::uint64_t register_bits = 32;
constexpr double usual_bus_mhz = 100;
constexpr double usual_core_mhz = 50;
constexpr std::uint64_t usual_access_cycles = 10;
constexpr std::uint64_t most_access_clocks = 100'000;

// Every clock of the core is simulated, even while it waits for the bus.
constexpr double most_core_clocks_a_word = 100'000;
// SystemC's time ends after 213 days.
constexpr double most_ns_a_word = 1e8;

double mhz_of(const TextFlag& flag, double usual) {
  return flag ? flag.parsed(parse_clock_mhz) : usual;
}

std::uint64_t bus_bits_of(const TextFlag& flag, std::uint64_t usual) {
  if (!flag) return usual;
  const std::string& bits = flag.text;
  if (contains({"8", "16", "32"}, bits)) return std::stoul(bits);
  throw InputError("--bus-bits must be 8, 16 or 32, not " + excerpt(bits) +
                   "; the registers have 32 bits, so give 32 for any wider bus");
}

void require_simulable(const PlatformTiming& timing) {
  const double word_ns = static_cast<double>(timing.accesses_per_word) * timing.access_ns;
  if (word_ns > most_ns_a_word) {
    throw InputError(
        fmt::format("a word would take more than {} ms; raise --bus-mhz or lower --access-clocks",
                    most_ns_a_word / 1e6));
  }
  if (word_ns * timing.core_mhz / 1000 > most_core_clocks_a_word) {
    throw InputError(
        fmt::format("the core would idle for more than {} clocks a word, too many to simulate; "
                    "lower --core-mhz",
                    most_core_clocks_a_word));
  }
}

}  // namespace

PlatformTiming Assumptions::timing() const {
  return {.accesses_per_word = register_bits / bus_bits,
          .access_ns = 1000 * static_cast<double>(access_clocks) / bus_mhz,
          .core_mhz = core_mhz};
}

Assumptions assumptions_of(const SystemFlags& flags, const EngineChoice& engine) {
  std::optional<double> clock_mhz;
  std::uint64_t usual_access_clocks = usual_access_cycles;
  if (engine.target != nullptr) {
    clock_mhz = mhz_of(flags.clock_mhz, engine.target->usual_clock_mhz());
    usual_access_clocks *= engine.target->clocks_per_cycle();
  } else if (flags.clock_mhz) {
    throw InputError("--clock-mhz is for an 8-bit engine; " + engine.name + " is timed as it runs");
  }
  const auto access_clocks = flags.access_clocks.number(1, most_access_clocks);
  const Assumptions assumed{.bus_bits = bus_bits_of(flags.bus_bits, clock_mhz ? 8 : register_bits),
                            .bus_mhz = mhz_of(flags.bus_mhz, clock_mhz.value_or(usual_bus_mhz)),
                            .access_clocks = access_clocks.value_or(usual_access_clocks),
                            .core_mhz = mhz_of(flags.core_mhz, clock_mhz.value_or(usual_core_mhz)),
                            .clock_mhz = clock_mhz};
  require_simulable(assumed.timing());
  return assumed;
}

}  // namespace roundfold::offload
