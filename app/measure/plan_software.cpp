#include "app/measure/plan_software.hpp"

#include <fmt/format.h>

#include <map>

#include "app/measure/plan_own.hpp"

namespace roundfold {
namespace {

using PlanValues = std::vector<PlanValue>;

PlanValues values_or(const PlanTable& table, const std::string& key, const PlanValues& fallback) {
  const PlanValues values = table.values(key);
  return values.empty() ? fallback : values;
}

// With one empty value, if the key is absent.
PlanValues values_or_none(const PlanTable& table, const std::string& key) {
  return values_or(table, key, {{table.place(), "", false}});
}

// One of the integers under a key, or the lack of any.
struct Size {
  std::string place;
  std::optional<std::int64_t> value{};
};

std::vector<Size> sizes_in(const PlanTable& table, const std::string& key, std::int64_t most) {
  std::vector<Size> sizes;
  for (const PlanValue& value : table.values(key))
    sizes.push_back({value.place, value.integer(1, most)});
  if (sizes.empty()) sizes.push_back({table.place()});
  return sizes;
}

class SoftwareReader {
 public:
  SoftwareReader(Plan& plan, const fs::path& folder) : plan_(plan), folder_(folder) {}

  void read(const PlanTable& table) {
    const OwnAlgorithm own = own_algorithm_in(table, folder_);
    const PlanValues engines = values_or(table, "engines", {{table.place(), "cpu", false}});
    Rows rows(engines.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i].engine = lower(engines[i].text) == "cpu:all" ? "cpu" : lower(engines[i].text);
    }
    for (const PlanValue& name : table.required_values("algorithm")) {
      const auto load = [&] { return &algorithm_of(name.text, own.model); };
      const Algorithm& named = own.is_given() ? named_only(name, own) : *at_place(name.place, load);
      load_or_fail(plan_, named, rows,
                   [&] { add_engines(table, *at_place(name.place, load), engines); });
    }
  }

 private:
  // A point's length of message counts only on a CPU, and its clock only on an 8-bit processor.
  void add_point(const PlanTable& table, const SoftwarePoint& point) {
    const bool is_mcu = point.engine.target != nullptr;
    const Origin* origin = point.record().origin.get();
    const Strings identity{
        point.record().name,
        origin != nullptr ? origin->label() : "",
        point.engine.name,
        point.mode,
        point.revision,
        std::to_string(point.block_bits),
        is_mcu ? std::to_string(point.clock_mhz.value_or(0)) : std::to_string(point.message_bytes)};
    const auto [known, is_new] = seen_.try_emplace(identity, origin);
    if (is_new) plan_.software.push_back(point);
    if (origin != nullptr && origin->texts != known->second->texts) {
      throw InputError(fmt::format("{}: two different models of {} are both called {}; rename one",
                                   table.place(), point.record().name, origin->label()));
    }
  }

  static void cross_lengths_and_clocks(const PlanTable& table, SoftwarePoint point,
                                       std::vector<SoftwarePoint>& points) {
    for (const Size& message : sizes_in(table, "bytes", most_message_bytes)) {
      point.message_bytes = at_place(message.place, [&] {
        return checked_message_bytes(point.record(), point.block_bits, message.value);
      });
      for (const PlanValue& clock : values_or_none(table, "clock_mhz")) {
        if (!table.values("clock_mhz").empty())
          point.clock_mhz = parse_value(clock, parse_clock_mhz);
        points.push_back(point);
      }
    }
  }

  static std::vector<SoftwarePoint> cross_software(const PlanTable& table,
                                                   const Algorithm& algorithm,
                                                   const PlanValue& engine) {
    std::vector<SoftwarePoint> points;
    SoftwarePoint point{};
    point.algorithm = &algorithm;
    point.engine = parse_value(
        engine, [&](const auto& name) { return parse_software_engine(algorithm, name); });
    for (const PlanValue& mode : values_or_none(table, "mode")) {
      point.mode =
          parse_value(mode, [&](const auto& name) { return algorithm.checked_mode(name); });
      for (const PlanValue& revision : values_or_none(table, "revision")) {
        point.revision = parse_value(
            revision, [&](const auto& name) { return algorithm.checked_revision(name); });
        for (const Size& block : sizes_in(table, "block_bits", 8 * most_message_bytes)) {
          point.block_bits =
              at_place(block.place, [&] { return checked_block_bits(algorithm, block.value); });
          at_place(engine.place, [&] { require_engine_has(point); });
          cross_lengths_and_clocks(table, point, points);
        }
      }
    }
    return points;
  }

  // `cpu:all` lets one plan suit every processor.
  void add_every_tier(const PlanTable& table, const Algorithm& algorithm,
                      const std::string& place) {
    const bool has_tiers = !algorithm.cpu || algorithm.cpu->has_tiers;
    for (const auto& name : has_tiers ? cpu_engine_names() : Strings{"cpu"}) {
      for (const SoftwarePoint& point : cross_software(table, algorithm, {place, name, false})) {
        if (unavailable_because(point.engine)) {
          plan_.software_elsewhere.push_back(point);
        } else {
          add_point(table, point);
        }
      }
    }
  }

  void add_engines(const PlanTable& table, const Algorithm& algorithm, const PlanValues& engines) {
    for (const PlanValue& engine : engines) {
      if (lower(engine.text) == "cpu:all") {
        add_every_tier(table, algorithm, engine.place);
        continue;
      }
      for (const auto& point : cross_software(table, algorithm, engine)) add_point(table, point);
    }
  }

  Plan& plan_;
  const fs::path& folder_;
  std::map<Strings, const Origin*> seen_;
};

}  // namespace

void add_software(Plan& plan, const std::vector<PlanTable>& tables, const fs::path& folder) {
  SoftwareReader reader(plan, folder);
  for (const PlanTable& table : tables) reader.read(table);
}

}  // namespace roundfold
