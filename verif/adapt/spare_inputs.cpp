#include "verif/adapt/spare_inputs.hpp"

namespace roundfold {
namespace {

// Decryption and longer keys may take longer, but not more than the whole of an earlier trial.
std::optional<PacedMap> if_it_works(TrialBench& bench, const PortMap& map,
                                    const PacedMap& working) {
  if (!misfits(map, bench.kind(), bench.ports()).empty()) return std::nullopt;
  const TrialResult trial = bench.run(map, trial_script(bench.kind(), map), working.trial.clocks);
  return trial.passed() ? std::optional(PacedMap{map, trial}) : std::nullopt;
}

PacedMap with_key_select(TrialBench& bench, const PacedMap& working, const std::string& port,
                         Alignment alignment, const std::vector<std::size_t>& lengths) {
  PacedMap best = working;
  best.map.key_codes = {working.map.ties.at(port)};
  best.map.ties.erase(port);
  best.map.wires.push_back({PortRole::key_select, port});
  best.map.layouts[PortRole::key].alignment = alignment;
  for (const std::size_t bytes : lengths) {
    if (bytes == working.map.key_bytes.front()) continue;
    for (const std::size_t code : {0UL, 1UL, 2UL, 3UL, bytes, 8 * bytes}) {
      PortMap map = best.map;
      map.key_bytes.push_back(bytes);
      map.key_codes.push_back(code);
      const auto better = if_it_works(bench, map, working);
      if (!better) continue;
      best = *better;
      break;
    }
  }
  return best;
}

}  // namespace

PacedMap with_decryption(TrialBench& bench, const PacedMap& working) {
  if (!reference_decrypts(bench.kind())) return working;
  for (const auto& [port, value] : working.map.ties) {
    PortMap map = working.map;
    map.ties.erase(port);
    map.wires.push_back({PortRole::decrypt, port, value == 1});
    if (const auto better = if_it_works(bench, map, working)) return *better;
  }
  return working;
}

PacedMap with_key_lengths(TrialBench& bench, const PacedMap& working,
                          const std::vector<std::size_t>& lengths) {
  PacedMap best = working;
  for (const auto& tie : working.map.ties) {
    for (const Alignment alignment : {Alignment::natural, Alignment::low, Alignment::high}) {
      const PacedMap found = with_key_select(bench, working, tie.first, alignment, lengths);
      if (found.map.key_bytes.size() > best.map.key_bytes.size()) best = found;
    }
  }
  return best;
}

Strings idle_ties(TrialBench& bench, const PacedMap& working) {
  Strings ports;
  for (const auto& [port, value] : working.map.ties) {
    PortMap map = working.map;
    map.ties[port] = value ^ 1;
    if (if_it_works(bench, map, working)) ports.push_back(port);
  }
  return ports;
}

}  // namespace roundfold
