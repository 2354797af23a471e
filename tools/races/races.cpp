#include "tools/races/races.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace roundfold::peers {
namespace {

std::optional<double> time_of(const NsPerByte& times, const Race& race, std::string_view runner) {
  const auto found = times.find(fmt::format("{}/{}", race.name, runner));
  return found == times.end() ? std::nullopt : std::optional(found->second);
}

std::string time_text(const Race& race, std::optional<double> ns) {
  if (!ns) return "";
  return race.is_timed_by_the_call ? fmt::format("{:.0f} a key", *ns) : fmt::format("{:.2f}", *ns);
}

void print_ratios(const Races& races, const NsPerByte& times) {
  fmt::print("\n| Work | Peer |");
  for (const Tier tier : all_tiers) fmt::print(" `{}` |", tier_name(tier));
  fmt::print("\n|---|---|--:|--:|--:|\n");
  for (const Race& race : races) {
    const auto rival = time_of(times, race, race.rival->name);
    const auto was_run = [&](Tier tier) { return time_of(times, race, tier_name(tier)); };
    if (!rival || std::ranges::none_of(all_tiers, [&](Tier tier) { return !!was_run(tier); })) {
      continue;
    }
    fmt::print("| {} | {} |", race.title, race.rival->name);
    for (const Tier tier : all_tiers) {
      fmt::print(" {} |", was_run(tier) ? fmt::format("{:.2f}", *rival / *was_run(tier)) : "-");
    }
    fmt::print("\n");
  }
}

void print_times(const Races& races, const NsPerByte& times) {
  std::vector<std::string_view> runners{tier_name(best_tier())};
  fmt::print("\n| ns a byte | `{}` |", runners.front());
  for (const Peer* peer : all_peers) {
    runners.emplace_back(peer->name);
    fmt::print(" {} {} |", peer->name, peer->version());
  }
  fmt::print("\n|---|--:|--:|--:|--:|--:|\n");
  for (const Race& race : races) {
    std::vector<std::string> cells;
    cells.reserve(runners.size());
    for (const auto runner : runners)
      cells.push_back(time_text(race, time_of(times, race, runner)));
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    fmt::print("| {} | {} |\n", race.title, fmt::join(cells, " | "));
  }
}

}  // namespace

void print_race_tables(const Races& races, const NsPerByte& times) {
  fmt::print("\nSpeed as a multiple of the peer's, by median wall time, at {} bytes\n",
             message_bytes);
  print_ratios(races, times);
  print_times(races, times);
}

}  // namespace roundfold::peers
