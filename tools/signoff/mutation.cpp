#include "tools/signoff/mutation.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <set>

#include "algorithms/registry.hpp"
#include "support/digest.hpp"
#include "support/locations.hpp"
#include "support/work_queue.hpp"
#include "tools/signoff/subjects.hpp"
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

// The faults of one family, and the designs that they are tried on.
struct Pool {
  std::vector<Fault> faults;
  Strings designs;
};

std::vector<Fault> candidates(const std::vector<fs::path>& files, std::uint64_t seed) {
  std::vector<Fault> all;
  for (const fs::path& path : files) {
    const auto faults =
        shuffled(possible_faults(path.lexically_relative(rtl_folder()), read_file(path)),
                 fmt::format("file {}", seed));
    std::copy_n(faults.begin(), std::min(faults.size(), most_faults_in_a_file),
                std::back_inserter(all));
  }
  return shuffled(all, fmt::format("family {}", seed));
}

// A file that two families share is the first one's.
void add_core_pools(std::vector<Pool>& pools, std::uint64_t seed) {
  std::set<fs::path> taken;
  for (const Algorithm* family : core_families()) {
    std::vector<fs::path> files;
    for (const std::string& name : family->hardware->catalogue) {
      for (const fs::path& path : parse_design(name).rtl(rtl_folder()).files) {
        if (taken.insert(path).second) files.push_back(path);
      }
    }
    pools.push_back({candidates(files, seed), telling_designs_first()});
  }
}

void add_wrapper_pools(std::vector<Pool>& pools, std::uint64_t seed) {
  for (const char* folder : {"bus", "board"}) {
    const std::vector<fs::path> files(fs::directory_iterator(rtl_folder() / folder), {});
    pools.push_back({candidates(files, seed), wrapped_designs()});
  }
}

std::string sound_code_sha256(const Cache& cache, const HdlSnapshot& hdl) {
  const Json inputs = {{"design", hdl.sha256()},
                       {"verilator", find_tool(verilator_spec).version},
                       {"program", sha256_of_this_program()}};
  const auto hash = [&](Job& /*job*/) { return Json{{"sha256", verilated_code_sha256(hdl)}}; };
  return cache.obtain("verilated-code", inputs, hash).result.at("sha256");
}

// Nothing, if the design does not use the file.
std::optional<HdlDesign> faulty_rtl(HdlDesign hdl, const Fault& fault) {
  const auto path = std::ranges::find(hdl.files, rtl_folder() / fault.file);
  if (path == hdl.files.end()) return std::nullopt;
  hdl.texts[path->filename()] = with_fault(read_file(*path), fault);
  *path = path->filename();
  return hdl;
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
    const Subject subject = subject_named(name);
    const std::optional<HdlDesign> hdl = faulty_rtl(subject.rtl, fault);
    if (!hdl) continue;
    const std::string sound = sound_code_sha256(cache, HdlSnapshot(subject.rtl));
    try {
      if (verilated_code_sha256(HdlSnapshot(*hdl)) == sound) continue;
    } catch (const JobFailure&) {
      return std::nullopt;
    }
    changes_code = true;
    try {
      if (const auto found = subject.run(cache, *hdl, {}).difference) {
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
  std::vector<Pool> pools;
  if (options.scope != Scope::wrappers) add_core_pools(pools, options.seed);
  if (options.scope != Scope::cores) add_wrapper_pools(pools, options.seed);

  std::vector<std::optional<Trial>> slots(count * pools.size());
  WorkQueue queue;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    queue.add([&, slot] {
      const Pool& pool = pools[slot % pools.size()];
      // Each slot has spares of its own, so the choice does not depend on which finishes first.
      for (std::size_t i = slot / pools.size(); i < pool.faults.size() && !slots[slot];
           i += count) {
        slots[slot] = try_fault(pool.faults[i], pool.designs);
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
