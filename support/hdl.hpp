// A piece of RTL as a tool needs it: sources, a top module and parameter values.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "support/files.hpp"

namespace roundfold {

struct HdlDesign {
  std::vector<fs::path> files;  // in reading order, packages first; their names differ
  std::string top;
  std::vector<std::pair<std::string, int>> parameters;
  std::map<std::string, std::string> literals{};  // more parameters, as Verilog writes them

  // Sources that are already read, by name: any of `files`, and what they include.
  std::map<std::string, std::string> texts{};

  // Both kinds.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> parameter_texts() const;
};

// The sources as they were at one moment, so that an edit during a run cannot put results from one
// text under the hash of another.
class HdlSnapshot {
 public:
  explicit HdlSnapshot(HdlDesign design);

  [[nodiscard]] const HdlDesign& design() const { return design_; }

  // Of the sources, the top and the parameters.
  [[nodiscard]] const std::string& sha256() const { return sha256_; }

  // Returns the files' names.
  std::vector<std::string> write_to(const fs::path& folder) const;

 private:
  HdlDesign design_;
  std::vector<std::string> texts_;
  std::string sha256_;
};

}  // namespace roundfold
