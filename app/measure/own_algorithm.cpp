#include "app/measure/own_algorithm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "algorithms/registry.hpp"
#include "app/measure/lenient_json.hpp"
#include "support/locations.hpp"
#include "verif/engines/kat.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {
namespace {

std::vector<fs::path> as_paths(const Strings& names) { return {names.begin(), names.end()}; }

// `what` is to blame if a record fails.
void require_passes(const KatRequest& request, const std::string& what) {
  for (const KatTally& tally : run_known_answers(request)) {
    Strings lines = tally.failures;
    if (tally.passed > 0 && lines.empty()) continue;
    lines.resize(1, tally.source + ": no record was checked");
    append(lines, tally.hints);
    throw CheckFailure(fmt::format("{}: {}", what, join(lines, "\n")));
  }
}

Json memory_of(const std::string& name, const OwnCore& core) {
  return {{"algorithm", name}, {"top", core.sources.top}};
}

}  // namespace

Origin OwnAlgorithm::origin(const std::string& name) const {
  if (model.empty()) return read_vector_origin(as_paths(vectors));
  return read_model(checked_own_name(name), as_paths(model)).origin;
}

std::string checked_own_name(std::string_view name) {
  const auto is_legal = [](char letter) {
    const bool is_sign = std::string_view("-_.+").find(letter) != std::string::npos;
    return is_sign || std::isalnum(static_cast<unsigned char>(letter)) != 0;
  };
  constexpr std::size_t longest = 64;
  if (!name.empty() && name.size() <= longest && std::ranges::all_of(name, is_legal)) {
    return lower(name);
  }
  throw InputError(
      fmt::format("an algorithm's name has up to {} letters, digits and -_.+, unlike {}", longest,
                  excerpt(name)));
}

void refuse_unknown_algorithm(const std::string& name, const std::string& remedy) {
  std::string message;
  try {
    algorithm_named(name);
  } catch (const InputError& error) {
    message = error.what();
  }
  throw InputError(fmt::format("{}\n  for an algorithm of your own, {}", message, remedy));
}

const Algorithm& unproven_algorithm(const std::string& name, const Strings& model) {
  if (model.empty() && find_algorithm(name) == nullptr) {
    refuse_unknown_algorithm(name, "give its model in C");
  }
  if (model.empty()) return algorithm_named(name);
  const std::string own_name = checked_own_name(name);
  ModelSources sources = read_model(own_name, as_paths(model));

  // The tables of a plan share one record, and so one process.
  static std::mutex mutex;
  static std::map<Strings, const Algorithm*> loaded;
  const std::scoped_lock lock(mutex);
  const Algorithm*& record =
      loaded[{own_name, sources.origin.arguments(), sources.origin.sha256()}];
  if (record == nullptr)
    record = &record_of_model(own_name, std::move(sources), find_algorithm(name));
  return *record;
}

const Algorithm& algorithm_of(const std::string& name, const Strings& model) {
  const Algorithm& record = unproven_algorithm(name, model);
  if (record.origin && record.required_answers().are_published) {
    require_passes({.algorithms = {&record}, .sample = 0},
                   fmt::format("the model {} is not {}; correct it, or give it another name",
                               record.origin->label(), record.name));
  }
  return record;
}

Design unproven_design(std::string_view kind, const OwnAlgorithm& own, const AsOwn& as_own) {
  const std::string name = algorithm_in(kind);
  const auto core_of = [&](const Algorithm& record) { return as_own(parse_kind(record, kind)); };
  if (own.vectors.empty()) return core_of(algorithm_of(name, own.model));
  if (!own.model.empty()) throw InputError("give a model or vectors, not both");
  if (find_algorithm(name) != nullptr) {
    throw InputError(name + " has a reference, which is a better check than vectors alone");
  }
  return core_of(record_of_vectors(checked_own_name(name), own.origin(name), own.reading, core_of));
}

Design design_of_own(std::string_view kind, const OwnAlgorithm& own, const OwnCore& core) {
  Design design =
      unproven_design(kind, own, [&](const Design& sized) { return own_design(sized, core); });
  if (own.vectors.empty()) return design;
  const Settings settings(design.settings.begin(), design.settings.end());
  require_passes({.algorithms = {design.record},
                  .engine = {.kind = EngineChoice::Kind::rtl,
                             .settings = settings,
                             .own = core,
                             .name = core.sources.top},
                  .files = as_paths(own.vectors),
                  .mode = own.reading.mode,
                  .byte_order = own.reading.byte_order,
                  .sample = 0},
                 design.name + " does not pass its vectors");
  return design;
}

void remember_vectors(const std::string& name, const OwnCore& core, const OwnAlgorithm& own) {
  Json memory = {{"files", Json::array()}, {"mode", own.reading.mode}};
  for (const std::string& file : own.vectors) memory["files"].push_back(fs::absolute(file));
  if (own.reading.byte_order) memory["byte_order"] = *own.reading.byte_order;
  static_cast<void>(Cache(cache_folder())
                        .obtain(
                            "vectors", memory_of(name, core), [&](Job& /*job*/) { return memory; },
                            [&](const Json& earlier) { return earlier == memory; }));
}

OwnAlgorithm remembered_vectors(const std::string& name, const OwnCore& core) try {
  const Cache cache = Cache(cache_folder()).without_making();
  const Json memory = cache.obtain("vectors", memory_of(name, core), {}).result;
  OwnAlgorithm own{.vectors = memory.at("files"), .reading = {.mode = memory.at("mode")}};
  if (memory.contains("byte_order")) own.reading.byte_order = memory.at("byte_order");
  return own;
} catch (const CacheMiss&) {
  return {};
}

void describe_origin(const Algorithm& record, Row& row) {
  const Origin* origin = record.origin.get();
  if (origin == nullptr) return;
  row.provenance[origin->kind] = origin->provenance();
  row.provenance[origin->kind]["is_hash"] = record.is_hash();
  if (!row.design) row.params["model"] = origin->label();
  if (origin->is_model()) {
    row.provenance[origin->kind]["decrypts"] = record.decrypts;
    return;
  }
  Strings files;
  for (const fs::path& file : origin->paths) files.push_back(file.filename());
  row.add_note(
      fmt::format("no model: checked by the known answers in {}, and against itself under stalls",
                  join(files, ", ")));
}

OwnAlgorithm own_algorithm_in(const Row& row) {
  const auto files_of = [&](const char* kind) {
    Strings files;
    for (const Json& file : list_in(member(row.provenance, kind), "files")) {
      if (file.is_string()) files.push_back(stored_path(file.get<std::string>()));
    }
    return files;
  };
  return {files_of(Origin::model), files_of(Origin::vectors)};
}

std::string origin_sha256(const Row& row) {
  const char* kind = row.provenance.contains(Origin::model) ? Origin::model : Origin::vectors;
  return text_in(member(row.provenance, kind), "sha256").value_or("");
}

}  // namespace roundfold
