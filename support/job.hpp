// A folder in which tools run on relative paths. It holds their inputs, logs and outputs, and
// `rerun.sh`, so it is also the recipe for running them again.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "support/error.hpp"
#include "support/tool.hpp"

namespace roundfold {

// A tool ran and failed, so its folder is worth keeping.
struct JobFailure : ProcessFailure {
  using ProcessFailure::ProcessFailure;
};

struct Step {
  std::string name;  // its output goes to NAME.out; a tool with a log of its own writes NAME.log
  Strings arguments;
  std::chrono::milliseconds time_limit = std::chrono::hours(1);
  std::function<bool()> should_stop{};
};

class Job {
 public:
  explicit Job(fs::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  void write(const std::string& name, std::string_view content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  // Brings in a file that never changes, such as another cache entry's, without using more space.
  void link(const fs::path& file) const;

  [[nodiscard]] Completion try_run(const Tool& tool, const Step& step);

  // Throws JobFailure unless the tool succeeds.
  void run(const Tool& tool, const Step& step);

  // The lines of a step's log that tell what went wrong.
  [[nodiscard]] std::string errors_of(const Step& step) const;

  [[nodiscard]] JobFailure failure(const Tool& tool, const Step& step,
                                   const Completion& completion) const;

 private:
  fs::path folder_;
  std::string recipe_ = "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n";
};

}  // namespace roundfold
