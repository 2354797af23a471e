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

constexpr const char* all_assertions = "assertions_o";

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
      goals_.push_back(output_for(property.name));
      if (property.claim.find("{bound}") != std::string::npos)
        bound_ = circuit_.constant("bound_o");
      properties_[i]["claim"] = replace_all(property.claim, "{bound}", std::to_string(bound_));
    }
  }

  // Throws JobFailure if the checker lacks it.
  [[nodiscard]] std::string output_for(const std::string& property) const {
    std::ignore = circuit_.bit(property + "_o");
    return property + "_o";
  }

  // Only the gates have a wire for all the assertions, so the solver is told of each.
  [[nodiscard]] Strings spelt_out(Strings wires) const {
    if (std::erase(wires, all_assertions) == 0) return wires;
    for (const auto& [name, bits] : circuit_.wires) {
      if (is_assertion(name)) wires.push_back(name);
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
    auto answer = read_answer(job_.read(name + ".out"));
    if (!answer) throw job_.failure(smtbmc_, step, completion);
    if (answer->low_wires.empty()) return std::nullopt;
    std::ranges::replace_if(answer->low_wires, is_assertion, std::string(all_assertions));
    return Breach{answer->low_wires, answer->clock, job_.read(name + ".vcd")};
  }

  // The properties lean on the invariant and on each other, so they stand or fall together.
  bool holds_by_induction() {
    Strings goals = spelt_out(goals_);
    goals.push_back(output_for("invariant"));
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
    if (std::ranges::count(breach->wires, all_assertions) == std::ssize(breach->wires)) {
      record_failure("assertion", *breach);
      Strings others = goals_;
      std::erase(others, all_assertions);
      breach = search(others);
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
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (contains(breach.wires, goals_[i])) properties_[i].update(failure);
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
      return ask("bounded", from_reset(spelt_out(wires), bounded_clocks));
    };
    if (!fails(search)) conclude({{"status", "bounded"}, {"depth", bounded_clocks}});
  }

  // Low only if every part is true and a property is not.
  Literal parts_add_up(const Wire& parts) {
    std::vector<Literal> goals;
    goals.reserve(goals_.size());
    for (const std::string& goal : goals_) goals.push_back(circuit_.bit(goal));
    std::vector<Literal> gap{circuit_.conjunction(goals) ^ 1};
    for (const auto& [place, part] : parts) gap.push_back(part);
    return circuit_.conjunction(gap) ^ 1;
  }

  // For logic with no state. The solver is far faster on each bit of parts_o alone than on all at
  // once. If one is false, yosys-smtbmc shows what that breaks.
  void decide_by_parts() {
    if (fails_at_random()) return;

    Wire bits = circuit_.wire("parts_o");
    const std::size_t parts = bits.size();
    bits.emplace(parts, parts_add_up(bits));
    job_.write("parts.smt2", script_for_bits(circuit_, bits));
    run_tool(prover_.z3, "parts", {"parts.smt2"});
    const auto low = first_low_bit(job_.read("parts.out"), bits);
    if (!low) return conclude({{"status", "proved"}});

    const std::string hint =
        *low < parts ? fmt::format("(= ((_ extract {0} {0}) [parts_o]) #b0)", *low) : "true";
    const auto search = [&](const Strings& wires) {
      return ask("false-part", given(hint, spelt_out(wires)));
    };
    if (!fails(search)) throw JobFailure("a bit of parts_o can be low without breaking a property");
  }

  const Prover& prover_;
  const Proof& proof_;
  Job& job_;
  Tool smtbmc_;

  Circuit circuit_;
  Strings goals_;  // the properties' outputs, in their order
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
