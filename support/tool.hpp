// Finds the programs that roundfold runs, and their versions.
#pragma once

#include <string>

#include "support/process.hpp"

namespace roundfold {

struct ToolSpec {
  std::string name;
  std::string program;   // looked for on PATH
  std::string variable;  // names another program to use
  std::string remedy;
  std::string version_flag = "--version";
  bool pinned = false;  // a YoWASP build in the private environment, and not looked for on PATH
};

struct Tool {
  std::string name;
  fs::path path;
  std::string version;
  Environment environment;
};

// Asks each program for its version once. Throws a ToolError that tells how to get the tool.
const Tool& find_tool(const ToolSpec& spec);

// The words before the tool's arguments. A YoWASP build goes through the script that looks after
// its compiled code, so that a job's `rerun.sh` is as safe on another machine as the job was.
Strings launch_words(const Tool& tool);

// What the tool prints for a quick question.
std::string ask_tool(const Tool& tool, const Strings& arguments);

}  // namespace roundfold
