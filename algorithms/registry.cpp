#include "algorithms/registry.hpp"

#include <algorithm>

#include "algorithms/finalists/record.hpp"
#include "algorithms/hpc/record.hpp"
#include "algorithms/serpent/record.hpp"
#include "algorithms/skein/record.hpp"
#include "algorithms/threefish/record.hpp"

namespace roundfold {
namespace {

std::vector<Algorithm> all_records() {
  // In the order in which commands list them.
  const std::vector<std::vector<Algorithm>> folders{
      threefish::records(),  //
      skein::records(),      //
      serpent::records(),    //
      hpc::records(),        //
      finalists::records(),  //
  };
  std::vector<Algorithm> records;
  for (const auto& folder : folders) append(records, folder);
  return records;
}

}  // namespace

const Algorithms& algorithms() {
  static const std::vector<Algorithm> records = all_records();
  static const Algorithms registered = [] {
    Algorithms pointers;
    for (const Algorithm& record : records) pointers.push_back(&record);
    return pointers;
  }();
  return registered;
}

Algorithms core_families() {
  Algorithms firsts;
  for (const Algorithm* algorithm : algorithms()) {
    const bool is_first = firsts.empty() || firsts.back()->family != algorithm->family;
    if (algorithm->hardware != nullptr && is_first) firsts.push_back(algorithm);
  }
  return firsts;
}

Strings catalogue_of_designs() {
  Strings names;
  for (const Algorithm* first : core_families()) append(names, first->hardware->catalogue);
  return names;
}

Strings algorithms_where(const std::function<bool(const Algorithm&)>& wanted) {
  Strings names;
  for (const Algorithm* algorithm : algorithms()) {
    if (wanted(*algorithm)) names.push_back(algorithm->name);
  }
  return names;
}

Strings all_algorithms() {
  return algorithms_where([](const Algorithm& /*algorithm*/) { return true; });
}

Strings algorithms_with_cores() {
  return algorithms_where([](const Algorithm& algorithm) { return algorithm.hardware != nullptr; });
}

const Algorithm* find_algorithm(const std::string& name) {
  const auto found = std::ranges::find(algorithms(), lower(name), &Algorithm::name);
  return found == algorithms().end() ? nullptr : *found;
}

std::string algorithm_in(std::string_view design) {
  return std::string(trim(design.substr(0, design.find(':'))));
}

const Algorithm& algorithm_named(const std::string& name) {
  require_known("algorithm", lower(name), all_algorithms());
  return *find_algorithm(name);
}

Algorithms algorithms_named(const std::string& name) {
  Algorithms found;
  Strings valid = all_algorithms();
  for (const Algorithm* algorithm : algorithms()) {
    if (contains({algorithm->name, algorithm->family}, lower(name))) found.push_back(algorithm);
    if (!contains(valid, algorithm->family)) valid.push_back(algorithm->family);
  }
  require_known("algorithm", lower(name), valid);
  return found;
}

Design make_design(const std::string& algorithm, const Settings& given) {
  return make_design(algorithm_named(algorithm), given);
}

Design parse_kind(const Algorithm& algorithm, std::string_view name) {
  const auto colon = name.find(':');
  if (colon == std::string_view::npos) return make_design(algorithm, {});
  return at_place("design " + excerpt(name),
                  [&] { return make_design(algorithm, parse_settings(name.substr(colon + 1))); });
}

Design parse_design(std::string_view name) {
  Design design = parse_kind(algorithm_named(algorithm_in(name)), name);
  static_cast<void>(design.record->required_hardware());
  return design;
}

}  // namespace roundfold
