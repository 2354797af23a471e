#include "app/cli/completion.hpp"

#include "algorithms/files/file_commands.hpp"
#include "app/analysis/studies/study.hpp"
#include "app/measure/engine_names.hpp"
#include "app/measure/plan.hpp"
#include "fpga/boards/boards.hpp"
#include "verif/buses/bus.hpp"
#include "verif/mcu/target.hpp"

namespace roundfold {
namespace {

Strings designs_and_algorithms() {
  Strings names = algorithms_with_cores();
  for (const auto& name : catalogue_of_designs()) {
    if (!contains(names, name)) names.push_back(name);
  }
  return names;
}

Strings devices_for(const std::string& command) {
  if (command == "export" || command == "sim") return routed_device_names();
  Strings names;
  for (const Device& device : devices()) names.push_back(device.name);
  if (command != "pick") return names;
  for (const mcu::Target* target : mcu::targets()) names.push_back(target->device());
  return names;
}

Strings engines_for(const std::string& command) {
  if (command == "export") return mcu_engine_names();
  if (command == "offload") return {"model", "rtl"};
  Strings names;
  // Less what stands for the user's own text, as in rtl[:PARAMS].
  for (const auto& name : command == "bench" ? software_engine_names() : engine_names()) {
    names.push_back(name.substr(0, name.find_first_of("[ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
  }
  return names;
}

Strings algorithms_for(const std::string& command) {
  if (command == "encrypt" || command == "decrypt") return algorithms_where(encrypts_files);
  if (command == "hash") return algorithms_where(hashes_files);
  return contains({"adapt", "kat", "bench", "list", "vectors"}, command) ? all_algorithms()
                                                                         : algorithms_with_cores();
}

// `argument` is a flag, or the name of a plain argument.
Strings values_of(const std::string& command, const std::string& argument) {
  if (argument == "ALGORITHM") return algorithms_for(command);
  if (argument == "DESIGN") return designs_and_algorithms();
  if (argument == "PLAN") return built_in_plans();
  if (argument == "ACTION") return {"show", "prune"};
  if (argument == "SHELL") return shell_names();
  if (argument == "NAME" && command == "study") return studies::names();
  if (argument == "--device" || argument == "--netlist") return devices_for(command);
  if (argument == "--on") return engines_for(command);
  if (argument == "--against") return software_engine_names();
  if (argument == "--bus") return bus_names();
  if (argument == "--board") return board_names();
  if (argument == "--executor") return {"local", "slurm"};
  return {};
}

// `earlier` is the words between the command and the one at the cursor.
Strings candidates_for(const std::string& command, const CommandSyntax& syntax,
                       const Strings& earlier, bool is_flag) {
  std::string waiting_flag;
  bool has_subject = false;
  for (const auto& word : earlier) {
    if (waiting_flag.empty() && !word.starts_with('-')) has_subject = true;
    const bool takes_value = syntax.flags.contains(word) && syntax.flags.at(word);
    waiting_flag = waiting_flag.empty() && takes_value ? word : "";
  }
  if (!waiting_flag.empty()) return values_of(command, waiting_flag);
  if (!is_flag) return has_subject ? Strings{} : values_of(command, syntax.subject);
  Strings flags;
  for (const auto& [flag, takes_value] : syntax.flags) flags.push_back(flag);
  return flags;
}

}  // namespace

Strings shell_names() { return {"bash", "fish", "zsh"}; }

Strings complete(const std::map<std::string, CommandSyntax>& commands, std::string_view line) {
  const auto last_blank = line.rfind(' ');
  if (last_blank == std::string_view::npos) return {};
  const std::string_view typed = line.substr(last_blank + 1);
  Strings words;
  for (const auto word : split(line.substr(0, last_blank), ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }

  Strings candidates;
  if (words.size() <= 1 && typed.starts_with('-')) {
    candidates = {"--help", "--version"};
  } else if (words.size() <= 1) {
    for (const auto& [name, syntax] : commands) candidates.push_back(name);
  } else if (commands.contains(words[1])) {
    candidates = candidates_for(words[1], commands.at(words[1]), {words.begin() + 2, words.end()},
                                typed.starts_with('-'));
  }
  std::erase_if(candidates, [&](const auto& candidate) { return !candidate.starts_with(typed); });
  return candidates;
}

}  // namespace roundfold
