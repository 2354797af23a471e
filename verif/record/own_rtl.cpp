#include "verif/record/own_rtl.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/locations.hpp"

namespace roundfold {

Json own_core_to_json(const OwnCore& core) {
  Json json = sources_to_json(core.sources);
  json["key_bytes"] = core.key_lengths;
  if (!core.ports_file.empty()) json["ports"] = path_to_store(core.ports_file);
  json["folder"] = path_to_store(json.at("folder").get<std::string>());
  for (Json& file : json["rtl"]) file = path_to_store(file.get<std::string>());
  return json;
}

OwnCore own_core_from_json(const Json& json) try {
  OwnCore core{sources_from_json(json), json.value("key_bytes", std::vector<std::size_t>{})};
  if (json.contains("ports")) core.ports_file = stored_path(json.at("ports"));
  if (json.contains("folder")) core.sources.working_folder = stored_path(json.at("folder"));
  for (std::string& file : core.sources.files) file = stored_path(file);
  return core;
} catch (const Json::exception& error) {
  throw InputError(error.what());
}

std::string own_arguments(const OwnRtl& own) {
  const HdlSources& sources = own.core.sources;
  Strings words{own.kind, "--top", sources.top};
  for (const auto& file : sources.files) append(words, {"--rtl", fs::absolute(file)});
  for (const auto& folder : sources.include_folders)
    append(words, {"--include", fs::absolute(folder)});
  for (const auto& define : sources.defines) append(words, {"--define", define});
  for (const auto& parameter : sources.parameters) append(words, {"--param", parameter});
  if (!own.core.key_lengths.empty()) {
    append(words, {"--key-bytes", fmt::format("{}", fmt::join(own.core.key_lengths, ","))});
  }
  if (!own.core.ports_file.empty()) append(words, {"--ports", fs::absolute(own.core.ports_file)});
  std::ranges::transform(words, words.begin(), shell_quote);
  return join(words, " ");
}

}  // namespace roundfold
