// A sweep plan, read from TOML and expanded into points. docs/reference/plans.md describes the
// format.
#pragma once

#include <string>
#include <vector>

#include "app/measure/hardware_point.hpp"
#include "app/measure/software_point.hpp"

namespace roundfold {

inline constexpr TextLimits plan_limits{.file_bytes = 4 * mebibyte, .line_bytes = 65536};
inline constexpr std::size_t most_points = 100'000;

struct Plan {
  std::string name;
  std::vector<HardwarePoint> hardware{};
  std::vector<SoftwarePoint> software{};
  // Those of `cpu:all` that this processor cannot run. Their rows from another are worth keeping.
  std::vector<SoftwarePoint> software_elsewhere{};
  // The points of a user's algorithm that could not be loaded, or that failed its first check.
  struct Failed {
    Row row;
    ExitCode code;
  };
  std::vector<Failed> failed{};
  HardwareOptions options{};
};

Strings built_in_plans();

// To check the ports of users' own cores is to Verilate them. Without that a plan cannot be run.
enum class OwnCores { checked, unchecked };

// A built-in plan's name, or else a file. Both throw InputError.
Plan load_plan(const std::string& name_or_file, OwnCores own_cores = OwnCores::checked);
Plan parse_plan(std::string_view text, const std::string& file,
                OwnCores own_cores = OwnCores::checked);

}  // namespace roundfold
