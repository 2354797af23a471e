#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "support/descriptor.hpp"
#include "support/draft.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace roundfold {
namespace {

std::string utf16_to_utf8(std::string text, const fs::path& path) {
  std::string result(2 * text.size(), '\0');
  char* input = text.data();
  char* output = result.data();
  std::size_t input_left = text.size();
  std::size_t output_left = result.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  if (input_left != 0) {
    throw InputError(fmt::format("{}: broken UTF-16 text; save it as UTF-8", path.string()));
  }
  result.resize(result.size() - output_left);
  return result;
}

void check_lines(std::string_view text, const fs::path& path, std::size_t line_bytes) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const auto line = take_line(text);
    if (line.find('\0') != std::string_view::npos) {
      throw InputError(fmt::format("{}:{}: binary data; expected text", path.string(), number));
    }
    if (line.size() > line_bytes) {
      throw InputError(fmt::format("{}:{}: the line has {} bytes; the limit is {}", path.string(),
                                   number, line.size(), line_bytes));
    }
  }
}

bool write_all(const Descriptor& file, std::string_view content) {
  while (!content.empty()) {
    const auto written = write(file.get(), content.data(), content.size());
    if (written < 0) return false;
    content.remove_prefix(static_cast<std::size_t>(written));
  }
  return fsync(file.get()) == 0;
}

}  // namespace

std::string system_error_text() { return std::generic_category().message(errno); }

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const auto unreadable = [&] {
    const auto reason = system_error_text();
    throw_if_interrupted();
    return InputError(fmt::format("cannot read {}: {}", path.string(), reason));
  };
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw unreadable();

  std::string content;
  std::array<char, 65536> buffer{};
  while (const auto count = read(file.get(), buffer.data(), buffer.size())) {
    if (count < 0) throw unreadable();
    content.append(buffer.data(), static_cast<std::size_t>(count));
    if (content.size() > most_bytes) {
      throw InputError(fmt::format("{}: the file is larger than the limit of {} MiB", path.string(),
                                   most_bytes / mebibyte));
    }
  }
  return content;
}

std::string decode_text(std::string text, const fs::path& path) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    text = utf16_to_utf8(std::move(text), path);
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::string read_text(const fs::path& path, TextLimits limits) {
  std::string text = decode_text(read_file(path, limits.file_bytes), path);
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  // Text pasted from a web page or a PDF has no-break spaces.
  text = replace_all(text, "\xC2\xA0", " ");
  check_lines(text, path, limits.line_bytes);
  return text;
}

void write_file(const fs::path& path, std::string_view content) {
  Draft draft(path);
  if (draft.file() && write_all(draft.file(), content) && draft.commit()) return;
  throw ToolError(fmt::format("cannot write {}: {}", path.string(), system_error_text()));
}

void prepare_output_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) == 0) return;
  throw InputError(fmt::format("cannot write to the folder {}: {}", folder.string(),
                               error ? error.message() : system_error_text()));
}

void write_folder(const fs::path& folder, const FolderContent& files, bool may_replace) {
  prepare_output_folder(folder);
  remove_abandoned_drafts(folder);
  if (!may_replace && !fs::is_empty(folder)) {
    throw InputError(fmt::format(
        "{} is not empty; name a new folder, or add --force to replace files of the same names",
        folder.string()));
  }
  std::set<fs::path> inner_folders;
  for (const auto& file : files) inner_folders.insert((folder / file.first).parent_path());
  for (const fs::path& inner : inner_folders) {
    prepare_output_folder(inner);
    remove_abandoned_drafts(inner);
  }
  for (const auto& [name, content] : files) write_file(folder / name, content);
}

}  // namespace roundfold
