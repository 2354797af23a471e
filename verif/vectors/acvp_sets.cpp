#include "verif/vectors/acvp_sets.hpp"

#include <algorithm>
#include <map>

#include "support/error.hpp"

namespace roundfold {
namespace {

bool has_list_of_objects(const Json& json, const char* name) {
  return json.contains(name) && json.at(name).is_array() &&
         std::ranges::all_of(json.at(name), [](const Json& item) { return item.is_object(); });
}

bool is_vector_set(const Json& json) {
  const auto has_tests = [](const Json& group) { return has_list_of_objects(group, "tests"); };
  return has_list_of_objects(json, "testGroups") &&
         std::ranges::all_of(json.at("testGroups"), has_tests);
}

bool has_prompts(const Json& set) {
  return std::ranges::any_of(set.at("testGroups"), [](const Json& group) {
    return group.contains("testType") || group.contains("direction") ||
           std::ranges::any_of(group.at("tests"), [](const Json& test) {
             return test.contains("msg") || test.contains("key");
           });
  });
}

bool has_answers(const Json& set) {
  return std::ranges::any_of(set.at("testGroups"), [](const Json& group) {
    return std::ranges::any_of(group.at("tests"), [](const Json& test) {
      return test.contains("md") || test.contains("resultsArray") ||
             (test.contains("pt") && test.contains("ct"));
    });
  });
}

void fill_in_answers(Json& prompts, const Json& answers) {
  const auto id_of = [](const Json& group, const Json& test) {
    return std::pair(group.value("tgId", Json()).dump(), test.value("tcId", Json()).dump());
  };
  std::map<std::pair<std::string, std::string>, const Json*> by_id;
  for (const Json& group : answers.at("testGroups")) {
    for (const Json& test : group.at("tests")) by_id[id_of(group, test)] = &test;
  }
  for (Json& group : prompts.at("testGroups")) {
    for (Json& test : group.at("tests")) {
      if (const auto found = by_id.find(id_of(group, test)); found != by_id.end()) {
        test.update(*found->second);
      }
    }
  }
}

}  // namespace

std::vector<Json> vector_sets_in(const Json& document) {
  std::vector<Json> sets;
  if (is_vector_set(document)) sets.push_back(document);
  if (!document.is_array()) return sets;
  for (const Json& item : document) std::ranges::move(vector_sets_in(item), back_inserter(sets));
  return sets;
}

bool is_answered_by(const Json& prompts, const Json& answers) {
  const auto agree_on = [&](const char* name) {
    return !prompts.contains(name) || !answers.contains(name) ||
           prompts.at(name) == answers.at(name);
  };
  return has_prompts(prompts) && !has_answers(prompts) && !has_prompts(answers) &&
         agree_on("vsId") && agree_on("algorithm");
}

std::vector<Json> with_answers(std::vector<Json> sets) {
  std::vector<Json> whole;
  for (Json& set : sets) {
    if (has_prompts(set)) {
      whole.push_back(std::move(set));
      set = nullptr;
    }
  }
  for (const Json& answers : sets) {
    if (answers.is_null()) continue;
    const auto prompts = std::ranges::find_if(
        whole, [&](const Json& candidate) { return is_answered_by(candidate, answers); });
    if (prompts == whole.end()) {
      throw InputError(
          "the file has answers but not their prompts; name the prompt.json of the same vsId too");
    }
    fill_in_answers(*prompts, answers);
  }
  return whole;
}

}  // namespace roundfold
