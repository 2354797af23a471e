// roundfold list
#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "app/measure/hardware_point.hpp"
#include "app/measure/plan.hpp"
#include "models/reference/finalists/hash.hpp"

namespace roundfold {
namespace {

// A parameter's values under each value of each parameter before it, where those matter.
Strings describe_parameter(const Family& family, const std::string& algorithm, std::size_t index) {
  const Strings names = family.parameter_names();
  const Design plain = make_design(algorithm, {});
  const auto describe = [&](const Design& design) {
    const Parameter parameter = family.parameter(names[index], design);
    return fmt::format("{} (default {}){}", describe_values(parameter.legal),
                       parameter.default_value,
                       parameter.condition.empty() ? "" : " with " + parameter.condition);
  };
  Strings lines{describe(plain)};
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    for (const auto& value : family.parameter(names[earlier], plain).legal) {
      const std::string line = describe(make_design(algorithm, {{names[earlier], value}}));
      if (!contains(lines, line)) lines.push_back(line);
    }
  }
  return lines;
}

void print_algorithm(const std::string& algorithm, const std::vector<Design>& designs) {
  const Family& family = family_of(algorithm);
  fmt::print("{}\n  Catalogue\n", algorithm);
  for (const Design& design : designs) {
    if (design.algorithm == algorithm) fmt::print("    {}\n", design.name);
  }
  fmt::print("  Parameters\n");
  const Strings names = family.parameter_names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    fmt::print("    {:<11}{}\n", names[i],
               family.parameter(names[i], make_design(algorithm, {})).meaning);
    for (const auto& line : describe_parameter(family, algorithm, i))
      fmt::print("{:15}{}\n", "", line);
  }
  fmt::print("\n");
}

}  // namespace

ExitCode list_command(const Arguments& arguments) {
  Strings algorithms = all_algorithms();
  Strings other_hashes = finalists::names();
  if (!arguments.subject.empty()) {
    const std::string name = parse_algorithm_or_family(arguments.subject);
    std::erase_if(other_hashes, [&](const auto& other) { return other != name; });
    algorithms = other_hashes.empty() ? algorithms_named(name) : Strings{};
  }
  std::vector<Design> designs;
  for (const Family* family : families()) {
    for (const auto& name : family->catalogue()) {
      Design design = parse_design(name);
      if (contains(algorithms, design.algorithm)) designs.push_back(std::move(design));
    }
  }

  if (arguments.json) {
    Json list = Json::array();
    for (const Design& design : designs) {
      list.push_back({{"design", design.name},
                      {"algorithm", design.algorithm},
                      {"params", params_of(design)}});
    }
    const Json fields = {
        {"designs", list},           {"algorithms", algorithms},  {"other_hashes", other_hashes},
        {"engines", engine_names()}, {"devices", device_names()}, {"plans", built_in_plans()}};
    fmt::print("{}", to_text(document(fields)));
    return ExitCode::done;
  }

  for (const auto& algorithm : algorithms) print_algorithm(algorithm, designs);
  if (!other_hashes.empty()) {
    fmt::print("Other hashes, for hash, kat and bench alone\n  {}\n\n", join(other_hashes, "\n  "));
  }
  fmt::print("Engines  {}\nPlans    {}\nDevices\n", join(engine_names(), ", "),
             join(built_in_plans(), ", "));
  for (const Device& device : devices()) fmt::print("  {:<14}{}\n", device.name, device.part);
  fmt::print("  {:<14}{}\n", device_names().back(), "any library of standard cells");
  return ExitCode::done;
}

}  // namespace roundfold
