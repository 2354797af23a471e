#include "verif/record/own_rtl.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace roundfold {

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
  std::ranges::transform(words, words.begin(), shell_quote);
  return join(words, " ");
}

}  // namespace roundfold
