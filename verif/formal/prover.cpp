#include "verif/formal/prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "support/digest.hpp"
#include "verif/formal/elaborate.hpp"
#include "verif/formal/query.hpp"
#include "verif/formal/smtbmc.hpp"
#include "verif/formal/trace.hpp"

namespace roundfold::formal {
namespace {

constexpr std::size_t bounded_clocks = 12;

// Random runs last this long, and then several times the latency that the checker expects.
constexpr std::size_t setup_clocks = 16384;
constexpr std::size_t latencies_to_run = 4;

struct OutOfTime {};

// A run that ends with some of the checker's outputs low.
struct Breach {
  Strings wires;
  std::size_t clock;
  std::string waveform;
};

using Search = std::function<std::optional<Breach>(const Strings& wires)>;

std::string property_of(const std::string& wire) {
  return is_assertion(wire) ? assertions().name : wire.substr(0, wire.rfind("_o"));
}

// One run of one proof, in a job's folder.
class Attempt {
 public:
  Attempt(const Prover& prover, const Proof& proof, Job& job)
      : prover_(prover),
        proof_(proof),
        job_(job),
        smtbmc_(smtbmc_for(job, prover.yosys, prover.z3)) {
    for (const Property& property : proof.properties) {
      properties_.push_back({{"name", property.name},
                             {"claim", replace_all(property.claim, "{bound}", "N")},
                             {"status", "timeout"},
                             {"depth", nullptr},
                             {"trace", nullptr}});
    }
    cover_ = {{"claim", proof.cover}, {"reached", false}, {"depth", nullptr}, {"trace", nullptr}};
  }

