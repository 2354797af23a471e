#include "support/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <thread>

#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

// Its last holder may have removed it since we opened it.
bool is_still_at(const Descriptor& file, const fs::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.get(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

Descriptor try_lock(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (file && flock(file.get(), LOCK_EX | LOCK_NB) == 0) {
    return is_still_at(file, path) ? std::move(file) : Descriptor();
  }
  if (errno == EWOULDBLOCK || errno == ESTALE) return Descriptor();
  throw ToolError(fmt::format("cannot lock {}: {}", path.string(), system_error_text()));
}

Descriptor wait_for_lock(const fs::path& path) {
  while (true) {
    if (Descriptor lock = try_lock(path)) return lock;
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

Descriptor lock_if_free(const fs::path& path) try {
  return try_lock(path);
} catch (const ToolError&) {
  return Descriptor();
}

}  // namespace roundfold
