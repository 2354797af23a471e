#include "support/draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <cerrno>
#include <random>

#include "support/file_lock.hpp"

namespace roundfold {
namespace {

constexpr const char* draft_stem = ".roundfold";

// Process ids would not do, since several machines may write to one folder.
fs::path new_draft_name() {
  std::random_device random;
  return fmt::format("{}.{}{}.partial", draft_stem, random(), random());
}

// Empty unless the name is STEM.NUMBER.partial.
std::string stem_of_draft(const fs::path& file) {
  const std::string number = file.stem().extension();
  const bool has_number = number.size() > 1 && number.find_last_not_of("0123456789") == 0;
  return file.extension() == ".partial" && has_number ? file.stem().stem().string() : "";
}

}  // namespace

Draft::Draft(fs::path target)
    : target_(std::move(target)), name_(fs::absolute(target_).parent_path() / new_draft_name()) {
  if (access("/proc/self/fd", F_OK) == 0) {
    file_ = Descriptor(open(name_.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
  }
  if (file_) flock(file_.get(), LOCK_EX);
  // Until it is locked, another process may take a named draft for abandoned.
  while (!file_ || (has_name_ && access(name_.c_str(), F_OK) != 0)) {
    file_ = Descriptor(open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    has_name_ = static_cast<bool>(file_);
    if (!file_) return;
    flock(file_.get(), LOCK_EX);
  }
}

Draft::~Draft() {
  if (has_name_) unlink(name_.c_str());
}

bool Draft::commit() {
  const auto link_as = [&](const fs::path& name) {
    const std::string source = fmt::format("/proc/self/fd/{}", file_.get());
    return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  if (!has_name_) {
    if (link_as(target_)) return true;
    if (errno != EEXIST || !link_as(name_)) return false;
  }
  has_name_ = rename(name_.c_str(), target_.c_str()) != 0;
  return !has_name_;
}

void remove_abandoned_drafts(const fs::path& folder, std::set<std::string> stems) {
  stems.insert(draft_stem);
  std::error_code error;
  for (fs::directory_iterator item(folder, error), end; item != end; item.increment(error)) {
    const fs::path& file = item->path();
    if (!stems.contains(stem_of_draft(file))) continue;
    if (const Descriptor lock = lock_if_free(file)) unlink(file.c_str());
  }
}

}  // namespace roundfold
