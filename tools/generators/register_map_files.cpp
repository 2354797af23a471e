// Writes the register map as SystemVerilog, C and Markdown.
#include <fmt/format.h>

#include "models/cycle/register_map.hpp"
#include "support/template.hpp"
#include "support/text.hpp"
#include "tools/generators/generated_files.hpp"

namespace roundfold {
namespace {

// IN_READY gives InReady.
std::string camel_case(std::string_view name) {
  std::string result;
  for (const auto word : split(name, '_')) result += word.front() + lower(word.substr(1));
  return result;
}

Json field_values(const RegisterField& field) {
  return {{"field", field.name},
          {"rtl_field", camel_case(field.name)},
          {"lowest_bit", field.lowest_bit},
          {"highest_bit", field.lowest_bit + field.bits - 1},
          {"is_wide", field.bits > 1},
          {"mask", fmt::format("{:08x}", field.mask())},
          {"meaning", field.meaning}};
}

Json register_values(const Register& entry) {
  Json values = {{"register", entry.name},
                 {"rtl_register", camel_case(entry.name)},
                 {"offset", fmt::format("{:02x}", entry.offset)},
                 {"access", entry.access},
                 {"meaning", entry.meaning},
                 {"plain_meaning", replace_all(entry.meaning, "`", "")}};
  for (const RegisterField& field : entry.fields) values["fields"].push_back(field_values(field));
  return values;
}

}  // namespace

FolderContent register_map_files() {
  Json values = {{"magic", fmt::format("{:08x}", register_map_magic)},
                 {"address_bits", register_address_bits},
                 {"top_address_bit", register_address_bits - 1}};
  for (const Register& entry : register_map) values["registers"].push_back(register_values(entry));

  FolderContent files;
  for (const fs::path file : {"rtl/bus/rf_bus_pkg.sv", "sw/driver/roundfold_registers.h",
                              "verif/buses/datasheet/register_table.md"}) {
    files[file.string()] =
        fill_template("tools/generators/" + file.filename().string() + ".in", values);
  }
  return files;
}

}  // namespace roundfold
