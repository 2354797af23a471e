#include "tools/signoff/mutation.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <set>

#include "algorithms/registry.hpp"
#include "support/digest.hpp"
#include "support/locations.hpp"
#include "support/work_queue.hpp"
#include "tools/signoff/designs.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold::signoff {
namespace {

// Or else the tables of microcode and constants would get most of the faults.
constexpr std::size_t most_faults_in_a_file = 80;

fs::path rtl_folder() { return data_folder() / "rtl"; }

// By a hash of each, so that an edit to the RTL leaves the rest of a seed's choice as it was.
std::vector<Fault> shuffled(const std::vector<Fault>& faults, const std::string& salt) {
  std::multimap<std::string, Fault> ranked;
  for (const Fault& fault : faults) {
    ranked.emplace(sha256(salt + fault.file + fault.before + fault.after), fault);
  }
  std::vector<Fault> result;
  for (const auto& [rank, fault] : ranked) result.push_back(fault);
  return result;
}

// A file that two families share is the first one's.
std::vector<Fault> candidates(const Algorithm& family, std::uint64_t seed,
                              std::set<fs::path>& taken) {
  std::vector<Fault> all;
  for (const std::string& name : family.hardware->catalogue) {
    for (const fs::path& path : parse_design(name).rtl(rtl_folder()).files) {
      if (!taken.insert(path).second) continue;
      const auto faults =
          shuffled(possible_faults(path.lexically_relative(rtl_folder()), read_file(path)),
                   fmt::format("file {}", seed));
      std::copy_n(faults.begin(), std::min(faults.size(), most_faults_in_a_file),
                  std::back_inserter(all));
    }
  }
  return shuffled(all, fmt::format("family {}", seed));
}

std::string sound_code_sha256(const Cache& cache, const Design& design) {
  const HdlSnapshot hdl = read_rtl(design);
  const Json inputs = {{"verilated", verilate(cache, hdl, Tracing::off).key}};
  const auto hash = [&](Job& /*job*/) { return Json{{"sha256", verilated_code_sha256(hdl)}}; };
  return cache.obtain("verilated-code", inputs, hash).result.at("sha256");
}

// Nothing, if the design does not use the file.
std::optional<HdlSnapshot> faulty_rtl(const Design& design, const Fault& fault) {
  HdlDesign hdl = design.rtl(rtl_folder());
  const auto path = std::ranges::find(hdl.files, rtl_folder() / fault.file);
  if (path == hdl.files.end()) return std::nullopt;
  hdl.texts[path->filename()] = with_fault(read_file(*path), fault);
  *path = path->filename();
  return HdlSnapshot(hdl);
}

Trial survivor(const Fault& fault) {
  for (const Trial& known : explained_survivors()) {
    if (known.fault == Fault{fault.file, 0, fault.before, fault.after}) {
      return {fault, Trial::Verdict::explained, known.detail};
    }
  }
  return {fault, Trial::Verdict::missed};
}

}  // namespace

std::vector<Trial> explained_survivors() {
  const toml::table file = toml::parse(read_file(data_folder() / "tools/signoff/survivors.toml"));
  std::vector<Trial> trials;
  for (const toml::node& entry : *file["survivor"].as_array()) {
    const auto text = [&](const char* key) {
      return entry.at_path(key).value<std::string>().value();
    };
    trials.push_back({{text("file"), 0, text("before"), text("after")},
                      Trial::Verdict::explained,
                      text("reason")});
  }
  return trials;
}

std::optional<Trial> try_fault(const Fault& fault, const Strings& designs) {
  const Cache cache(cache_folder());
  bool changes_code = false;
  for (const std::string& name : designs) {
    const Design design = parse_design(name);
    const std::optional<HdlSnapshot> hdl = faulty_rtl(design, fault);
    if (!hdl) continue;
    const std::string sound = sound_code_sha256(cache, design);
    try {
      if (verilated_code_sha256(*hdl) == sound) continue;
    } catch (const JobFailure&) {
      return std::nullopt;
    }
    changes_code = true;
    try {
      if (const auto found = simulate(cache, design, *hdl, {}).difference) {
        return Trial{fault, Trial::Verdict::caught, name + " " + found->signal};
      }
    } catch (const CheckFailure&) {
      return std::nullopt;
    }
  }
  return changes_code ? survivor(fault) : Trial{fault, Trial::Verdict::same_code};
}

std::vector<Trial> run_mutation(const MutationOptions& options) {
  const std::size_t count = options.faults_per_family;
  std::vector<std::vector<Fault>> pools;
  std::set<fs::path> taken;
  for (const Algorithm* family : core_families())
    pools.push_back(candidates(*family, options.seed, taken));

  std::vector<std::optional<Trial>> slots(count * pools.size());
  WorkQueue queue;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    queue.add([&, slot] {
      const std::vector<Fault>& pool = pools[slot % pools.size()];
      // Each slot has spares of its own, so the choice does not depend on which finishes first.
      for (std::size_t i = slot / pools.size(); i < pool.size() && !slots[slot]; i += count) {
        slots[slot] = try_fault(pool[i], telling_designs_first());
      }
      if (slots[slot] && options.on_trial) options.on_trial(*slots[slot]);
    });
  }
  queue.run(options.jobs);

  std::vector<Trial> trials;
  for (const auto& slot : slots) {
    if (slot) trials.push_back(*slot);
  }
  return trials;
}

}  // namespace roundfold::signoff
