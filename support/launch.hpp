// How a tool is started.
#pragma once

#include "support/locations.hpp"
#include "support/tool.hpp"

namespace roundfold {

// The words before the tool's arguments. A YoWASP build goes through the script that looks after
// its compiled code, so that a job's `rerun.sh` is as safe on another machine as the job was.
inline Strings launch_words(const Tool& tool) {
  if (!tool.path.filename().string().starts_with("yowasp-")) return {tool.path};
  return {"/bin/sh", data_folder() / "scripts/run-yowasp", tool.path};
}

}  // namespace roundfold
