// Reading users' text files, and writing files so that none is ever seen half-written.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <map>
#include <string>
#include <string_view>

namespace roundfold {

namespace fs = std::filesystem;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

struct TextLimits {
  std::size_t file_bytes;
  std::size_t line_bytes;
};

// The bytes of a file or pipe. Throws InputError.
std::string read_file(const fs::path& path,
                      std::size_t most_bytes = std::numeric_limits<std::size_t>::max());

// As UTF-8 without a byte-order mark. `path` is for the message of an InputError.
std::string decode_text(std::string text, const fs::path& path);

// A text file as UTF-8 with "\n" line ends, whatever its line ends and byte-order mark.
std::string read_text(const fs::path& path, TextLimits limits);

// Replaces the file in one step. Throws ToolError.
void write_file(const fs::path& path, std::string_view content);

// Creates a folder that the user named for output, and checks that it can be written to.
void prepare_output_folder(const fs::path& folder);

using FolderContent = std::map<std::string, std::string>;  // by each file's name

// Throws InputError if the folder has anything in it, unless `may_replace` (--force).
void write_folder(const fs::path& folder, const FolderContent& files, bool may_replace);

// What `errno` says, in words.
std::string system_error_text();

}  // namespace roundfold
