#include "support/hdl.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/digest.hpp"

namespace roundfold {

std::vector<std::pair<std::string, std::string>> HdlDesign::parameter_texts() const {
  std::vector<std::pair<std::string, std::string>> all(literals.begin(), literals.end());
  for (const auto& [name, value] : parameters) all.emplace_back(name, std::to_string(value));
  return all;
}

std::string HdlDesign::unused_name(std::string wish) const {
  std::ranges::replace_if(
      wish, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; }, '_');
  // The tools have files of their own beside it.
  const Strings taken{"top.sv",       "rf_harness.sv", "rf_replay.sv", "gates.v",
                      "converted.sv", "obj",           "tmp",          "read.txt",
                      "cells.txt",    "latches.txt",   "recording.txt"};
  while (texts.contains(wish) || contains(taken, wish)) wish.insert(0, "_");
  return wish;
}

std::string HdlDesign::with_origins(std::string_view message) const {
  const auto is_of_path = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '/';
  };
  std::string named;
  while (!message.empty()) {
    const auto length = std::ranges::find_if_not(message, is_of_path) - message.begin();
    const std::string word(message.substr(0, std::max<std::size_t>(length, 1)));
    message.remove_prefix(word.size());
    named += origins.contains(word) ? origins.at(word) : word;
  }
  return named;
}

bool is_vhdl(const fs::path& file) {
  return contains({".vhd", ".vhdl"}, lower(file.extension().string()));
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

HdlDesign HdlSnapshot::read_design() const {
  HdlDesign read = design_;
  for (std::size_t i = 0; i < texts_.size(); ++i) {
    read.files[i] = read.files[i].filename();
    read.texts[read.files[i]] = texts_[i];
  }
  return read;
}

std::vector<std::string> HdlSnapshot::write_to(const fs::path& folder) const {
  for (const auto& [name, text] : design_.texts) {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, text);
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < texts_.size(); ++i) {
    names.push_back(design_.files[i].filename());
    write_file(folder / names.back(), texts_[i]);
  }
  return names;
}

}  // namespace roundfold
