#include "app/report/critical_path.hpp"

#include <fmt/format.h>

#include "app/measure/lenient_json.hpp"
#include "app/report/letters.hpp"
#include "app/report/table.hpp"

namespace roundfold {
namespace {

std::string steps_text(const Json& steps) {
  Table table{.title = "", .columns = make_columns({"through"}, {"cells", "ns"})};
  for (const Json& step : steps) {
    const auto signal = text_in(step, "signal");
    if (!signal) continue;
    const auto cells = number_in(step, "cells");
    const auto delay_ns = number_in(step, "delay_ns");
    table.lines.push_back({{*signal, cells ? fmt::format("{:g}", *cells) : "-",
                            delay_ns ? fmt::format("{:.2f}", *delay_ns) : "-"}});
  }
  return table.lines.empty() ? "" : table_text(table);
}

}  // namespace

std::string critical_path_text(const Row& row) {
  const Json& path = row.critical_path;
  std::string text;
  const auto from = text_in(path, "from");
  const auto to = text_in(path, "to");
  if (from || to) {
    text += printable(fmt::format("From {} to {}", from.value_or("?"), to.value_or("?"))) + "\n";
  }
  Strings facts;
  if (const auto ns = number_in(path, "logic_ns")) {
    facts.push_back(fmt::format("{:.2f} ns of logic", *ns));
  }
  if (const auto ns = number_in(path, "routing_ns")) {
    facts.push_back(fmt::format("{:.2f} ns of routing", *ns));
  }
  if (const auto seed = number_in(path, "seed")) facts.push_back(fmt::format("seed {:g}", *seed));
  if (!facts.empty()) text += join(facts, ", ") + "\n";
  text += steps_text(list_in(path, "steps"));
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

}  // namespace roundfold
