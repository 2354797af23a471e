// A file that takes its name only once it is whole.
#pragma once

#include <set>
#include <string>

#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace roundfold {

// Where the file system allows it, a draft has no name, so that not even a kill leaves it behind.
// Elsewhere, and for the moment before it replaces a file, it is `.roundfold.NUMBER.partial`, and
// its lock tells that its writer lives.
class Draft {
 public:
  // If this fails, `file` is not open, and `errno` says why.
  explicit Draft(fs::path target);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const Descriptor& file() const { return file_; }
  [[nodiscard]] const fs::path& target() const { return target_; }

  // Creates or replaces the target in one step. On false, `errno` says why not.
  [[nodiscard]] bool commit();

 private:
  fs::path target_;
  fs::path name_;
  bool has_name_ = false;
  Descriptor file_;
};

// Removes the drafts that killed writers left in the folder, and any `STEM.NUMBER.partial`, which
// is how release 0.1.0 named the draft of the file STEM.
void remove_abandoned_drafts(const fs::path& folder, std::set<std::string> stems = {});

}  // namespace roundfold
