#include "app/measure/executors/job_folder.hpp"

#include <fmt/format.h>

#include <csignal>
#include <set>

#include "algorithms/registry.hpp"
#include "support/digest.hpp"
#include "support/interrupt.hpp"
#include "support/locations.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {
namespace {

fs::path array_file(const fs::path& folder, int array, std::string_view extension) {
  return folder / fmt::format("{}.{}", array, extension);
}

fs::path task_file(const fs::path& folder, int array, std::size_t task,
                   std::string_view extension) {
  return folder / fmt::format("{}-{}.{}", array, task, extension);
}

// Its texts go as files, since they need not be UTF-8.
std::string folder_name(const OwnRtl& own) { return "own-" + HdlSnapshot(own.hdl).sha256(); }

Json own_core_to_json(const OwnRtl& own) {
  Strings texts;
  for (const auto& text : own.hdl.texts) texts.push_back(text.first);
  return {{"sources", sources_to_json(own.core.sources)},
          {"key_lengths", own.core.key_lengths},
          {"folder", folder_name(own)},
          {"files", Strings(own.hdl.files.begin(), own.hdl.files.end())},
          {"texts", texts},
          {"literals", own.hdl.literals}};
}

Design design_in(const Json& job, const fs::path& folder) {
  Design kind = parse_kind(job.at("design").get<std::string>());
  if (!job.contains("own_core")) return kind;
  const Json& own = job.at("own_core");
  const OwnCore core{sources_from_json(own.at("sources")), own.at("key_lengths")};
  const Strings files = own.at("files");
  HdlDesign hdl{{files.begin(), files.end()}, core.sources.top, {}, own.at("literals")};
  for (const std::string name : own.at("texts")) {
    hdl.texts[name] = read_file(folder / own.at("folder").get<std::string>() / name);
  }
  return gathered_own_design(kind, core, hdl);
}

// All that must be the same on a node, or the sweep would not find the job's work in the cache.
Json setup_of(const Cache& cache, const HardwarePoint& point, const HardwareOptions& options) {
  const Json provenance = HardwareRun(cache, point, options).row().provenance;
  Json setup = provenance.at("tools");
  setup["roundfold's hash"] = sha256_of_this_program();
  setup["the flow's hash"] = provenance.at("flow_sha256");
  return setup;
}

void require_setup(const Json& here, const Json& wanted) {
  for (const auto& [name, version] : wanted.items()) {
    if (here.value(name, Json()) == version) continue;
    throw ToolError(fmt::format("{} is {} there, but {} where the sweep began", name,
                                here.value(name, Json()).dump(), version.dump()));
  }
}

// Slurm and the kernel may reach a job's tool first, or alone.
bool is_of_killed_tool(const Failure& failure) {
  const auto tells_of = [&](int signal) {
    const std::string words = Completion{Completion::Ending::signalled, signal}.describe();
    return failure.message.find(words) != std::string::npos;
  };
  return failure.code == ExitCode::tool_failed && (tells_of(SIGKILL) || tells_of(SIGTERM));
}

// Throws Error for what concerns more than this point.
std::optional<Failure> perform(const Json& array, const Json& job, const fs::path& folder) {
  // This comes first, since with locks of its own a node would clear away others' unfinished work.
  if (!CacheWorkspace::is_held(folder)) {
    throw ToolError(
        "it does not see the sweep's lock in the cache; set ROUNDFOLD_CACHE to a "
        "folder whose file locks (flock) hold across nodes");
  }
  const Cache cache(cache_folder());
  const HardwareOptions options{
      .time_limit = std::chrono::seconds(array.at("timeout_seconds")),
      .simulation = {
          .cases = array.at("cases"), .seed = array.at("seed"), .rtl_folder = folder / "rtl"}};
  const HardwarePoint point{std::make_shared<const Design>(design_in(job, folder)),
                            &device_named(job.at("device").get<std::string>()), job.at("seeds")};
  require_setup(setup_of(cache, point, options), job.at("setup"));

  HardwareRun run(cache, point, options);
  return attempt([&] {
    if (run.prepare() && job.contains("seed")) run.route(job.at("seed"));
  });
}

std::string rtl_flag(const fs::path& folder) {
  return folder.empty() ? "" : " --rtl-dir " + shell_quote(fs::absolute(folder).string());
}

}  // namespace

JobFolder::JobFolder(const Cache& cache, const Plan& plan)
    : cache_(cache),
      workspace_(cache, "roundfold"),
      users_rtl_(plan.options.simulation.rtl_folder),
      options_(plan.options),
      program_(fs::read_symlink("/proc/self/exe")) {
  options_.simulation.rtl_folder = path() / "rtl";
  copy_sources(plan);
}

