#include "app/measure/precedence.hpp"

#include <algorithm>
#include <map>

#include "app/measure/lenient_json.hpp"
#include "app/measure/own_algorithm.hpp"
#include "app/measure/staleness.hpp"

namespace roundfold {
namespace {

bool is_conclusive(const Row& row) {
  return row.status != status::failed && row.status != status::timeout;
}

// In the order of their weight.
auto findings_of(const Row& row) {
  const Json& routes = list_in(row.provenance, "routes");
  const auto routed_seeds = std::count_if(routes.begin(), routes.end(), [](const Json& route) {
    return member(route, "status") == status::routed;
  });
  const bool has_speed = row.status == status::routed || row.status == status::measured;
  const bool has_verdict = row.status == status::does_not_fit || row.status == status::unroutable;
  return std::tuple(has_speed, routed_seeds, has_verdict, row.logic_cells.has_value(),
                    row.luts || row.gate_equivalents, list_in(row.provenance, "seeds").size());
}

bool have_same_inputs(const Row& a, const Row& b) {
  const auto agree_on = [&](const char* field) {
    return member(a.provenance, field) == member(b.provenance, field);
  };
  return agree_on("sources_sha256") && agree_on("flow_sha256") &&
         origin_sha256(a) == origin_sha256(b);
}

bool is_worth_keeping_beside(const Row& stored, const Row& fresh) {
  return stored.status != status::failed && row_to_json(stored) != row_to_json(fresh);
}

bool improves_on(const Row& fresh, const Row& stored) {
  if (falls_short(fresh, stored)) return false;
  return falls_short(stored, fresh) || (is_stale(stored) && !is_stale(fresh));
}

// A model that could not be loaded had no sizes or modes to tell its rows apart by.
bool is_superseded_failure(const Row& stored, const Rows& fresh) {
  const auto has_same_subject = [&](const Row& row) { return row.subject() == stored.subject(); };
  return !stored.model().empty() && !stored.mode && std::ranges::any_of(fresh, has_same_subject);
}

std::map<Strings, std::size_t> places_in(const Rows& rows) {
  std::map<Strings, std::size_t> places;
  for (std::size_t i = 0; i < rows.size(); ++i) places[rows[i].identity()] = i;
  return places;
}

}  // namespace

bool falls_short(const Row& row, const Row& other) {
  if (other.status == status::failed) return false;
  if (row.status == status::failed) return true;
  if (is_conclusive(row) && !have_same_inputs(row, other)) return false;
  return findings_of(row) < findings_of(other);
}

Merger merge_into(const Rows& stored, const Rows& fresh) {
  const auto places = places_in(fresh);
  Rows winners = fresh;
  Merger merger;
  for (const Row& row : stored) {
    const auto place = places.find(row.identity());
    if (place == places.end()) {
      if (!is_superseded_failure(row, fresh)) merger.rows.push_back(row);
    } else if (Row& winner = winners[place->second]; falls_short(winner, row)) {
      winner = row;
      merger.upheld.push_back(row);
    } else if (is_worth_keeping_beside(row, winner)) {
      merger.replaced.push_back(row);
    }
  }
  merger.rows.insert(merger.rows.end(), winners.begin(), winners.end());
  return merger;
}

Rows rows_lost_by(const Rows& stored, const Rows& fresh) {
  const auto places = places_in(fresh);
  Rows lost = stored;
  std::erase_if(lost, [&](const Row& row) {
    const auto place = places.find(row.identity());
    if (place == places.end()) return row.status == status::failed;
    const Row& successor = fresh[place->second];
    return !is_worth_keeping_beside(row, successor) || improves_on(successor, row);
  });
  return lost;
}

}  // namespace roundfold
