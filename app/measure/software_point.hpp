// One algorithm on one software engine, checked and then measured.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "algorithms/registry.hpp"
#include "app/measure/engine_names.hpp"
#include "app/measure/row.hpp"
#include "support/cache.hpp"

namespace roundfold {

inline constexpr std::int64_t default_message_bytes = 16384;
inline constexpr std::int64_t most_message_bytes = std::int64_t{1} << 30;

struct SoftwarePoint {
  const Algorithm* algorithm;
  EngineChoice engine;
  std::string mode;
  std::size_t block_bits;
  std::int64_t message_bytes;  // for a CPU alone
  std::string revision;
  std::optional<double> clock_mhz;  // for an 8-bit processor alone, which has a usual one

  [[nodiscard]] const Algorithm& record() const { return *algorithm; }
};

// Each returns its last argument in its usual form, or the default, or throws InputError.
EngineChoice parse_software_engine(const Algorithm& algorithm, const std::string& name);
std::size_t checked_block_bits(const Algorithm& algorithm, std::optional<std::size_t> bits);
std::int64_t checked_message_bytes(const Algorithm& algorithm, std::size_t block_bits,
                                   std::optional<std::int64_t> given);
double parse_clock_mhz(const std::string& text);

// On the best engine of this processor, with every default but the length.
SoftwarePoint usual_cpu_point(const std::string& algorithm, std::size_t message_bytes);

// Throws InputError if its engine lacks its algorithm, mode, size or revision.
void require_engine_has(const SoftwarePoint& point);

// Of the sources of the engine's kernels. An empty revision is the current one. Throws InputError.
std::string kernel_sha256(const Algorithm& algorithm, const EngineChoice& engine,
                          const std::string& revision);

// Throws CheckFailure if the engine fails the built-in answers, and ToolError if it cannot run
// here.
void require_known_answers(const SoftwarePoint& point);

// The row without any status or figures.
Row describe_software(const SoftwarePoint& point);

// Both throw CheckFailure if the engine gives a wrong answer, and ToolError if it cannot run here.
Row measure_software(const SoftwarePoint& point);
Row measure_software(const Cache& cache, const SoftwarePoint& point);

}  // namespace roundfold
