// Which modules and packages a design's Verilog defines, and which of them its top needs.
#pragma once

#include <set>

#include "support/hdl.hpp"
#include "support/hdl_tokens.hpp"
#include "support/text.hpp"

namespace roundfold {

// A module, package, interface or the like.
struct VerilogUnit {
  Strings names;  // several if an `ifdef chooses its header
  std::size_t first;
  std::size_t last;
  bool is_package;
  bool has_ports;
};

std::vector<VerilogUnit> units_in(const HdlTokens& tokens);

// Whether an instance of a module of this name starts here.
bool starts_instance(const HdlTokens& tokens, std::size_t at);

struct VerilogFile {
  HdlTokens tokens;
  std::vector<VerilogUnit> units{};
  std::set<std::string> includers{};
  bool is_included_in_unit = false;
};

// It does not preprocess, so it takes every branch of an `ifdef, and errs towards what is needed.
class VerilogOutline {
 public:
  // Of its `files` and what they include. The design must outlive it.
  explicit VerilogOutline(const HdlDesign& hdl);

  [[nodiscard]] const std::map<std::string, VerilogFile>& files() const { return files_; }

  [[nodiscard]] bool defines(const std::string& name) const { return defined_.contains(name); }
  [[nodiscard]] bool needs(const VerilogUnit& unit) const;
  [[nodiscard]] bool needs_file(const std::string& name) const;

  // False within a unit that is not needed.
  [[nodiscard]] bool needs_token(const std::string& file, std::size_t at) const;

  // The modules that it needs and does not define.
  [[nodiscard]] std::set<std::string> missing() const;

 private:
  void read(const HdlDesign& hdl, const std::string& name);
  void link(const std::string& name, const VerilogFile& file);
  void reach(const std::string& node);

  std::map<std::string, VerilogFile> files_;
  std::map<std::string, bool> defined_;  // whether any mention of the name may be a use

  // Between units, macros (`NAME) and what lies outside both in a file (/NAME).
  std::map<std::string, std::set<std::string>> uses_;
  std::set<std::string> reached_;
};

}  // namespace roundfold
