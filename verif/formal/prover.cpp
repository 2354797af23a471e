#include "verif/formal/prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/digest.hpp"
#include "verif/formal/elaborate.hpp"
#include "verif/formal/query.hpp"

namespace roundfold::formal {
namespace {

constexpr std::size_t bounded_clocks = 12;

// Random runs last this long, and then several times the latency that the checker expects.
constexpr std::size_t setup_clocks = 16384;
constexpr std::size_t latencies_to_run = 4;

struct OutOfTime {};

// One run of one proof, in a job's folder.
class Attempt {
 public:
  Attempt(const Prover& prover, const Proof& proof, Job& job)
      : prover_(prover), proof_(proof), job_(job) {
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
      goals_.push_back(circuit_.bit(property.name + "_o"));
      if (property.claim.find("{bound}") != std::string::npos)
        bound_ = circuit_.constant("bound_o");
      properties_[i]["claim"] = replace_all(property.claim, "{bound}", std::to_string(bound_));
    }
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

  std::string solve(const std::string& name, const std::string& script) {
    job_.write(name + ".smt2", script);
    run_tool(prover_.z3, name, {name + ".smt2"});
    return job_.read(name + ".out");
  }

  // A run that answers one of the queries, or nothing if there is none.
  std::optional<Stimulus> ask(const std::string& name, const std::vector<Query>& queries) {
    const std::string answers = solve(name, script_to_decide(circuit_, queries));
    const auto found = read_decisions(answers, queries.size());
    if (!found) return std::nullopt;
    return read_run(solve(name + "-run", script_to_find_run(circuit_, queries[*found])));
  }

  // Is a goal false within so many clocks of a reset?
  [[nodiscard]] Query from_reset(const std::vector<Literal>& goals, std::size_t clocks) const {
    Query query;
    query.all_true.push_back({circuit_.bit("rst_ni") ^ 1, 0});
    for (std::size_t clock = 1; clock <= clocks; ++clock) {
      for (const Literal goal : goals) query.one_false.push_back({goal, clock});
    }
    return query;
  }

  // The properties lean on the invariant and on each other, so they stand or fall together.
  bool holds_by_induction() {
    std::vector<Literal> goals = goals_;
    goals.push_back(circuit_.bit("invariant_o"));
    Query step;
    for (const Literal goal : goals) {
      step.all_true.push_back({goal, 0});
      step.one_false.push_back({goal, 1});
    }
    auto breach = ask("base", {from_reset(goals, 1)});
    if (!breach) breach = ask("step", {step});
    if (breach) induction_trace_ = keep("induction", {*breach, 0, 1});
    return !breach;
  }

  std::string keep(const std::string& name, const Trace& trace) {
    job_.write(name + ".vcd", waveform(circuit_, trace));
    return name + ".vcd";
  }

  [[nodiscard]] std::size_t random_clocks() const {
    return is_clocked() ? setup_clocks + latencies_to_run * bound_ : 1;
  }

  void look_for_cover() {
    const auto sighting = first_sighting(circuit_, random_stimulus(circuit_),
                                         {circuit_.bit("cover_o")}, random_clocks());
    if (!sighting) return;
    cover_.update({{"reached", true},
                   {"depth", is_clocked() ? Json(sighting->trace.last_clock) : Json()},
                   {"trace", keep("cover", sighting->trace)}});
  }

  // Only a run that breaks a property itself counts; the invariant is no promise.
  bool fails_under(const Stimulus& stimulus, std::size_t clocks) {
    std::vector<Literal> breaches;
    breaches.reserve(goals_.size());
    for (const Literal goal : goals_) breaches.push_back(goal ^ 1);
    auto sighting = first_sighting(circuit_, stimulus, breaches, clocks);
    if (!sighting) return false;

    induction_trace_ = nullptr;
    conclude({{"status", "undecided"}});
    // An assertion often breaks long before a port shows the fault, and must not hide what it
    // costs.
    if (sighting->targets.size() == 1 && breaks_assertions(sighting->targets.front())) {
      record_failure("assertion", *sighting);
      std::erase(breaches, sighting->targets.front());
      sighting = first_sighting(circuit_, stimulus, breaches, clocks);
    }
    if (sighting) record_failure("counterexample", *sighting);
    return true;
  }

  [[nodiscard]] bool breaks_assertions(Literal breach) const {
    return circuit_.wires.contains("assertions_o") && breach == (circuit_.bit("assertions_o") ^ 1);
  }

  void record_failure(const std::string& name, const Sighting& sighting) {
    const Json failure = {{"status", "failed"},
                          {"depth", is_clocked() ? Json(sighting.trace.last_clock) : Json()},
                          {"trace", keep(name, sighting.trace)}};
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (std::ranges::count(sighting.targets, goals_[i] ^ 1) > 0) properties_[i].update(failure);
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
    if (fails_under(random_stimulus(circuit_), random_clocks())) return;
    if (timed_out_) return;

    if (const auto run = ask("bounded", {from_reset(goals_, bounded_clocks)})) {
      return replay(*run, bounded_clocks);
    }
    conclude({{"status", "bounded"}, {"depth", bounded_clocks}});
  }

  // For logic with no state. The solver is far faster on each bit of parts_o alone than on all at
  // once, and the last query shows that the parts add up to the properties.
  void decide_by_parts() {
    if (fails_under(random_stimulus(circuit_), random_clocks())) return;

    std::vector<Query> queries;
    Query whole;
    for (const auto& [place, part] : circuit_.wire("parts_o")) {
      queries.push_back({.all_true = {}, .one_false = {{part, 1}}});
      whole.all_true.push_back({part, 1});
    }
    for (const Literal goal : goals_) whole.one_false.push_back({goal, 1});
    queries.push_back(whole);
    if (const auto run = ask("parts", queries)) return replay(*run, 1);
    conclude({{"status", "proved"}});
  }

  void replay(const Stimulus& run, std::size_t clocks) {
    if (!fails_under(run, clocks)) throw JobFailure("z3's counterexample does not replay");
  }

  const Prover& prover_;
  const Proof& proof_;
  Job& job_;

  Circuit circuit_;
  std::vector<Literal> goals_;  // in the order of the properties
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
