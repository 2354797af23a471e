// Where things are in a cache. A job's name is KIND-KEY.
//
//   KIND/KEY/         an entry; the time of its entry.json is that of its last use, and its
//                     entry.sha256 has the hash of each of its files
//   unfinished/NAME/  a job at work
//   failed/NAME/      the logs of one that failed
//   locks/NAME        held by whoever changes any of those three
//   users/KEY         held by each user of the cache, and dated when it began
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/json.hpp"

namespace roundfold::cache_layout {

inline constexpr const char* entry_file = "entry.json";
inline constexpr const char* checksums_file = "entry.sha256";
inline constexpr const char* unfinished = "unfinished";
inline constexpr const char* failed = "failed";
inline constexpr const char* locks = "locks";
inline constexpr const char* users = "users";

std::string key_of(const std::string& kind, const Json& inputs);
std::string random_key();
bool is_key(std::string_view text);
bool is_job_name(std::string_view text);

// What is in the folder, without links. Empty if it cannot be read.
std::vector<fs::path> paths_in(const fs::path& folder);

}  // namespace roundfold::cache_layout
