#include "verif/adapt/map_search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verif/adapt/handshake.hpp"
#include "verif/adapt/port_names.hpp"
#include "verif/adapt/spare_inputs.hpp"
#include "verif/adapt/wirings.hpp"

namespace roundfold {
namespace {

// Budgets are in clocks, so that the outcome is the same on any machine.
struct SearchRound {
  std::size_t window;
  std::uint64_t budget;
};

// The likeliest wirings get a long wait before the unlikely ones get any.
constexpr auto search_rounds = std::to_array<SearchRound>(
    {{400, 150'000}, {5000, 250'000}, {400, 1'500'000}, {5000, 700'000}, {60'000, 700'000}});

class MapSearch {
 public:
  MapSearch(const Design& kind, const OwnCore& core)
      : bench_(kind, gather(core.sources)),
        kind_(kind),
        key_lengths_(core.key_lengths),
        wirings_(likely_wirings(kind, bench_.ports())),
        lookout_(bench_) {
    for (const std::size_t bytes : key_lengths_) kind.record->require_key_length(bytes);
    if (key_lengths_.empty()) return;
    for (PortMap& wiring : wirings_) wiring.key_bytes = {std::ranges::max(key_lengths_)};
  }

  FoundMap run() {
    const bool may_have_done = !status_guesses(done, bench_.ports(), true).empty();
    std::map<std::size_t, std::size_t> tried;  // wirings, by window
    for (const auto& [window, budget] : search_rounds) {
      const std::uint64_t limit = bench_.clocks_spent() + budget;
      for (std::size_t& next = tried[window];
           next < wirings_.size() && bench_.clocks_spent() < limit; ++next) {
        const auto sighting = lookout_.sight(wirings_[next], window);
        if (!sighting) continue;
        const PacedMap found = find_handshake(bench_, *sighting, window);
        if (found.trial.passed() && (found.map.has(done) || !may_have_done)) return finished(found);
        if (!nearest_ || found.trial.answered > nearest_->trial.answered) nearest_ = found;
      }
    }
    // A count of clocks can hide a wrong wiring, or a broken done, so it is the last resort.
    if (nearest_ && nearest_->trial.passed() && port_named_done(bench_.ports()).empty()) {
      return finished(*nearest_);
    }
    FoundMap guess = best_guess();
    guess.map = for_file(guess.map);
    return guess;
  }

 private:
  using enum PortRole;

  [[nodiscard]] PortMap for_file(PortMap map) const {
    map.pacing = {};
    if (key_lengths_.empty() && map.key_codes.empty()) map.key_bytes.clear();
    return map;
  }

  FoundMap finished(PacedMap found) {
    found = with_decryption(bench_, found);
    if (found.map.has(key)) {
      const std::vector<std::size_t> usual{32, 24, 16};
      found = with_key_lengths(bench_, found, key_lengths_.empty() ? usual : key_lengths_);
    }
    const PortMap& map = found.map;
    FoundMap result{for_file(map), true, {}};
    remark_on(found, result);
    for (const std::size_t bytes : key_lengths_) {
      if (std::ranges::count(map.key_bytes, bytes) > 0) continue;
      result.works = false;
      result.unsettled.push_back("no input selects a key of " + counted(bytes, "byte"));
    }
    if (kind_.traits().decrypts && !map.has(decrypt)) {
      result.works = false;
      result.unsettled.emplace_back("no input makes the core decrypt, which direction=both needs");
    }
    return result;
  }

  void remark_on(const PacedMap& found, FoundMap& result) {
    const PortMap& map = found.map;
    const Strings idle = idle_ties(bench_, found);
    for (const auto& [port, value] : map.ties) {
      const std::string tie = fmt::format("{} is tied to {}", port, value);
      if (contains(idle, port)) {
        result.unsettled.push_back(tie + ", but made no difference to any trial");
      } else {
        result.notes.push_back(tie + ", so logic that only its other values need is not measured");
      }
    }
    if (!map.has(done) && map.has(clock)) {
      result.notes.push_back("no output marks each result, so it is read after " +
                             counted(map.latency.value_or(0), "clock"));
    }
    if (map.has(init) && map.has(reset) && map.find(init)->port == map.find(reset)->port) {
      result.notes.push_back("the core is only right if " + map.find(reset)->port +
                             " resets it before each message");
    }
    for (const auto& [name, port] : bench_.ports()) {
      if (!map.uses(name)) result.notes.push_back("the output " + name + " is not checked");
    }
  }

  // By the names alone.
  [[nodiscard]] PortMap with_likely_outputs(PortMap map) const {
    const Strings outputs = result_guesses(bench_.ports());
    if (!outputs.empty()) map.wires.push_back({output, outputs.front()});
    const auto dones = status_guesses(done, bench_.ports());
    if (!dones.empty()) map.wires.push_back(dones.front());
    for (const PortRole role : data_roles) map.layouts[role].order = "big";
    return map;
  }

  [[nodiscard]] FoundMap best_guess() const {
    if (nearest_ && nearest_->trial.passed()) {
      return {nearest_->map,
              false,
              {fmt::format("each answer is there after {}, but {} does not mark it",
                           counted(nearest_->map.latency.value_or(0), "clock"),
                           port_named_done(bench_.ports()))}};
    }
    if (nearest_) {
      return {
          nearest_->map,
          false,
          {"one lone answer is right, but no handshake gives several in a row; with the best, " +
           nearest_->trial.fault}};
    }
    const RtlPorts& ports = bench_.ports();
    const auto problems_of = [&](const PortMap& wiring) {
      return input_misfits(with_defaults(wiring, kind_, ports), kind_, ports);
    };
    const auto fitting = std::ranges::find_if(
        wirings_, [&](const PortMap& any) { return problems_of(any).empty(); });
    const PortMap& wiring = fitting != wirings_.end() ? *fitting : wirings_.front();
    const PortMap map = with_likely_outputs(with_defaults(wiring, kind_, ports));
    Strings reasons = problems_of(wiring);
    if (!map.has(output)) reasons.emplace_back("no output is a whole number of bytes wide");
    if (!lookout_.near_miss().empty()) {
      reasons.push_back(lookout_.near_miss());
    } else if (reasons.empty()) {
      reasons.push_back(fmt::format(
          "no trial brought the answer of {} to any output, so the file goes by names alone; the "
          "core may be wrong, compute something else, or sit behind a bus",
          kind_.name));
    }
    return {map, false, reasons};
  }

  TrialBench bench_;
  const Design& kind_;
  std::vector<std::size_t> key_lengths_;
  std::vector<PortMap> wirings_;
  Lookout lookout_;
  std::optional<PacedMap> nearest_;
};

}  // namespace

FoundMap search_for_map(const Design& kind, const OwnCore& core) {
  return MapSearch(kind, core).run();
}

}  // namespace roundfold
