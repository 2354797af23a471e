#include "support/streams.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <memory>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "support/worker.hpp"

namespace roundfold {
namespace {

using FileStatus = struct stat;

Descriptor duplicate(int number) { return Descriptor(fcntl(number, F_DUPFD_CLOEXEC, 0)); }

std::optional<FileStatus> status_of(const std::string& name, int standard) {
  FileStatus status{};
  const int result = name == "-" ? fstat(standard, &status) : stat(name.c_str(), &status);
  return result == 0 ? std::optional(status) : std::nullopt;
}

// Unlike fs::canonical, this also follows a link to a file that is yet to be made.
fs::path behind_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return fs::absolute(path);
}

}  // namespace

InputStream::InputStream(const std::string& name)
    : name_(name == "-" ? "standard input" : name),
      file_(name == "-" ? duplicate(STDIN_FILENO)
                        : Descriptor(open(name.c_str(), O_RDONLY | O_CLOEXEC))) {
  if (!file_) fail();
}

void InputStream::fail() const {
  const std::string reason = system_error_text();
  throw_if_interrupted();
  throw InputError(fmt::format("cannot read {}: {}", name_, reason));
}

std::optional<std::uint64_t> InputStream::size() const {
  // Files under /proc and /sys misstate their sizes, and have no blocks.
  const auto status = status_of("-", file_.get());
  if (!status || !S_ISREG(status->st_mode) || status->st_blocks == 0) return std::nullopt;
  return std::max<off_t>(status->st_size - lseek(file_.get(), 0, SEEK_CUR), 0);
}

std::size_t InputStream::fill(std::span<std::uint8_t> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    throw_if_interrupted();
    const auto count = read(file_.get(), &buffer[filled], buffer.size() - filled);
    if (count == 0) break;
    if (count < 0) fail();
    filled += static_cast<std::size_t>(count);
  }
  return filled;
}

std::string InputStream::read_all(std::uint64_t most_bytes) {
  std::string content;
  std::size_t filled = 0;
  // One byte more than a file has is enough to find its end.
  for (std::uint64_t step = size().value_or(0) + 1; filled == content.size(); step = mebibyte) {
    if (filled + step - 1 > most_bytes) {
      throw InputError(
          fmt::format("{} is larger than the limit of {} MiB", name_, most_bytes / mebibyte));
    }
    content.resize(filled + step);
    filled += fill({reinterpret_cast<std::uint8_t*>(&content[filled]), step});
  }
  content.resize(filled);
  return content;
}

