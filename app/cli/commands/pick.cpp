// roundfold pick
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "algorithms/registry.hpp"
#include "app/analysis/pick/output.hpp"
#include "app/cli/commands/commands.hpp"
#include "app/measure/results_file.hpp"
#include "fpga/devices/devices.hpp"
#include "verif/mcu/target.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t largest_limit = 1'000'000'000'000;

double parse_mbps(const std::string& text) {
  double mbps = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, mbps);
  if (error != std::errc() || stop != end || !std::isfinite(mbps) || mbps < 0) {
    throw InputError(excerpt(text) + " is not a throughput; give Mbit/s, such as 250 or 0.1");
  }
  return mbps;
}

// A library is known by its file's name alone, so that the file need not be here.
std::string parse_device(const std::string& name) {
  if (lower(name).starts_with(liberty_prefix)) {
    return std::string(liberty_prefix) +
           fs::path(name.substr(liberty_prefix.size())).filename().string();
  }
  Strings known = device_names();
  for (const mcu::Target* target : mcu::targets()) known.push_back(target->device());
  require_known("device", lower(name), known);
  return lower(name);
}

void refuse_limits_of_other_devices(const pick::Needs& needs) {
  if (needs.device.empty()) return;
  const bool is_mcu = std::ranges::any_of(
      mcu::targets(), [&](const mcu::Target* target) { return target->device() == needs.device; });
  if (is_mcu && needs.limits_hardware()) {
    throw InputError(needs.device + " is a processor; limit it with --max-flash and --max-ram");
  }
  if (!is_mcu && needs.limits_mcu()) {
    throw InputError("--max-flash and --max-ram are bytes of an 8-bit processor; on " +
                     needs.device + ", use --max-luts and --max-brams");
  }
}

pick::Needs needs_in(const Arguments& arguments) {
  const auto limit = [&](const char* flag) { return arguments.number(flag, 0, largest_limit); };
  pick::Needs needs{.algorithm = algorithm_named(arguments.subject).name,
                    .block_bits = limit("--block-bits"),
                    .max_luts = limit("--max-luts"),
                    .max_cells = limit("--max-cells"),
                    .max_brams = limit("--max-brams"),
                    .max_flash = limit("--max-flash"),
                    .max_ram = limit("--max-ram"),
                    .single_stream = arguments.has("--single-stream"),
                    .decrypt = arguments.has("--decrypt"),
                    .accepts_unmasked = arguments.has("--unmasked")};
  if (arguments.has("--device")) {
    needs.device = at_place("--device", [&] { return parse_device(arguments.text("--device")); });
  }
  if (arguments.has("--min-mbps")) {
    needs.min_mbps =
        at_place("--min-mbps", [&] { return parse_mbps(arguments.text("--min-mbps")); });
  }
  if (needs.decrypt && algorithm_named(needs.algorithm).is_hash()) {
    throw InputError("--decrypt: " + needs.algorithm + " is a hash");
  }
  refuse_limits_of_other_devices(needs);
  return needs;
}

Rows rows_to_pick_from(const Arguments& arguments) {
  if (arguments.files.empty()) return read_results(shipped_results);
  std::vector<Rows> runs;
  runs.reserve(arguments.files.size());
  for (const auto& path : arguments.files) runs.push_back(read_results(path));
  return merge_results(runs);
}

}  // namespace

ExitCode pick_command(const Arguments& arguments) {
  const pick::Needs needs = needs_in(arguments);
  const pick::Choice choice = pick::choose(rows_to_pick_from(arguments), needs);
  const bool all = arguments.has("--all");
  fmt::print("{}", arguments.json ? to_text(pick::choice_json(choice, needs, all))
                                  : pick::choice_text(choice, needs, all));
  return ExitCode::done;
}

}  // namespace roundfold
