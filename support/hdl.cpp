#include "support/hdl.hpp"

#include <fmt/format.h>

#include "support/digest.hpp"

namespace roundfold {

HdlSnapshot::HdlSnapshot(HdlDesign design) : design_(std::move(design)) {
  std::string listing = design_.top + "\n";
  for (const auto& [name, value] : design_.parameters) {
    listing += fmt::format("{}={}\n", name, value);
  }
  for (const auto& file : design_.files) {
    texts_.push_back(read_file(file));
    listing += fmt::format("{}  {}\n", roundfold::sha256(texts_.back()), file.filename().string());
  }
  sha256_ = roundfold::sha256(listing);
}

std::vector<std::string> HdlSnapshot::write_to(const fs::path& folder) const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < texts_.size(); ++i) {
    names.push_back(design_.files[i].filename());
    write_file(folder / names.back(), texts_[i]);
  }
  return names;
}

}  // namespace roundfold
