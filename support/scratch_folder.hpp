// A new temporary folder that is removed with this object.
#pragma once

#include <cstdlib>
#include <string>

#include "support/error.hpp"
#include "support/files.hpp"

namespace roundfold {

class ScratchFolder {
 public:
  explicit ScratchFolder(const std::string& prefix = "roundfold-") {
    std::string name = fs::absolute(fs::temp_directory_path()) / (prefix + "XXXXXX");
    if (mkdtemp(name.data()) == nullptr) {
      throw ToolError("cannot create " + name + ": " + system_error_text());
    }
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace roundfold
