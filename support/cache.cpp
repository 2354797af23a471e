#include "support/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "support/cache_checksums.hpp"
#include "support/cache_layout.hpp"
#include "support/file_lock.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

namespace layout = cache_layout;

bool load(CacheEntry& entry, const Cache::IsUsable& is_usable) {
  const fs::path file = entry.folder / layout::entry_file;
  // Pruning relies on this coming before the reading.
  utimensat(AT_FDCWD, file.c_str(), nullptr, 0);
  if (!is_intact(entry.folder)) return false;
  try {
    entry.result = Json::parse(read_file(file)).at("result");
    return !is_usable || is_usable(entry.result);
  } catch (const InputError&) {
    return false;  // pruned just now
  }
}

void move_into_place(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  fs::remove_all(to);
  fs::rename(from, to);
}

}  // namespace

Cache::Cache(const fs::path& root) : root_(fs::absolute(root)) {
  at_place("the cache (set ROUNDFOLD_CACHE to move it)", [&] {
    for (const char* folder : {layout::locks, layout::unfinished, layout::users}) {
      prepare_output_folder(root_ / folder);
    }
  });
  std::error_code ignored;
  for (const fs::path& user : layout::paths_in(root_ / layout::users)) {
    if (!layout::is_key(user.filename().string())) continue;
    if (const Descriptor lock = lock_if_free(user)) fs::remove(user, ignored);
  }
  for (const fs::path& leftover : layout::paths_in(root_ / layout::unfinished)) {
    const std::string name = leftover.filename();
    if (!layout::is_job_name(name)) continue;
    if (const Descriptor lock = lock_if_free(lock_path(name))) fs::remove_all(leftover, ignored);
  }
  claim_ = std::make_shared<TransientLock>(root_ / layout::users / layout::random_key());
}

Cache Cache::without_making() const {
  Cache copy = *this;
  copy.makes_ = false;
  return copy;
}

fs::path Cache::lock_path(const std::string& name) const { return root_ / layout::locks / name; }

CacheEntry Cache::obtain(const std::string& kind, const Json& inputs, const Make& make,
                         const IsUsable& is_usable) const {
  const std::string key = layout::key_of(kind, inputs);
  const std::string name = kind + "-" + key;
  CacheEntry entry{key, root_ / kind / key, {}, claim_};
  if (load(entry, is_usable)) return entry;
  if (!makes_) throw CacheMiss{};

  throw_if_interrupted();
  const Descriptor lock = wait_for_lock(lock_path(name));
  if (load(entry, is_usable)) return entry;

  Job job(root_ / layout::unfinished / name);
  fs::remove_all(job.folder());
  fs::create_directories(job.folder());
  try {
    entry.result = make(job);
    job.write(layout::entry_file,
              to_text(document({{"inputs", inputs}, {"result", entry.result}})));
    write_checksums(job.folder(), entry.folder);
    move_into_place(job.folder(), entry.folder);
  } catch (const JobFailure& failure) {
    const fs::path kept = root_ / layout::failed / name;
    move_into_place(job.folder(), kept);
    throw JobFailure(fmt::format("{}\n  logs: {}", failure.what(), kept.string()), failure.signal);
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(job.folder(), ignored);
    throw;
  }
  return entry;
}

}  // namespace roundfold