  Json run(const std::string& script) {
    const auto start = std::chrono::steady_clock::now();
    try {
      elaborate(script);
      look_for_cover();
      if (is_clocked()) {
        decide_by_induction();
      } else {
        decide_by_parts();
      }
    } catch (const OutOfTime&) {
      timed_out_ = true;
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    return {{"name", proof_.name},
            {"properties", properties_},
            {"cover", cover_},
            {"assumptions", assumptions_},
            {"abstractions", abstractions()},
            {"bound_cycles", bound_ == 0 ? Json() : Json(bound_)},
            {"induction_trace", induction_trace_},
            {"timed_out_after_seconds", timed_out_ ? Json(prover_.time_limit.count()) : Json()},
            {"seconds", std::round(10 * taken.count()) / 10}};
  }

 private:
  void run_tool(const Tool& tool, const std::string& name, const Strings& arguments) {
    const Step step{name, arguments, prover_.time_limit};
    const Completion completion = job_.try_run(tool, step);
    if (completion.ending == Completion::Ending::timed_out) throw OutOfTime{};
    if (!completion.succeeded()) throw job_.failure(tool, step, completion);
  }

  void elaborate(const std::string& script) {
    job_.write("circuit.ys", script);
    run_tool(prover_.yosys, "circuit", {"-q", "-l", "circuit.log", "-s", "circuit.ys"});
    circuit_ = read_circuit(job_.read("circuit.aag"), job_.read("circuit.map"));
    fs::remove(job_.folder() / "circuit.map");  // by far the largest file
    has_rams_ = !trim(job_.read("rams.txt")).empty();
    if (is_clocked()) assumptions_.emplace_back("rst_ni is low on the first clock.");
    for (std::size_t i = 0; i < properties_.size(); ++i) {
      const Property& property = proof_.properties[i];
      append(goals_, wires_of(property));
      if (property.claim.find("{bound}") != std::string::npos)
        bound_ = circuit_.constant("bound_o");
      properties_[i]["claim"] = replace_all(property.claim, "{bound}", std::to_string(bound_));
    }
  }

  // A property with no wire of its own is an error, so that nothing is claimed of no assertions.
  [[nodiscard]] Strings wires_of(const Property& property) const {
    Strings wires;
    for (const auto& [name, bits] : circuit_.wires) {
      const bool is_goal = is_assertion(name) || name == property.name + "_o";
      if (is_goal && property_of(name) == property.name) wires.push_back(name);
    }
    if (wires.empty()) {
      throw JobFailure(
          fmt::format("Yosys's circuit is not as expected: {}_o is missing", property.name));
    }
    return wires;
  }

  [[nodiscard]] bool is_clocked() const { return !circuit_.next_states.empty(); }

  [[nodiscard]] Strings abstractions() const {
    Strings all;
    if (!proof_.cut_modules.empty()) {
      all.push_back("Cut away, with any value on their outputs: " + join(proof_.cut_modules, ", ") +
                    ".");
    }
    if (has_rams_) all.emplace_back("A read of a RAM may give any value.");
    append(all, proof_.abstractions);
    return all;
  }

  std::optional<Breach> ask(const std::string& name, const Question& question) {
    job_.write(name + ".smtc", question.constraints);
    const Step step{name, smtbmc_arguments(name, question), prover_.time_limit};
    const Completion completion = job_.try_run(smtbmc_, step);
    if (completion.ending == Completion::Ending::timed_out) throw OutOfTime{};
    const auto answer = read_answer(job_.read(name + ".out"));
    if (!answer) throw job_.failure(smtbmc_, step, completion);
    if (answer->low_wires.empty()) return std::nullopt;
    return Breach{answer->low_wires, answer->clock, job_.read(name + ".vcd")};
  }

  // The properties lean on the invariant and on each other, so they stand or fall together.
  bool holds_by_induction() {
    Strings goals = goals_;
    append(goals, wires_of({"invariant", ""}));
    auto breach = ask("base", from_reset(goals, 1));
    if (!breach) breach = ask("step", induction_step(goals));
    if (breach) induction_trace_ = keep("induction", breach->waveform);
    return !breach;
  }

  std::string keep(const std::string& name, const std::string& text) {
    job_.write(name + ".vcd", text);
    return name + ".vcd";
  }

  [[nodiscard]] std::size_t random_clocks() const {
    return is_clocked() ? setup_clocks + latencies_to_run * bound_ : 1;
  }

  void look_for_cover() {
    const auto sighting = first_sighting(circuit_, {"cover_o"}, true, random_clocks());
    if (!sighting) return;
    cover_.update({{"reached", true},
                   {"depth", is_clocked() ? Json(sighting->clock) : Json()},
                   {"trace", keep("cover", waveform(circuit_, *sighting))}});
  }

  // Only a run that breaks a property itself counts; the invariant is no promise.
  bool fails(const Search& search) {
    auto breach = search(goals_);
    if (!breach) return false;

    induction_trace_ = nullptr;
    conclude({{"status", "undecided"}});
    // An assertion often breaks long before a port shows the fault, and must not hide what it
    // costs.
    if (std::ranges::all_of(breach->wires, is_assertion)) {
      record_failure("assertion", *breach);
      std::erase_if(goals_, is_assertion);
      breach = search(goals_);
    }
    if (breach) record_failure("counterexample", *breach);
    return true;
  }

  bool fails_at_random() {
    return fails([&](const Strings& wires) -> std::optional<Breach> {
      const auto sighting = first_sighting(circuit_, wires, false, random_clocks());
      if (!sighting) return std::nullopt;
      return Breach{sighting->wires, sighting->clock, waveform(circuit_, *sighting)};
    });
  }

  void record_failure(const std::string& name, const Breach& breach) {
    const Json failure = {{"status", "failed"},
                          {"depth", is_clocked() ? Json(breach.clock) : Json()},
                          {"trace", keep(name, breach.waveform)}};
    for (Json& property : properties_) {
      for (const std::string& wire : breach.wires) {
        if (property.at("name") == property_of(wire)) property.update(failure);
      }
    }
  }

  void conclude(const Json& fields) {
    for (Json& property : properties_) property.update(fields);
  }

  void decide_by_induction() {
    try {
      if (holds_by_induction()) return conclude({{"status", "proved"}});
    } catch (const OutOfTime&) {
      timed_out_ = true;
    }
    if (fails_at_random() || timed_out_) return;

    const auto search = [&](const Strings& wires) {
      return ask("bounded", from_reset(wires, bounded_clocks));
    };
    if (!fails(search)) conclude({{"status", "bounded"}, {"depth", bounded_clocks}});
  }

  // For logic with no state. The solver is far faster on each bit of parts_o alone than on all at
  // once. Then it shows that the parts add up to the properties, or what a false part breaks.
  void decide_by_parts() {
    if (fails_at_random()) return;

    const Wire& parts = circuit_.wire("parts_o");
    job_.write("parts.smt2", script_for_bits(circuit_, parts));
    run_tool(prover_.z3, "parts", {"parts.smt2"});
    const auto false_part = first_low_bit(job_.read("parts.out"), parts);
    const std::string known =
        false_part ? fmt::format("(= ((_ extract {0} {0}) [parts_o]) #b0)", *false_part)
                   : fmt::format("(= [parts_o] #b{})", std::string(parts.size(), '1'));
    if (fails([&](const Strings& wires) { return ask("whole", given(known, wires)); })) return;
    if (false_part) throw JobFailure("a bit of parts_o can be low without breaking a property");
    conclude({{"status", "proved"}});
  }

  const Prover& prover_;
  const Proof& proof_;
  Job& job_;
  Tool smtbmc_;

  Circuit circuit_;
  Strings goals_;  // the wires that the properties say are always high
  std::size_t bound_ = 0;
  bool has_rams_ = false;
  bool timed_out_ = false;

  Json properties_ = Json::array();
  Json cover_;
  Json induction_trace_;
  Strings assumptions_;
};

void make_absolute(Json& trace, const fs::path& folder) {
  if (!trace.is_null()) trace = (folder / trace.get<std::string>()).string();
}

}  // namespace

Json Prover::prove(const HdlDesign& rtl, const Proof& proof) const {
  const HdlSnapshot sources(checker_sources(rtl, proof));
  const std::string script = yosys_script(sources.design(), proof);
  const Json inputs = {{"sources", sources.sha256()},
                       {"script", script},
                       {"abstractions", proof.abstractions},
                       {"program", sha256_of_this_program()},
                       {"yosys", yosys.version},
                       {"z3", z3.version}};
  const auto make = [&](Job& job) {
    sources.write_to(job.folder());
    return Attempt(*this, proof, job).run(script);
  };
  const auto had_time_enough = [&](const Json& result) {
    const Json& seconds = result.at("timed_out_after_seconds");
    return seconds.is_null() || seconds >= time_limit.count();
  };
  const CacheEntry entry = cache.obtain("proof", inputs, make, had_time_enough);

  Json result = entry.result;
  for (Json& property : result.at("properties")) make_absolute(property.at("trace"), entry.folder);
  make_absolute(result.at("cover").at("trace"), entry.folder);
  make_absolute(result.at("induction_trace"), entry.folder);
  result["folder"] = entry.folder.string();
  return result;
}

}  // namespace roundfold::formal
