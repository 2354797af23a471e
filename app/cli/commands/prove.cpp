// roundfold prove
#include <fmt/format.h>

#include "algorithms/registry.hpp"
#include "app/cli/shared_flags.hpp"
#include "app/measure/hardware_point.hpp"
#include "fpga/devices/devices.hpp"
#include "support/locations.hpp"
#include "support/work_queue.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/formal/prover.hpp"
#include "verif/formal/query.hpp"

namespace roundfold {
namespace {

struct ProveFlags {
  std::string design;
  std::string rtl_folder;
  std::uint64_t jobs = 1;
  std::uint64_t timeout_seconds = 120;
  bool strict = false;
  bool json = false;
};

std::string text(const Json& object, const char* field) { return object.at(field); }

struct Tally {
  Strings proved;
  Strings unproved;
  Strings failures;  // a line of explanation each
  Strings doubts;    // likewise, of what was attempted and neither proved nor refuted

  [[nodiscard]] bool ok() const { return failures.empty() && doubts.empty(); }
};

std::string verdict(const Json& property) {
  const std::string status = text(property, "status");
  if (status == "bounded") return "checked to depth " + property.at("depth").dump();
  if (status == "timeout") return "timed out";
  return status == "failed" ? "FAILED" : status;
}

Tally tally_of(const Json& proofs) {
  Tally tally;
  for (const Json& proof : proofs) {
    bool all_proved = true;
    for (const Json& property : proof.at("properties")) {
      const std::string name = text(property, "name");
      const std::string status = text(property, "status");
      all_proved = all_proved && status == "proved";
      (status == "proved" ? tally.proved : tally.unproved).push_back(name);
      if (status == "failed") {
        tally.failures.push_back(
            fmt::format("{} failed; counterexample: {}", name, text(property, "trace")));
      } else if (status != "proved") {
        tally.doubts.push_back(fmt::format("{} is not proved: {}{}", name, verdict(property),
                                           status == "timeout" ? "; raise --timeout" : ""));
      }
    }
    // A core that does nothing has all the other properties.
    if (all_proved && !proof.at("cover").at("reached")) {
      tally.failures.push_back(fmt::format("no run was found in which {}; logs: {}",
                                           text(proof.at("cover"), "claim"),
                                           text(proof, "folder")));
    }
  }
  return tally;
}

void print_line(const std::string& status, const std::string& name, const std::string& words) {
  fmt::print("  {:<21}{:<14}{}\n", status, name, words);
}

void print_proof(const Json& proof) {
  fmt::print("{} ({:.1f} s)\n", text(proof, "name"), proof.at("seconds").get<double>());
  for (const Json& property : proof.at("properties")) {
    print_line(verdict(property), text(property, "name"), text(property, "claim"));
  }
  const Json& cover = proof.at("cover");
  const Json& depth = cover.at("depth");
  print_line(
      cover.at("reached") ? "reached" : "not reached", "cover",
      text(cover, "claim") + (depth.is_null() ? "" : ", " + depth.dump() + " clocks from reset"));
  for (const std::string line : proof.at("assumptions")) fmt::print("  Assumed: {}\n", line);
  for (const std::string line : proof.at("abstractions")) fmt::print("  Abstracted: {}\n", line);
  if (!proof.at("induction_trace").is_null()) {
    fmt::print("  The induction fails on {}\n", text(proof, "induction_trace"));
  }
  if (!proof.at("timed_out_after_seconds").is_null()) {
    fmt::print("  A tool ran out of time; raise --timeout.\n");
  }
}

void print_report(const Json& report, const Tally& tally) {
  for (const Json& proof : report.at("proofs")) print_proof(proof);
  if (!report.at("not_attempted").empty()) fmt::print("left out\n");
  for (const Json& property : report.at("not_attempted")) {
    print_line("not attempted", text(property, "name"), text(property, "reason"));
  }
  std::string summary = "not proved: " + join(tally.unproved, ", ");
  if (!tally.proved.empty()) summary = "proved: " + join(tally.proved, ", ") + "; " + summary;
  if (report.at("proved")) summary = "all proved";
  if (!tally.failures.empty()) summary = "FAILED";
  fmt::print("{}: {}\n", text(report, "design"), summary);
}

Json prove_all(const formal::Prover& prover, const HdlDesign& rtl, const formal::ProofPlan& plan,
               int jobs) {
  std::vector<Json> results(plan.proofs.size());
  WorkQueue queue;
  for (std::size_t i = 0; i < results.size(); ++i) {
    queue.add([&, i] { results[i] = prover.prove(rtl, plan.proofs[i]); });
  }
  queue.run(jobs);
  return results;
}

ExitCode prove_command(const ProveFlags& flags) {
  const Design design = parse_design(flags.design);
  if (design.record->hardware->proofs == nullptr) throw InputError(design.name + " has no proofs");
  const HdlDesign rtl = read_rtl(design, flags.rtl_folder).design();
  const formal::ProofPlan plan = design.record->hardware->proofs(rtl);
  const Cache cache(cache_folder());
  const formal::Prover prover{cache, find_tool(yosys_spec), find_tool(formal::z3_spec),
                              std::chrono::seconds(flags.timeout_seconds)};
  const Json proofs = prove_all(prover, rtl, plan, static_cast<int>(flags.jobs));

  Tally tally = tally_of(proofs);
  Json not_attempted = Json::array();
  for (const auto& [name, reason] : plan.not_attempted) {
    tally.unproved.push_back(name);
    not_attempted.push_back({{"name", name}, {"reason", reason}});
  }
  const Json report =
      document({{"ok", tally.ok()},
                {"proved", tally.ok() && tally.unproved.empty()},
                {"design", design.name},
                {"proofs", proofs},
                {"not_attempted", not_attempted},
                {"tools", {{"yosys", prover.yosys.version}, {"z3", prover.z3.version}}}});

  if (flags.json) {
    fmt::print("{}", to_text(report));
  } else {
    print_report(report, tally);
  }
  if (tally.ok()) return ExitCode::done;
  const Strings& causes = tally.failures.empty() ? tally.doubts : tally.failures;
  throw CheckFailure(design.name + ": " + join(causes, "\n  "));
}

}  // namespace

void declare_prove(CommandLine& commands) {
  auto [command, flags] =
      commands.add("prove", "Prove a design's handshakes and rounds", prove_command);
  add_design(command, flags.design);
  add_rtl_folder(command, flags.rtl_folder);
  add_jobs(command, flags.jobs);
  command.number("--timeout", flags.timeout_seconds, 1, most_timeout_seconds,
                 "Seconds for each run of Yosys or z3");
  command.flag("--strict", flags.strict, "Changes nothing: an unfinished proof always fails");
}

}  // namespace roundfold
