#include "app/measure/plan_own.hpp"

#include <algorithm>

#include "verif/own/own_core.hpp"

namespace roundfold {

std::optional<OwnCore> own_core_in(const PlanTable& table, const fs::path& folder) {
  const Strings keys{"rtl", "top", "include", "define", "param", "key_bytes", "ports"};
  if (std::ranges::all_of(keys, [&](const auto& key) { return table.values(key).empty(); }))
    return std::nullopt;
  OwnCore core;
  HdlSources& sources = core.sources;
  sources.working_folder = folder;
  for (const PlanValue& file : table.required_values("rtl"))
    sources.files.push_back(folder / file.text);
  sources.top = table.single_value("top").value_or(table.required_values("top").front()).text;
  for (const PlanValue& path : table.values("include"))
    sources.include_folders.push_back(folder / path.text);
  for (const PlanValue& define : table.values("define")) sources.defines.push_back(define.text);
  for (const PlanValue& parameter : table.values("param"))
    sources.parameters.push_back(parameter.text);
  for (const PlanValue& length : table.values("key_bytes"))
    core.key_lengths.push_back(parse_value(length, parse_key_length));
  if (const auto ports = table.single_value("ports")) core.ports_file = folder / ports->text;
  return core;
}

OwnAlgorithm own_algorithm_in(const PlanTable& table, const fs::path& folder) {
  OwnAlgorithm own;
  for (const PlanValue& file : table.values("model")) own.model.push_back(folder / file.text);
  for (const PlanValue& file : table.values("vectors")) own.vectors.push_back(folder / file.text);
  return own;
}

const Algorithm& named_only(const PlanValue& name, const OwnAlgorithm& own) {
  return *parse_value(name, [&](const std::string& text) {
    return &record_of_name(checked_own_name(text), own.origin(text));
  });
}

void load_or_fail(Plan& plan, const Algorithm& named, Rows rows,
                  const std::function<void()>& load) {
  try {
    load();
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    if (!named.origin) throw;
    for (Row& row : rows) {
      row.algorithm = named.name;
      describe_origin(named, row);
      row.note = error.what();
      plan.failed.push_back({row, error.code()});
    }
  }
}

}  // namespace roundfold
