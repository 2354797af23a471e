#include "support/cache_contents.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "support/cache.hpp"
#include "support/cache_checksums.hpp"
#include "support/cache_layout.hpp"
#include "support/file_lock.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

namespace layout = cache_layout;
using Time = fs::file_time_type;

struct Item {
  std::string kind;
  std::string name;  // of its job
  fs::path folder;
  Time last_use;
  std::uint64_t bytes;

  [[nodiscard]] bool is_logs() const { return kind == layout::failed; }
};

// A file that has gone counts as just used.
Time time_of(const fs::path& path) {
  std::error_code error;
  const Time time = fs::last_write_time(path, error);
  return error ? Time::max() : time;
}

// Entries share their large files by hard links, so each link counts for its part.
std::uint64_t bytes_of(const fs::path& path) {
  constexpr std::uint64_t block_bytes = 512;
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return 0;
  std::uint64_t bytes = block_bytes * static_cast<std::uint64_t>(status.st_blocks);
  if (!S_ISDIR(status.st_mode)) return bytes / std::max<std::uint64_t>(status.st_nlink, 1);
  for (const fs::path& inner : layout::paths_in(path)) bytes += bytes_of(inner);
  return bytes;
}

bool is_named_for_its_inputs(const std::string& kind, const fs::path& folder) try {
  const Json entry = Json::parse(read_file(folder / layout::entry_file));
  return layout::key_of(kind, entry.at("inputs")) == folder.filename();
} catch (const InputError&) {
  return false;
} catch (const Json::exception&) {
  return false;
}

// Either sign will do, since damage may have taken the other. A copy of an entry has neither, and
// nor has a stranger's folder.
bool is_entry(const std::string& kind, const fs::path& folder) {
  if (!layout::is_key(folder.filename().string())) return false;
  return has_own_checksums(folder) || is_named_for_its_inputs(kind, folder);
}

bool has_entry_file(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / layout::entry_file, ignored);
}

Time last_use_of(const fs::path& folder) {
  return time_of(has_entry_file(folder) ? folder / layout::entry_file : folder);
}

bool is_failed_job(const fs::path& folder) {
  std::error_code ignored;
  return layout::is_job_name(folder.filename().string()) &&
         fs::exists(folder / "rerun.sh", ignored);
}

std::vector<Item> items_in(const fs::path& root) {
  std::vector<Item> items;
  for (const fs::path& kind_folder : layout::paths_in(root)) {
    const std::string kind = kind_folder.filename();
    for (const fs::path& folder : layout::paths_in(kind_folder)) {
      throw_if_interrupted();
      const std::string name = folder.filename();
      if (kind == layout::failed && is_failed_job(folder)) {
        items.push_back({kind, name, folder, time_of(folder), bytes_of(folder)});
      } else if (is_entry(kind, folder)) {
        items.push_back(
            {kind, join({kind, name}, "-"), folder, last_use_of(folder), bytes_of(folder)});
      }
    }
  }
  return items;
}

CacheContents contents_of(const std::vector<Item>& items) {
  CacheContents contents;
  for (const Item& item : items) {
    for (CacheShare* share : {&contents.kinds[item.kind], &contents.total}) {
      ++share->entries;
      share->bytes += item.bytes;
    }
  }
  return contents;
}

class Pruner {
 public:
  // As a user itself, it is older than any that begins while it works.
  Pruner(const fs::path& root, const PruneLimits& limits) : cache_(root), limits_(limits) {
    for (const fs::path& user : layout::paths_in(root / layout::users)) {
      if (layout::is_key(user.filename().string()))
        oldest_user_ = std::min(oldest_user_, time_of(user));
    }
  }

  Pruning prune() {
    std::vector<Item> items = items_in(cache_.root());
    const CacheShare before = contents_of(items).total;
    // A shared file is freed only with its last link, so one pass may fall short.
    while (remove_some(items)) items = items_in(cache_.root());
    remove_free_locks();
    result_.left = contents_of(items);
    result_.removed.bytes = before.bytes - std::min(before.bytes, result_.left.total.bytes);
    return result_;
  }

 private:
  bool remove_some(std::vector<Item> items) {
    std::ranges::sort(items, {}, &Item::last_use);
    std::uint64_t bytes = contents_of(items).total.bytes;
    const std::uint64_t removed_before = result_.removed.entries;
    result_.in_use = 0;
    for (const Item& item : items) {
      throw_if_interrupted();
      const bool is_too_old = limits_.age && item.last_use <= Time::clock::now() - *limits_.age;
      const bool is_too_much = limits_.bytes && (bytes > *limits_.bytes || *limits_.bytes == 0);
      if (!is_too_old && !is_too_much) break;
      if (remove(item)) {
        ++result_.removed.entries;
        bytes -= item.bytes;
      } else {
        ++result_.in_use;
      }
    }
    return result_.removed.entries > removed_before;
  }

  [[nodiscard]] bool remove(const Item& item) const {
    if (item.last_use >= oldest_user_) return false;
    const Descriptor lock = try_lock(cache_.root() / layout::locks / item.name);
    if (!lock) return false;
    if (item.is_logs() ? time_of(item.folder) >= oldest_user_ : !withdraw(item)) return false;

    // If we are killed, the next user clears what is left there.
    const fs::path doomed = cache_.root() / layout::unfinished / item.name;
    fs::remove_all(doomed);
    fs::rename(item.folder, doomed);
    fs::remove_all(doomed);
    return true;
  }

  // Readers take no lock, but date the file before they read it. So one that has read it shows in
  // its date once it is out of reach, and any later one waits for our lock.
  [[nodiscard]] bool withdraw(const Item& item) const {
    if (!has_entry_file(item.folder)) return true;
    const fs::path file = item.folder / layout::entry_file;
    const fs::path hidden = item.folder / "withdrawn.json";
    if (time_of(file) >= oldest_user_) return false;
    fs::rename(file, hidden);
    if (time_of(hidden) < oldest_user_) return true;
    fs::rename(hidden, file);
    return false;
  }

  void remove_free_locks() const {
    for (const fs::path& path : layout::paths_in(cache_.root() / layout::locks)) {
      std::error_code ignored;
      if (!layout::is_job_name(path.filename().string()) || fs::file_size(path, ignored) != 0)
        continue;
      if (const Descriptor lock = lock_if_free(path)) fs::remove(path, ignored);
    }
  }

  Cache cache_;
  PruneLimits limits_;
  Time oldest_user_ = Time::max();
  Pruning result_;
};

}  // namespace

CacheContents survey_cache(const fs::path& root) { return contents_of(items_in(root)); }

Pruning prune_cache(const fs::path& root, const PruneLimits& limits) {
  // Opening it would make a cache of a folder that is none.
  std::error_code ignored;
  const bool is_cache = fs::exists(root / layout::locks, ignored) || !items_in(root).empty();
  return is_cache ? Pruner(root, limits).prune() : Pruning{};
}

}  // namespace roundfold
