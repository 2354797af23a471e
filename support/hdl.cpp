#include "support/hdl.hpp"

#include <fmt/format.h>

#include "support/digest.hpp"

namespace roundfold {

std::vector<std::pair<std::string, std::string>> HdlDesign::parameter_texts() const {
  std::vector<std::pair<std::string, std::string>> all(literals.begin(), literals.end());
  for (const auto& [name, value] : parameters) all.emplace_back(name, std::to_string(value));
  return all;
}

HdlSnapshot::HdlSnapshot(HdlDesign design) : design_(std::move(design)) {
  std::string listing = design_.top + "\n";
  for (const auto& [name, value] : design_.parameter_texts()) {
    listing += fmt::format("{}={}\n", name, value);
  }
  for (const auto& file : design_.files) {
    texts_.push_back(design_.texts.contains(file) ? design_.texts.at(file) : read_file(file));
    listing += fmt::format("{}  {}\n", roundfold::sha256(texts_.back()), file.filename().string());
  }
  for (const auto& [name, text] : design_.texts) listing += name + roundfold::sha256(text);
  sha256_ = roundfold::sha256(listing);
}

std::vector<std::string> HdlSnapshot::write_to(const fs::path& folder) const {
  for (const auto& [name, text] : design_.texts) write_file(folder / name, text);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < texts_.size(); ++i) {
    names.push_back(design_.files[i].filename());
    write_file(folder / names.back(), texts_[i]);
  }
  return names;
}

}  // namespace roundfold
