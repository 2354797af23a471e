// Runs `roundfold kat` for the tests.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "tests/helpers/helpers.hpp"

namespace roundfold {

struct Counts {
  int passed;
  int failed;
  int skipped;
  int code;
  bool operator==(const Counts&) const = default;
};

inline std::ostream& operator<<(std::ostream& stream, const Counts& counts) {
  return stream << fmt::format("{} passed, {} failed, {} skipped, exit code {}", counts.passed,
                               counts.failed, counts.skipped, counts.code);
}

inline Counts all_pass(int records) { return {records, 0, 0, 0}; }
inline Counts all_fail(int records) { return {0, records, 0, 1}; }
inline Counts some_skipped(int passed, int skipped) { return {passed, 0, skipped, 0}; }
inline Counts all_skipped(int records) { return {0, 0, records, 2}; }

inline Outcome run_kat(Strings arguments) {
  arguments.insert(arguments.begin(), "kat");
  return run_roundfold(arguments);
}

inline Counts kat(Strings arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_kat(arguments);
  if (outcome.out.empty()) throw std::runtime_error(outcome.err);
  const Json result = outcome.json();
  return {result["passed"], result["failed"], result["skipped"], outcome.code};
}

// Tests of one file, whose name gives nothing away. `arguments` start with the algorithm.
class VectorFileTest : public testing::Test {
 protected:
  Counts counts_of(const std::string& text, const Strings& arguments) {
    return kat(with_file(text, arguments));
  }

  Outcome outcome_of(const std::string& text, const Strings& arguments) {
    return run_kat(with_file(text, arguments));
  }

  void expect_refused(const std::string& text, const Strings& arguments,
                      const std::string& message) {
    const Outcome outcome = outcome_of(text, arguments);
    EXPECT_EQ(outcome.code, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr("my vectors" + message));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  }

  void expect_hint(const std::string& text, const Strings& arguments, const std::string& hint) {
    const Outcome outcome = outcome_of(text, arguments);
    EXPECT_EQ(outcome.code, 1) << hint;
    EXPECT_THAT(outcome.err, testing::EndsWith(hint + "\n"));
  }

  // With the first `from` replaced.
  static std::string changed(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
  }

 private:
  Strings with_file(const std::string& text, Strings arguments) {
    arguments.push_back(sandbox_.write("my vectors", text));
    return arguments;
  }

  Sandbox sandbox_;
};

}  // namespace roundfold
