#include "support/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <cerrno>
#include <thread>

#include "support/descriptor.hpp"
#include "support/digest.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

constexpr std::size_t key_digits = 32;

// The system releases the lock however its holder dies, so no lock is ever stale.
Descriptor try_lock(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (file && flock(file.get(), LOCK_EX | LOCK_NB) == 0) return file;
  if (errno == EWOULDBLOCK) return Descriptor();
  throw ToolError(fmt::format("cannot lock {}: {}", path.string(), system_error_text()));
}

Descriptor wait_for_lock(const fs::path& path) {
  while (true) {
    throw_if_interrupted();
    if (Descriptor lock = try_lock(path)) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

bool load(CacheEntry& entry, const Cache::IsUsable& is_usable) {
  try {
    entry.result = Json::parse(read_file(entry.folder / "entry.json")).at("result");
    return !is_usable || is_usable(entry.result);
  } catch (const InputError&) {
    return false;  // not made yet
  } catch (const Json::exception&) {
    return false;  // damaged, so it is made again
  }
}

void move_into_place(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  // Without this file, what is left of an old entry is never taken for a whole one.
  fs::remove(to / "entry.json");
  fs::remove_all(to);
  fs::rename(from, to);
}

}  // namespace

Cache::Cache(const fs::path& root) : root_(fs::absolute(root)) {
  at_place("the cache (set ROUNDFOLD_CACHE to move it)", [&] {
    prepare_output_folder(root_ / "locks");
    prepare_output_folder(root_ / "unfinished");
  });
  for (const auto& leftover : fs::directory_iterator(root_ / "unfinished")) {
    std::error_code ignored;
    if (const Descriptor lock = try_lock(lock_path(leftover.path().filename()))) {
      fs::remove_all(leftover, ignored);
    }
  }
}

fs::path Cache::lock_path(const std::string& name) const { return root_ / "locks" / name; }

CacheEntry Cache::obtain(const std::string& kind, const Json& inputs, const Make& make,
                         const IsUsable& is_usable) const {
  const std::string key = sha256(kind + to_text(inputs)).substr(0, key_digits);
  const std::string name = kind + "-" + key;
  CacheEntry entry{key, root_ / kind / key, {}};
  if (load(entry, is_usable)) return entry;

  const Descriptor lock = wait_for_lock(lock_path(name));
  if (load(entry, is_usable)) return entry;

  Job job(root_ / "unfinished" / name);
  fs::remove_all(job.folder());
  fs::create_directories(job.folder());
  try {
    entry.result = make(job);
    job.write("entry.json", to_text(document({{"inputs", inputs}, {"result", entry.result}})));
    move_into_place(job.folder(), entry.folder);
  } catch (const JobFailure& failure) {
    const fs::path kept = root_ / "failed" / name;
    move_into_place(job.folder(), kept);
    throw JobFailure(fmt::format("{}\n  logs: {}", failure.what(), kept.string()));
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(job.folder(), ignored);
    throw;
  }
  return entry;
}

}  // namespace roundfold
