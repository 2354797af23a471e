// One algorithm on one software engine, checked and then timed on one thread.
#pragma once

#include <cstdint>
#include <string>

#include "app/row.hpp"
#include "support/cache.hpp"
#include "verif/engines/engine.hpp"

namespace roundfold {

inline constexpr std::int64_t default_message_bytes = 16384;
inline constexpr std::int64_t most_message_bytes = std::int64_t{1} << 30;

struct SoftwarePoint {
  std::string algorithm;
  EngineChoice engine;
  std::string mode;
  std::int64_t message_bytes;
};

// Each returns its argument in its usual form, or throws InputError.
EngineChoice parse_software_engine(const std::string& algorithm, const std::string& name);
std::string parse_mode(const std::string& algorithm, const std::string& mode);  // may be empty
std::int64_t checked_message_bytes(const std::string& algorithm, std::int64_t bytes);

// Of the sources of the algorithm's kernels.
std::string kernel_sha256(const std::string& algorithm);

// The row without any status or figures.
Row describe_software(const SoftwarePoint& point);

// Both throw CheckFailure if the engine gives a wrong answer, and ToolError if it cannot run here.
Row measure_software(const SoftwarePoint& point);
Row measure_software(const Cache& cache, const SoftwarePoint& point);

}  // namespace roundfold