OutputStream::OutputStream(const std::string& name)
    : name_(name == "-" ? "standard output" : name) {
  // A limit on the size of files then gives an error, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto old = status_of(name, STDOUT_FILENO);
  if (name == "-" || (name.starts_with("/dev/") && is_same_file(name, "-"))) {
    file_ = duplicate(STDOUT_FILENO);
  } else if (old && !S_ISREG(old->st_mode)) {
    file_ = Descriptor(open(name.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (old ? access(name.c_str(), W_OK) == 0 : errno == ENOENT) {
    const fs::path target = behind_links(name);
    remove_abandoned_drafts(target.parent_path());
    if (draft_.emplace(target).file()) file_ = duplicate(draft_->file().get());
  }
  if (!file_) {
    const std::string reason = system_error_text();
    throw_if_interrupted();
    throw InputError(fmt::format("cannot write {}: {}", name_, reason));
  }
  if (!old || !draft_) return;
  // Only root can give a file away. A group that cannot be kept loses its rights.
  const bool has_group = fchown(file_.get(), old->st_uid, old->st_gid) == 0 ||
                         fchown(file_.get(), static_cast<uid_t>(-1), old->st_gid) == 0;
  fchmod(file_.get(), old->st_mode & (has_group ? 0777 : 0707));
}

void OutputStream::fail() const {
  const std::string reason = system_error_text();
  throw_if_interrupted();
  throw ToolError(fmt::format("cannot write {}: {}", name_, reason));
}

void OutputStream::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    throw_if_interrupted();
    const auto count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count < 0) fail();
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

void OutputStream::commit() {
  if (!draft_) return;
  // An older file must not go before the new one is safe on the disk. Otherwise, closing a copy of
  // the descriptor brings out what a network's file system has yet to report.
  const bool replaces = access(draft_->target().c_str(), F_OK) == 0;
  if ((replaces ? fsync(file_.get()) : close(dup(file_.get()))) != 0) fail();
  throw_if_interrupted();
  if (!draft_->commit()) fail();
}

bool is_same_file(const std::string& input, const std::string& output) {
  const auto a = status_of(input, STDIN_FILENO);
  const auto b = status_of(output, STDOUT_FILENO);
  return a && b && S_ISREG(a->st_mode) && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

void for_each_chunk(InputStream& input, std::size_t chunk_bytes,
                    const std::function<void(Chunk&)>& work, OutputStream* output) {
  // Left uninitialized, so that a small file touches few pages.
  constexpr std::size_t alignment = 64;
  const std::size_t stride = (chunk_bytes + 2 * Chunk::margin) / alignment * alignment + alignment;
  const std::unique_ptr<void, decltype(&std::free)> memory(
      std::aligned_alloc(alignment, 2 * stride), std::free);
  if (!memory) throw std::bad_alloc();
  auto* here = static_cast<std::uint8_t*>(memory.get());
  std::uint8_t* there = here + stride;

  // Reading a margin ahead tells which chunk is the last.
  const auto read_chunk = [&](std::uint8_t* buffer, std::size_t held, std::uint64_t offset) {
    const std::size_t wanted = chunk_bytes + Chunk::margin;
    const std::size_t size = held + input.fill({buffer + held, wanted - held});
    return Chunk{{buffer, size < wanted ? size : chunk_bytes}, offset, size < wanted};
  };
  const auto write = [&](std::span<const std::uint8_t> data) {
    if (output != nullptr) output->write(data);
  };

  Chunk chunk = read_chunk(here, 0, 0);
  std::span<const std::uint8_t> done;
  Worker worker;
  while (!chunk.is_last) {
    // A signal goes to the first thread, so it is the one that waits on files.
    const std::uint64_t next_offset = chunk.offset + chunk_bytes;
    auto worked = worker.start([&] { work(chunk); });
    write(done);
    std::copy_n(here + chunk_bytes, Chunk::margin, there);
    const Chunk next = read_chunk(there, Chunk::margin, next_offset);
    worked.get();
    done = chunk.data;
    chunk = next;
    std::swap(here, there);
  }
  write(done);
  work(chunk);
  write(chunk.data);
}

void rewrite_lines(InputStream& input, OutputStream& output, std::size_t most_line_bytes,
                   const std::function<std::string(std::string_view)>& rewrite) {
  std::string pending;
  std::string result;
  std::uint64_t number = 1;
  const auto place = [&] { return fmt::format("{}:{}", input.name(), number); };
  const auto work = [&](const Chunk& chunk) {
    pending.append(chunk.data.begin(), chunk.data.end());
    if (chunk.offset == 0 && (pending.starts_with("\xFF\xFE") || pending.starts_with("\xFE\xFF"))) {
      throw InputError(input.name() + " is UTF-16 text; save it as UTF-8");
    }
    if (chunk.offset == 0 && pending.starts_with("\xEF\xBB\xBF")) {
      result = pending.substr(0, 3);
      pending.erase(0, 3);
    }
    std::string_view rest = pending;
    while (!rest.empty() && (chunk.is_last || rest.find('\n') != std::string_view::npos)) {
      const std::string_view whole = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
      const std::string_view line = whole.substr(0, whole.find_last_not_of("\r\n") + 1);
      rest.remove_prefix(whole.size());
      result += at_place(place(), [&] { return rewrite(line); });
      result += whole.substr(line.size());
      ++number;
    }
    if (rest.size() > most_line_bytes) throw InputError(place() + ": the line is too long");
    pending = std::string(rest);
    output.write({reinterpret_cast<const std::uint8_t*>(result.data()), result.size()});
    result.clear();
  };

  Bytes buffer(1 << 16);
  for (Chunk chunk{}; !chunk.is_last; chunk.offset += chunk.data.size()) {
    chunk.data = std::span(buffer).first(input.fill(buffer));
    chunk.is_last = chunk.data.size() < buffer.size();
    work(chunk);
  }
}

}  // namespace roundfold