void JobFolder::copy_sources(const Plan& plan) const {
  std::set<fs::path> files;
  for (const HardwarePoint& point : plan.hardware) {
    const Design& design = *point.design;
    if (!design.own) {
      for (const fs::path& file : design.rtl("").files) files.insert(file);
    } else if (const fs::path own = path() / folder_name(*design.own); fs::create_directory(own)) {
      HdlSnapshot(design.own->hdl).write_to(own);
    }
  }
  const fs::path source = users_rtl_.empty() ? data_folder() / "rtl" : users_rtl_;
  for (const fs::path& file : files) {
    const fs::path copy = options_.simulation.rtl_folder / file;
    fs::create_directories(copy.parent_path());
    write_file(copy, read_file(source / file));
  }
}

fs::path JobFolder::write_array(int array, const std::vector<const Task*>& tasks) const {
  Json jobs = Json::array();
  for (const Task* task : tasks) {
    const HardwarePoint& point = *task->point;
    const auto& own = point.design->own;
    Json job = {{"design", own ? own->kind : point.design->name},
                {"device", point.device->argument()},
                {"seeds", point.seeds},
                {"setup", setup_of(cache_, point, options_)}};
    if (own) job["own_core"] = own_core_to_json(*own);
    if (task->seed) job["seed"] = *task->seed;
    jobs.push_back(std::move(job));
  }
  const fs::path file = array_file(path(), array, "json");
  write_file(file, to_text(document({{"array", array},
                                     {"timeout_seconds", options_.time_limit.count()},
                                     {"cases", options_.simulation.cases},
                                     {"seed", options_.simulation.seed},
                                     {"jobs", jobs}})));

  // Settings may name tools by relative paths, so a job starts in our folder if its node has it.
  constexpr const char* text = R"(#!/bin/sh
[ -r {file} ] && [ -w {folder} ] || exit {not_shared}
exec >{folder}/{array}-"$SLURM_ARRAY_TASK_ID".log 2>&1
cd {here} 2>/dev/null
export ROUNDFOLD_CACHE={cache}
exec {program} worker {file} "$SLURM_ARRAY_TASK_ID"
)";
  fs::path script = array_file(path(), array, "sh");
  write_file(script,
             fmt::format(text, fmt::arg("file", shell_quote(file.string())),
                         fmt::arg("folder", shell_quote(path().string())),
                         fmt::arg("not_shared", folder_not_shared), fmt::arg("array", array),
                         fmt::arg("here", shell_quote(fs::current_path().string())),
                         fmt::arg("cache", shell_quote(cache_.root().string())),
                         fmt::arg("program", shell_quote(program_.string()))));
  return script;
}

std::optional<JobResult> JobFolder::result(int array, std::size_t task) const try {
  const fs::path file = task_file(path(), array, task, "json");
  if (!fs::exists(file)) return std::nullopt;
  const Json json = Json::parse(read_file(file));
  if (!json.contains("message")) return JobResult{};
  // A command that replays a failure must outlast our copy of the sources.
  const std::string message =
      replace_all(json.at("message").get<std::string>(), rtl_flag(options_.simulation.rtl_folder),
                  rtl_flag(users_rtl_));
  return JobResult{Failure{json.at("code"), message}, json.at("ends_sweep")};
} catch (const Json::exception&) {
  // The file is damaged. The cache tells whether the work was done, and if not it is tried again.
  return JobResult{};
}

std::optional<std::string> JobFolder::end_of_log(int array, std::size_t task) const {
  const fs::path file = task_file(path(), array, task, "log");
  if (!fs::exists(file)) return std::nullopt;
  constexpr std::size_t most_bytes = 600;
  const std::string log = read_file(file);
  return std::string(trim(log.substr(log.size() - std::min(log.size(), most_bytes))));
}

void run_job(const fs::path& file, std::size_t task) try {
  const Json array = Json::parse(read_file(file));
  const Json& job = array.at("jobs").at(task);
  const fs::path folder = fs::absolute(file).parent_path();
  JobResult result;
  try {
    result.failure = perform(array, job, folder);
  } catch (const Error& error) {
    result = {Failure{error.code(), error.what()}, true};
  }
  throw_if_interrupted();

  Json fields = Json::object();
  if (const auto& failure = result.failure) {
    if (is_of_killed_tool(*failure)) throw ToolError(failure->message);
    fields = {
        {"code", failure->code}, {"message", failure->message}, {"ends_sweep", result.ends_sweep}};
  }
  write_file(task_file(folder, array.at("array"), task, "json"), to_text(document(fields)));
} catch (const Json::exception&) {
  throw InputError(
      fmt::format("{} has no job {}; only a sweep runs this command", file.string(), task));
}

}  // namespace roundfold
