// What SUPERCOP's own build would do for one of its hashes.
#pragma once

#include <functional>
#include <optional>

#include "support/files.hpp"

namespace roundfold::supercop {

inline constexpr const char* hash_function = "crypto_hash";

// The folder itself if it has sources. Otherwise it is the one within that is named for the
// algorithm, or `ref`, or the only one. Throws InputError if that leaves a choice.
fs::path implementation_in(const fs::path& folder, const std::string& algorithm,
                           const std::function<bool(const fs::path&)>& has_sources);

// The compression function's folder that a header stands for, in the same tree as `file`.
std::optional<fs::path> folder_behind(const std::string& header, const fs::path& file);

// If SUPERCOP would write a header of that name.
std::optional<std::string> header(const std::string& name, const std::string& api_header);

std::string model_source(const std::string& algorithm);

}  // namespace roundfold::supercop
