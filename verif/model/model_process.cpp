#include "verif/model/model_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "support/digest.hpp"
#include "support/locations.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

constexpr const char* model_program = "model";

// A model that is slower than this has hung.
constexpr std::uint64_t seconds_for_any_call = 5;
constexpr std::uint64_t least_bytes_a_second = 16384;

// The process stops itself when it has had its share of the processor. This is for one that sleeps.
constexpr int patience = 4;

rf_task task_of(const std::string& mode) {
  if (mode == "single") return rf_hash;
  if (mode == "cbc") return rf_cbc;
  return mode == "ctr" ? rf_ctr : rf_ecb;
}

template <typename Plain>
std::span<std::uint8_t> bytes_of(Plain& value) {
  return {reinterpret_cast<std::uint8_t*>(&value), sizeof value};
}

// The compiler is that for C++, which would take a C file as C++ unless told.
Strings as_its_language(const std::string& unit) {
  return {"-x", unit.ends_with(".c") ? "c" : "none", unit};
}

}  // namespace

ModelProcess::ModelProcess(std::shared_ptr<const ModelSources> sources, Build build)
    : sources_(std::move(sources)), build_(build) {}

Strings ModelProcess::flags() const {
  Strings flags{"-O2", "-fwrapv", "-fno-strict-aliasing"};
  if (build_ == Build::checked) append(flags, {"-fstack-protector-strong", "-D_FORTIFY_SOURCE=2"});
  if (build_ == Build::counting) append(flags, {"-O0", "-fsanitize-coverage=trace-pc"});
  const auto has_intrinsics = [](const auto& file) {
    return file.second.find("intrin.h") != std::string::npos;
  };
  if (std::ranges::any_of(sources_->origin.texts, has_intrinsics)) {
    flags.emplace_back("-march=native");
  }
  return flags;
}

fs::path ModelProcess::compile() const {
  const Tool& compiler = find_tool(compiler_spec);
  FolderContent folder = sources_->folder;
  for (const char* name : {"guards.c", "guards.h", "host.c", "protocol.h"}) {
    folder[fmt::format("roundfold/{}", name)] = read_file(data_folder() / "verif/model" / name);
  }
  Strings compiling = flags();
  Json inputs = {
      {"files", sha256_of_folder(folder)}, {"flags", compiling}, {"cc", compiler.version}};
  if (contains(compiling, "-march=native")) {
    inputs["processor"] =
        sha256(ask_tool(compiler, {"-march=native", "-dM", "-E", "-xc", "/dev/null"}));
  }

  append(compiling, {"-I.", "-c"});
  Strings linking{"-O2", "-iquote.", "-o", model_program};
  for (const std::string& unit : sources_->units) {
    append(compiling, as_its_language(unit));
    linking.push_back(fs::path(unit).replace_extension(".o"));
  }
  for (const char* ours : {"roundfold/guards.c", "roundfold/host.c"})
    append(linking, as_its_language(ours));
  const auto make = [&](Job& job) {
    for (const auto& [name, text] : folder) job.write(name, text);
    job.run(compiler, {"compile", compiling});
    job.run(compiler, {"link", linking});
    return Json::object();
  };
  try {
    return Cache(cache_folder()).obtain("model", inputs, make).folder / model_program;
  } catch (const JobFailure& failure) {
    throw ModelError(fmt::format("the model {} does not compile: {}", sources_->origin.label(),
                                 sources_->origin.with_originals(failure.what())));
  }
}

ModelProcess::Answer ModelProcess::ask(const rf_request& request,
                                       const std::vector<std::span<const std::uint8_t>>& parts) {
  const std::scoped_lock lock(mutex_);
  if (hang_) throw CheckFailure(*hang_);
  if (!process_) process_ = std::make_unique<Coprocess>(compile());

  rf_request header = request;
  header.forget = std::exchange(forgets_, false) ? 1 : 0;
  const std::uint64_t bytes = request.input_bytes * request.repeats;
  header.limit_seconds = seconds_for_any_call + bytes / least_bytes_a_second;
  const std::chrono::seconds limit(patience * header.limit_seconds);
  process_->send(bytes_of(header));
  for (const auto part : parts) process_->send(part);

  rf_reply reply{};
  std::optional<Completion> ending = process_->receive(bytes_of(reply), limit);
  Bytes output(ending ? 0 : reply.bytes);
  if (!ending) ending = process_->receive(output, limit);
  if (!ending && reply.failed == 0) {
    return {std::move(output), static_cast<double>(reply.nanoseconds), reply.branches};
  }

  process_.reset();
  std::string fault(output.begin(), output.end());
  if (ending) {
    const bool is_late = ending->ending == Completion::Ending::timed_out;
    fault = is_late ? "it hangs" : "it crashes: its process " + ending->describe();
  }
  const std::string message = fmt::format("the model {}: {}", sources_->origin.label(), fault);
  if (!fault.ends_with(" hangs")) throw CheckFailure(message);
  hang_ = fmt::format("{}, with no answer in {} s", message, header.limit_seconds);
  throw CheckFailure(*hang_);
}

std::optional<rf_description> ModelProcess::describe() {
  rf_request request{};
  request.task = rf_describe;
  const Bytes output = ask(request, {}).output;
  rf_description description{};
  if (output.size() != sizeof description) return std::nullopt;
  std::memcpy(&description, output.data(), sizeof description);
  return description;
}

ModelProcess::Answer ModelProcess::run(const KernelRequest& request,
                                       std::span<const std::uint8_t> input, std::size_t repeats) {
  const Bytes& key = request.key.bytes;
  const Bytes& tweak = request.settings.tweak;
  const rf_request header{.task = task_of(request.mode),
                          .decrypt = request.settings.decrypt ? 1U : 0U,
                          .repeats = repeats,
                          .limit_seconds = 0,
                          .key_bytes = key.size(),
                          .tweak_bytes = tweak.size(),
                          .iv_bytes = request.iv.size(),
                          .input_bytes = input.size(),
                          .forget = 0};
  return ask(header, {request.iv, input, key, tweak});
}

}  // namespace roundfold
