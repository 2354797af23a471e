#include "verif/vectors/vector_files.hpp"

#include <algorithm>

#include "support/user_json.hpp"
#include "verif/vectors/acvp_sets.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold {
namespace {

struct CandidateFile {
  LoadedVectors loaded;
  std::vector<Json> sets{};
  bool is_paired = false;
  bool has_joined_prompts = false;
};

bool answers_any_of(const CandidateFile& answers, const CandidateFile& prompts) {
  return std::ranges::any_of(prompts.sets, [&](const Json& asked) {
    return std::ranges::any_of(answers.sets,
                               [&](const Json& given) { return is_answered_by(asked, given); });
  });
}

void pair_up(std::vector<CandidateFile>& files, bool within_folder) {
  const auto folder_of = [](const CandidateFile& file) {
    return fs::path(file.loaded.file).parent_path();
  };
  for (CandidateFile& prompts : files) {
    for (CandidateFile& answers : files) {
      if (&prompts == &answers || prompts.is_paired || answers.is_paired) continue;
      if (within_folder && folder_of(prompts) != folder_of(answers)) continue;
      if (!answers_any_of(answers, prompts)) continue;
      prompts.loaded.text = "[" + prompts.loaded.text + "," + answers.loaded.text + "]";
      prompts.is_paired = answers.is_paired = answers.has_joined_prompts = true;
    }
  }
}

}  // namespace

std::vector<LoadedVectors> load_vector_files(const std::vector<fs::path>& files) {
  std::vector<CandidateFile> candidates;
  for (const fs::path& file : files) {
    CandidateFile& candidate = candidates.emplace_back();
    candidate.loaded.file = file;
    candidate.loaded.text = read_text(file, vector_file_limits);
    if (files.size() > 1 && is_json_text(candidate.loaded.text)) {
      candidate.sets = vector_sets_in(parse_user_json(candidate.loaded.text, file));
    }
  }
  // NIST's samples all have the same vsId, and a folder each.
  pair_up(candidates, true);
  pair_up(candidates, false);

  std::vector<LoadedVectors> loaded;
  for (CandidateFile& candidate : candidates) {
    if (!candidate.has_joined_prompts) loaded.push_back(std::move(candidate.loaded));
  }
  return loaded;
}

}  // namespace roundfold
