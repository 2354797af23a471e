// roundfold list
#include <fmt/format.h>

#include "app/cli/subcommand.hpp"
#include "app/measure/engine_names.hpp"
#include "app/measure/hardware_point.hpp"
#include "app/measure/plan.hpp"

namespace roundfold {
namespace {

struct ListFlags {
  std::string algorithm;
  bool json = false;
};

// A parameter's values under each value of each parameter before it, where those matter.
Strings describe_parameter(const Hardware& hardware, const std::string& algorithm,
                           std::size_t index) {
  const Strings names = hardware.parameter_names;
  const Design plain = make_design(algorithm, {});
  const auto describe = [&](const Design& design) {
    const Parameter parameter = hardware.parameter(names[index], design);
    return fmt::format("{} (default {}){}", describe_values(parameter.legal),
                       parameter.default_value,
                       parameter.condition.empty() ? "" : " with " + parameter.condition);
  };
  Strings lines{describe(plain)};
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    for (const auto& value : hardware.parameter(names[earlier], plain).legal) {
      const std::string line = describe(make_design(algorithm, {{names[earlier], value}}));
      if (!contains(lines, line)) lines.push_back(line);
    }
  }
  return lines;
}

void print_algorithm(const std::string& algorithm, const std::vector<Design>& designs) {
  const Hardware& hardware = algorithm_named(algorithm).required_hardware();
  fmt::print("{}\n  Catalogue\n", algorithm);
  for (const Design& design : designs) {
    if (design.algorithm == algorithm) fmt::print("    {}\n", design.name);
  }
  fmt::print("  Parameters\n");
  const Strings names = hardware.parameter_names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    fmt::print("    {:<11}{}\n", names[i],
               hardware.parameter(names[i], make_design(algorithm, {})).meaning);
    for (const auto& line : describe_parameter(hardware, algorithm, i))
      fmt::print("{:15}{}\n", "", line);
  }
  fmt::print("\n");
}

ExitCode list_command(const ListFlags& flags) {
  Strings algorithms;
  Strings other_hashes;
  for (const Algorithm* algorithm :
       flags.algorithm.empty() ? roundfold::algorithms() : algorithms_named(flags.algorithm)) {
    (algorithm->hardware != nullptr ? algorithms : other_hashes).push_back(algorithm->name);
  }
  std::vector<Design> designs;
  for (const auto& name : catalogue_of_designs()) {
    Design design = parse_design(name);
    if (contains(algorithms, design.algorithm)) designs.push_back(std::move(design));
  }

  if (flags.json) {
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
    fmt::print("Other hashes, which have no cores\n  {}\n\n", join(other_hashes, "\n  "));
  }
  fmt::print("Engines  {}\nPlans    {}\nDevices\n", join(engine_names(), ", "),
             join(built_in_plans(), ", "));
  for (const Device& device : devices()) fmt::print("  {:<14}{}\n", device.name, device.part);
  fmt::print("  {:<14}{}\n", device_names().back(), "any library of standard cells");
  return ExitCode::done;
}

}  // namespace

void declare_list(CommandLine& commands) {
  auto [command, flags] =
      commands.add("list", "Show designs, parameters, engines and devices", list_command);
  command.text("ALGORITHM", flags.algorithm, "", "Only this algorithm or family");
}

}  // namespace roundfold
