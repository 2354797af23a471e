#include "algorithms/threefish/folded.hpp"

#include <fmt/format.h>

namespace roundfold::folded {
namespace {

bool is_folded(const Design& design) {
  return std::stoul(design.setting("width")) != 8 * design.record->block_bytes;
}

std::size_t serial_wipe_cycles(const Geometry& geometry, bool hashes_configuration) {
  const std::size_t words = geometry.words();
  const std::size_t rounds = geometry.rounds();
  std::size_t operations = rounds + 1;
  std::size_t paced_operations = 0;
  if (hashes_configuration) {
    operations += words * (3 * rounds / 4 + 3);
    paced_operations = words + 3;
  }
  return operations * (geometry.slices() + 1) + paced_operations * (geometry.slices() + 4) + 3;
}

// Each step has two clocks beside its beats, and the one that is ready has had its first.
std::size_t parallel_wipe_cycles(const Geometry& geometry, bool chains, bool hashes_configuration) {
  std::size_t steps = 1;
  std::size_t beats = chains ? 2 * geometry.beats() : 1;
  if (hashes_configuration) {
    const std::size_t passes = 5 * geometry.rounds() / 4 + 1;
    steps += 5;
    beats += 2 * geometry.beats() + (passes + 2) * geometry.slices() + 1;
  }
  return beats + 2 * steps + 1;
}

}  // namespace

Parameter width_parameter(const Design& so_far) {
  const std::string whole = std::to_string(8 * so_far.record->block_bytes);
  Parameter width{"width", "bits of the datapath", whole, {whole}, "more than one round or stage"};
  if (so_far.setting("unroll") == "1" && so_far.setting("stages") == "1") {
    width.legal = {"8", "16", whole};
    width.condition = "unroll=1,stages=1";
  }
  return width;
}

Parameter mixes_parameter(const Design& so_far) {
  constexpr const char* meaning = "MIXes of a round that run at once";
  if (is_folded(so_far)) return {"mixes", meaning, "1", {"1", "all"}};
  return {"mixes", meaning, "all", {"all"}, "width=" + so_far.setting("width")};
}

std::optional<Geometry> geometry_of(const Design& design) {
  if (!is_folded(design)) return std::nullopt;
  return Geometry{.block_bits = 8 * design.record->block_bytes,
                  .width = std::stoul(design.setting("width")),
                  .all_mixes = design.setting("mixes") == "all"};
}

Parameter mask_parameter(const Design& so_far) {
  Parameter mask{"mask", "whether out_data_o hides the working state", "yes", {"yes", "no"}};
  if (geometry_of(so_far)) {
    mask.is_moot = true;
    mask.condition = "a folded core, which hides it either way";
  }
  return mask;
}

std::vector<fs::path> engine_files(const fs::path& rtl_folder) {
  std::vector<fs::path> files{rtl_folder / "threefish/rf_threefish_pkg.sv"};
  for (const char* part : {"pkg", "sequencer", "rotator", "datapath", "serial", "keys", "state",
                           "chaining", "parallel", "engine"}) {
    files.push_back(rtl_folder / fmt::format("threefish/rf_threefish_folded_{}.sv", part));
  }
  files.push_back(rtl_folder / "common/rf_ram.sv");
  return files;
}

std::size_t wipe_cycles(const Geometry& geometry, bool chains, bool hashes_configuration) {
  if (geometry.all_mixes) return parallel_wipe_cycles(geometry, chains, hashes_configuration);
  return serial_wipe_cycles(geometry, hashes_configuration);
}

}  // namespace roundfold::folded
