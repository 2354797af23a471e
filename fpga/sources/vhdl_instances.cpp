#include "fpga/sources/vhdl_instances.hpp"

#include <fmt/format.h>

#include "fpga/sources/ghdl_verilog.hpp"
#include "fpga/sources/vhdl_conversion.hpp"
#include "support/verilog_outline.hpp"

namespace roundfold {
namespace {

// From #(.A(1), .B(2)) or #(1, 2), where `open` is the bracket.
Generics generics_given(const HdlTokens& tokens, std::size_t open, const VhdlEntity& entity) {
  Generics generics;
  const std::size_t close = tokens.closing(open);
  for (std::size_t first = open + 1; first < close;) {
    const std::size_t end = std::min(tokens.next(",", first), close);
    if (tokens[first].text == ".") {
      generics[tokens[first + 1].content()] = tokens.span(first + 3, end - 2);
    } else if (generics.size() < entity.generics.size()) {
      generics.emplace(entity.generics[generics.size()].name, tokens.span(first, end - 1));
    }
    first = end + 1;
  }
  return generics;
}

class VhdlReplacer {
 public:
  VhdlReplacer(const Cache& cache, HdlDesign& hdl, FolderContent files)
      : cache_(cache), hdl_(hdl), files_(std::move(files)) {}

  Strings latches;

  void replace_top() {
    const auto entity = find_entity(files_, hdl_.top);
    if (!entity) throw InputError("the sources have no module or entity named " + hdl_.top);
    const auto parameters = hdl_.parameter_texts();
    add_module(*entity, {parameters.begin(), parameters.end()}, hdl_.top);
    hdl_.parameters.clear();
    hdl_.literals.clear();
  }

  void replace_instances(const VerilogOutline& outline, const std::string& file) {
    const HdlTokens& tokens = outline.files().at(file).tokens;
    HdlEdits edits(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!starts_instance(tokens, i) || !outline.needs_token(file, i)) continue;
      if (outline.defines(tokens[i].content())) continue;
      if (const auto entity = find_entity(files_, tokens[i].content())) {
        replace_instance(tokens, i, *entity, edits);
      }
    }
    hdl_.texts[file] = edits.result();
  }

 private:
  struct Converted {
    std::string module;
    Strings ports;
  };

  Converted add_module(const VhdlEntity& entity, const Generics& generics,
                       const std::string& module) {
    const VhdlConversion conversion = convert_vhdl(cache_, files_, entity, generics, module);
    const std::string file = hdl_.unused_name(module + "_from_vhdl.sv");
    hdl_.texts[file] = conversion.verilog;
    hdl_.files.emplace_back(file);
    append(latches, conversion.latches);
    return {module, conversion.ports};
  }

  // GHDL fixes the generics, so each set of them is a module of its own.
  void replace_instance(const HdlTokens& tokens, std::size_t at, const VhdlEntity& entity,
                        HdlEdits& edits) {
    Generics generics;
    std::size_t instance = at + 1;
    if (tokens[instance].text == "#") {
      generics = generics_given(tokens, at + 2, entity);
      instance = tokens.closing(at + 2) + 1;
      edits.remove(at + 1, instance - 1);
    }
    const std::pair key(entity.name, generics);
    if (!converted_.contains(key)) {
      const std::string module = fmt::format("{}__vhdl{}", entity.name, converted_.size());
      converted_[key] = add_module(entity, generics, module);
    }
    edits.replace(at, converted_.at(key).module);

    const std::size_t end = tokens.next(";", instance);
    for (std::size_t i = instance; i < end; ++i) {
      if (tokens[i - 1].text != "." || tokens[i + 1].text != "(") continue;
      for (const std::string& port : converted_.at(key).ports) {
        if (lower(port) == lower(tokens[i].content())) edits.replace(i, ghdl::verilog_name(port));
      }
    }
  }

  const Cache& cache_;
  HdlDesign& hdl_;
  FolderContent files_;
  std::map<std::pair<std::string, Generics>, Converted> converted_;
};

}  // namespace

Strings replace_vhdl(const Cache& cache, HdlDesign& hdl) {
  FolderContent files;
  for (const fs::path& file : hdl.files) {
    if (is_vhdl(file)) files.insert(hdl.texts.extract(file));
  }
  if (files.empty()) return {};
  std::erase_if(hdl.files, is_vhdl);

  const HdlDesign verilog = hdl;
  const VerilogOutline outline(verilog);
  VhdlReplacer replacer(cache, hdl, in_one_library(files));
  if (!outline.defines(hdl.top)) replacer.replace_top();
  for (const auto& file : outline.files()) replacer.replace_instances(outline, file.first);
  return replacer.latches;
}

}  // namespace roundfold
