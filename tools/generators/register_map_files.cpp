// Writes the register map as SystemVerilog, C and Markdown.
#include <fmt/format.h>

#include "support/error.hpp"
#include "support/text.hpp"
#include "verif/buses/register_map.hpp"

namespace roundfold {
namespace {

constexpr const char* notice = "Written by roundfold-registers; do not edit.";

// IN_READY gives InReady.
std::string camel_case(const std::string& name) {
  std::string result;
  for (const auto word : split(name, '_')) result += word.front() + lower(word.substr(1));
  return result;
}

std::string rtl_package() {
  std::string text = fmt::format(
      "// The register map: each register's address, and the lowest bit of each field.\n// {}\n"
      "package rf_bus_pkg;\n\n  localparam logic [31:0] MagicValue = 32'h{:08x};\n",
      notice, register_map_magic);
  for (const Register& entry : register_map()) {
    const std::string name = camel_case(entry.name);
    text += fmt::format("\n  localparam logic [{}:0] {} = {}'h{:02x};\n", register_address_bits - 1,
                        name, register_address_bits, entry.offset);
    for (const RegisterField& field : entry.fields) {
      text += fmt::format("  localparam int {}{} = {};\n", name, camel_case(field.name),
                          field.lowest_bit);
    }
  }
  return text + "\nendpackage\n";
}

std::string c_header() {
  std::string text = fmt::format(
      R"(/* The register map: each register's offset in bytes, each field's mask, and the lowest bit of
 * those that are wider than one. {} */
#pragma once

#define ROUNDFOLD_MAGIC_VALUE {:#010x}ul
)",
      notice, register_map_magic);
  for (const Register& entry : register_map()) {
    text += fmt::format("\n/* {} */\n#define ROUNDFOLD_REG_{} {:#04x}u\n",
                        replace_all(entry.meaning, "`", ""), entry.name, entry.offset);
    for (const RegisterField& field : entry.fields) {
      const std::string name = fmt::format("ROUNDFOLD_{}_{}", entry.name, field.name);
      const std::uint32_t mask = ((1U << field.bits) - 1) << field.lowest_bit;
      text += fmt::format("#define {} {:#010x}ul\n", name, mask);
      if (field.bits > 1) text += fmt::format("#define {}_SHIFT {}\n", name, field.lowest_bit);
    }
  }
  return text;
}

std::string with_current_table(const fs::path& page) {
  const std::string start = "<!-- register map -->\n";
  const std::string text = read_file(page);
  const auto from = text.find(start);
  const auto to = text.find("<!-- end of the register map -->", from);
  if (to == text.npos) throw InputError(page.string() + " has no place for the register map");
  return text.substr(0, from) + start + register_table() + text.substr(to);
}

}  // namespace

std::string register_table() {
  std::string text = "| Offset | Register | Access | Bits | Field | Meaning |\n";
  text += "|---|---|---|---|---|---|\n";
  for (const Register& entry : register_map()) {
    text += fmt::format("| {:#04x} | `{}` | {} | | | {} |\n", entry.offset, entry.name,
                        entry.access, entry.meaning);
    for (const RegisterField& field : entry.fields) {
      std::string bits = std::to_string(field.lowest_bit);
      if (field.bits > 1) bits = fmt::format("{}:{}", field.lowest_bit + field.bits - 1, bits);
      text += fmt::format("| | | | {} | `{}` | {} |\n", bits, field.name, field.meaning);
    }
  }
  return text;
}

FolderContent register_map_files(const fs::path& checkout) {
  return {{"rtl/bus/rf_bus_pkg.sv", rtl_package()},
          {"sw/driver/roundfold_registers.h", c_header()},
          {"docs/cores/buses.md", with_current_table(checkout / "docs/cores/buses.md")}};
}

}  // namespace roundfold
