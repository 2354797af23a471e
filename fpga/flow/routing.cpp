#include "fpga/flow/routing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "fpga/flow/critical_path.hpp"

namespace roundfold {
namespace {

using Outcome = Route::Outcome;

// Router 1 may try every arc once, and this many more times for each that it has settled. Runs that
// finish need up to five; those that stall soon need more than ten.
constexpr long most_tries_per_settled_arc = 7;
constexpr long most_router2_passes = 1000;

long number_at(std::string_view text) {
  long number = 0;
  text = trim(text);
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

bool mentions(const std::string& text, const Strings& phrases) {
  return std::ranges::any_of(
      phrases, [&](const auto& phrase) { return lower(text).find(phrase) != std::string::npos; });
}

// nextpnr's figure for a clock leaves out the paths to and from any other, and a clock that has
// only such paths gets no figure. A path ends at "posedge NET", "negedge NET" or "<async>".
void require_one_clock(const Json& report) {
  std::set<std::string> clocks;
  for (const auto& clock : report.at("fmax").items()) clocks.insert(clock.key());
  for (const Json& path : report.value("critical_paths", Json::array())) {
    for (const std::string end : {path.at("from"), path.at("to")}) {
      if (end != "<async>") clocks.insert(end.substr(end.find(' ') + 1));
    }
  }
  if (clocks.size() <= 1) return;
  throw Unmeasurable(fmt::format(
      "the paths between the design's {} clocks cannot be timed: {}; use an enable in place of a "
      "gated or divided clock",
      clocks.size(), join({clocks.begin(), clocks.end()}, ", ")));
}

// A run that is cut short has printed an estimate from placement, so only the report is trusted.
double fmax_in(const Json& report) {
  require_one_clock(report);
  const Json& clocks = report.at("fmax");
  if (clocks.empty()) throw JobFailure("nextpnr timed no clock");
  return clocks.front().at("achieved");
}

Json attempt(const TimedSteps& steps, Job& job, const Tool& nextpnr, const Strings& arguments) {
  const Step step{.name = "route", .arguments = arguments, .should_stop = [&] {
                    return router_has_stalled(job.read("route.out"));
                  }};
  const Completion completion = steps.try_run(job, nextpnr, step);
  if (completion.succeeded()) return {{"fmax_mhz", fmax_in(read_report(job, "report.json"))}};
  if (completion.ending == Completion::Ending::stopped) {
    return {{"placed", true}, {"error", "the router made no headway"}};
  }
  if (completion.ending == Completion::Ending::exited) {
    const std::string errors = job.errors_of(step);
    if (mentions(errors, {"failed to route", "routing design failed", "failed to find a route"})) {
      return {{"placed", true}, {"error", errors}};
    }
    if (mentions(errors, {"unable to place", "legal placement", "failed to expand region",
                          "failed to place", "placing design failed"})) {
      return {{"placed", false}, {"error", errors}};
    }
  }
  throw job.failure(nextpnr, step, completion);
}

// A user who is running the job again may have moved its report away.
Json critical_path_of(const CacheEntry& entry) {
  const fs::path file = entry.folder / "report.json";
  if (!fs::exists(file)) return nullptr;
  return critical_path_in(Json::parse(read_file(file)));
}

Route try_rung(const TimedSteps& steps, const Netlist& netlist, const Device& device, int seed,
               const Strings& rung) {
  const Tool& nextpnr = find_tool(*device.architecture->nextpnr);
  Strings arguments = device.nextpnr_flags;
  append(arguments, rung);
  append(arguments, {"--seed", std::to_string(seed), "--timing-allow-fail"});
  append(arguments, {"--json", "top.json", "--report", "report.json"});

  const Json inputs = {
      {"netlist", netlist.entry.key}, {"nextpnr", nextpnr.version}, {"arguments", arguments}};
  const auto entry = steps.obtain("routed", inputs, [&](Job& job) {
    job.link(netlist.with_harness());
    if (!netlist.constraints.empty()) job.link(netlist.constraints);
    return attempt(steps, job, nextpnr, arguments);
  });

  if (!entry) {
    return {.outcome = Outcome::timeout,
            .seed = seed,
            .note = fmt::format("nextpnr did not finish in {} s", steps.limit().count())};
  }
  const Json& result = entry->result;
  if (result.contains("fmax_mhz")) {
    return {.outcome = Outcome::routed,
            .seed = seed,
            .fmax_mhz = result.at("fmax_mhz"),
            .flags = rung,
            .job = "routed/" + entry->key,
            .critical_path = critical_path_of(*entry)};
  }
  return {.outcome = result.at("placed") ? Outcome::unroutable : Outcome::unplaceable,
          .seed = seed,
          .note = result.at("error")};
}

}  // namespace

// Router 1 announces "Routing 11536 arcs." and then prints a table, with the tries so far in its
// first column and the arcs that remain in its fourth. Router 2 prints "Info:   iter=18 ..." for
// each pass.
bool router_has_stalled(std::string_view log) {
  constexpr std::string_view announcement = "Info: Routing ";
  constexpr std::string_view pass = " iter=";
  long arcs = 0;
  for (const auto line : split(log, '\n')) {
    if (line.starts_with(announcement) && line.ends_with(" arcs.")) {
      arcs = number_at(line.substr(announcement.size()));
    } else if (const auto at = line.find(pass); at != std::string_view::npos) {
      if (number_at(line.substr(at + pass.size())) > most_router2_passes) return true;
    } else if (const auto columns = split(line, '|'); arcs > 0 && columns.size() == 6) {
      const long tries = number_at(columns[0].substr(columns[0].find(':') + 1));
      const long settled = std::max(arcs - number_at(columns[3]), 0L);
      if (tries > arcs + most_tries_per_settled_arc * settled) return true;
    }
  }
  return false;
}

Route route(const TimedSteps& steps, const Netlist& netlist, const Device& device, int seed) {
  Route best;
  for (const Strings& rung : device.architecture->ladder) {
    Route tried = try_rung(steps, netlist, device, seed, rung);
    if (tried.outcome <= best.outcome) best = std::move(tried);
    if (best.outcome == Outcome::routed) break;
  }
  return best;
}

}  // namespace roundfold
