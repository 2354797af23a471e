// A piece of RTL as a tool needs it: sources, a top module and parameter values.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "support/job.hpp"

namespace roundfold {

struct HdlDesign {
  std::vector<fs::path> files;  // in reading order, packages first; their names differ
  std::string top;
  std::vector<std::pair<std::string, int>> parameters;
  std::map<std::string, std::string> literals{};  // more parameters, as Verilog writes them

  // Sources that are already read, by name: any of `files`, and what they include.
  std::map<std::string, std::string> texts{};

  // Where each text of someone else's core came from. Ours have none, and no hash covers these.
  std::map<std::string, std::string> origins{};

  [[nodiscard]] bool is_ours() const { return origins.empty(); }

  // Like `wish`, but no text has it, and scripts can take it without quotes.
  [[nodiscard]] std::string unused_name(std::string wish) const;

  // A tool's message, with the user's files in place of our copies of them.
  [[nodiscard]] std::string with_origins(std::string_view message) const;

  // Runs `action`, and does that to the message of any tool that fails or refuses the sources.
  template <typename Action>
  auto naming_origins(Action action) const {
    try {
      return action();
    } catch (const JobFailure& failure) {
      throw JobFailure(with_origins(failure.what()), failure.signal);
    } catch (const ProcessFailure& failure) {
      throw ProcessFailure(with_origins(failure.what()), failure.signal);
    } catch (const InputError& error) {
      throw InputError(with_origins(error.what()));
    }
  }

  // Both kinds.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> parameter_texts() const;
};

// By its ending.
bool is_vhdl(const fs::path& file);

// The sources as they were at one moment, so that an edit during a run cannot put results from one
// text under the hash of another.
class HdlSnapshot {
 public:
  explicit HdlSnapshot(HdlDesign design);

  [[nodiscard]] const HdlDesign& design() const { return design_; }

  // With every file among its texts.
  [[nodiscard]] HdlDesign read_design() const;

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
