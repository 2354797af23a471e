#include "app/measure/sweep/slurm_client.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "support/scratch_folder.hpp"

namespace roundfold {
namespace {

Tool slurm_tool(const std::string& name, const std::string& variable) {
  return find_tool({.name = name,
                    .program = name,
                    .variable = variable,
                    .remedy = "sweep from a host of a Slurm cluster, or use --executor local"});
}

struct Answer {
  bool succeeded;
  std::string text;
  std::string complaint;
};

Answer ask(const Tool& tool, const Strings& arguments, bool interruptible = true) {
  const ScratchFolder scratch;
  // A user's habitual filters would hide our jobs from squeue and scancel.
  Command command{.arguments = {tool.path},
                  .output = scratch.path() / "out",
                  .errors = scratch.path() / "errors",
                  .hidden_variables = {"SQUEUE_", "SCANCEL_", "SBATCH_WAIT"},
                  .time_limit = std::chrono::minutes(interruptible ? 15 : 1),
                  .interruptible = interruptible};
  append(command.arguments, arguments);
  const Completion completion = run_process(command);
  const std::string errors(trim(read_file(command.errors)));
  return {
      completion.succeeded(), std::string(trim(read_file(command.output))),
      errors.empty() ? tool.name + " " + completion.describe() : replace_all(errors, "\n", "\n  ")};
}

std::optional<std::size_t> leading_number(std::string_view text) {
  std::size_t number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  return parsed.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

std::optional<std::size_t> setting_in(std::string_view configuration, std::string_view name) {
  const auto at = configuration.find(name);
  if (at == std::string_view::npos) return std::nullopt;
  return leading_number(trim(configuration.substr(configuration.find('=', at) + 1)));
}

// Some versions print CODE:SIGNAL, and others the status as wait() gives it.
int exit_code_in(std::string_view field) {
  const auto number = static_cast<int>(leading_number(field).value_or(0));
  return field.find(':') == std::string_view::npos ? number >> 8 : number;
}

bool mentions(std::string_view text, const Strings& phrases) {
  return std::ranges::any_of(phrases,
                             [&](const auto& phrase) { return text.find(phrase) != text.npos; });
}

std::string this_user() { return fmt::format("--user={}", getuid()); }

}  // namespace

bool SlurmRefusal::is_of_number() const { return mentions(what(), {"MaxSubmit", "GrpSubmit"}); }

bool SlurmState::has_ended() const {
  static const Strings endings{"",       "BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE",
                               "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  return contains(endings, name);
}

void require_sbatch_option(const std::string& option) {
  if (!option.starts_with("--") || option.size() == 2) {
    throw InputError("expected one long option of sbatch, such as --qos=long, not " +
                     excerpt(option));
  }
  const std::string name = option.substr(0, option.find('='));
  const Strings reserved{"--array",   "--chdir",     "--clusters", "--job-name", "--output",
                         "--requeue", "--test-only", "--wait",     "--wrap"};
  if (contains(reserved, name)) {
    throw InputError(fmt::format("a sweep cannot follow its jobs with {}; leave it out", name));
  }
}

SlurmClient::SlurmClient(std::string job_name, Strings sbatch_options)
    : job_name_(std::move(job_name)),
      sbatch_options_(std::move(sbatch_options)),
      sbatch_(slurm_tool("sbatch", "ROUNDFOLD_SBATCH")),
      squeue_(slurm_tool("squeue", "ROUNDFOLD_SQUEUE")),
      scancel_(slurm_tool("scancel", "ROUNDFOLD_SCANCEL")),
      scontrol_(slurm_tool("scontrol", "ROUNDFOLD_SCONTROL")) {}

std::size_t SlurmClient::most_array_tasks() const {
  const Answer answer = ask(scontrol_, {"show", "config"});
  if (!answer.succeeded) throw ToolError("Slurm does not answer: " + answer.complaint);
  constexpr std::size_t usual_size = 1001;
  const std::size_t size = setting_in(answer.text, "MaxArraySize").value_or(usual_size);
  if (size == 0) throw ToolError("this cluster allows no job arrays: its MaxArraySize is 0");
  return std::min({size, usual_size, setting_in(answer.text, "max_array_tasks").value_or(size)});
}

std::string SlurmClient::submit(const fs::path& script, std::size_t tasks, std::size_t at_once,
                                const Needs& needs) const {
  // The later of two options wins, so the user's come between our defaults and what we rely on.
  Strings arguments{"--export=ALL", "--ntasks=1", fmt::format("--time={}", needs.time.count())};
  const bool user_sets_memory = std::ranges::any_of(
      sbatch_options_, [](const auto& option) { return option.starts_with("--mem-per-"); });
  if (!user_sets_memory) arguments.push_back(fmt::format("--mem={}M", needs.mebibytes));
  append(arguments, sbatch_options_);
  // The script writes its own log, since Slurm would expand any % in the cache's path.
  append(arguments,
         {"--parsable", "--no-requeue", "--chdir=/", "--output=/dev/null",
          "--job-name=" + job_name_, fmt::format("--array=0-{}%{}", tasks - 1, at_once), script});

  const Answer answer = ask(sbatch_, arguments);
  if (!answer.succeeded && mentions(answer.complaint, {"Socket timed out", "Unable to contact"})) {
    throw SlurmSilence("Slurm does not answer: " + answer.complaint);
  }
  if (!answer.succeeded) {
    throw SlurmRefusal(fmt::format("sbatch refused jobs of {} MiB and {} minutes: {}",
                                   needs.mebibytes, needs.time.count(), answer.complaint));
  }
  const auto id = leading_number(split(answer.text, '\n').back());
  if (!id) throw ToolError("sbatch gave no job id, but " + excerpt(answer.text));
  return std::to_string(*id);
}

bool SlurmClient::set_throttle(const std::string& array, std::size_t at_once) const {
  const Answer answer =
      ask(scontrol_, {"update", "JobId=" + array, fmt::format("ArrayTaskThrottle={}", at_once)});
  // It complains of the tasks that have finished, but changes the rest.
  return answer.succeeded || mentions(answer.complaint, {"already finished"});
}

std::map<std::string, SlurmState> SlurmClient::states() const {
  const Answer answer =
      ask(squeue_,
          {"--noheader", "--all", "--array", "--states=all", this_user(), "--name=" + job_name_,
           "--Format=ArrayJobID:|,ArrayTaskID:|,State:|,exit_code:|,NodeList:|,Reason:"});
  if (!answer.succeeded) throw SlurmSilence("Slurm does not answer: " + answer.complaint);
  std::map<std::string, SlurmState> states;
  for (const auto line : split(answer.text, '\n')) {
    Strings fields;
    for (const auto field : split(line, '|')) fields.emplace_back(trim(field));
    if (fields.size() < 6) continue;
    states[fields[0] + "_" + fields[1]] = {fields[2], exit_code_in(fields[3]), fields[4],
                                           fields[5]};
  }
  return states;
}

// By name, which also reaches an array whose sbatch was interrupted before it told its id.
void SlurmClient::cancel_all() const {
  const Strings arguments{this_user(), "--name=" + job_name_};
  const Answer answer = ask(scancel_, arguments, false);
  if (answer.succeeded) return;
  throw ToolError(fmt::format("some jobs may be left; run scancel {}\n  {}", join(arguments, " "),
                              answer.complaint));
}

}  // namespace roundfold
