#include "app/integrate/export/core_export.hpp"

#include <fmt/format.h>

#include <cctype>

#include "app/integrate/export/bench.hpp"
#include "app/integrate/export/datasheet.hpp"
#include "app/integrate/export/sources.hpp"
#include "app/measure/hardware_point.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

constexpr std::array driver_sources{"roundfold_device.c", "roundfold_device.h",
                                    "roundfold_registers.h"};

constexpr const char* fusesoc_template = R"(CAPI=2:
name: roundfold:cores:{prefix}
description: "{design}"

filesets:
  rtl:
    file_type: systemVerilogSource
    files:
      - {files}
  bench:
    file_type: systemVerilogSource
    files:
      - {bench_file}

targets:
  default:
    filesets: [rtl]
    toplevel: {top}
  sim:
    filesets: [rtl, bench]
    toplevel: {bench}
    flow: sim
    flow_options:
      tool: icarus
      iverilog_options: [-g2012]
  lint:
    filesets: [rtl]
    toplevel: {top}
    flow: lint
    flow_options:
      tool: verilator
      verilator_options: [-Wall]
)";

constexpr const char* header_template =
    R"(/* The constants of {design}. Sizes are in bytes. */
#pragma once

#include "roundfold_device.h"
#include "roundfold_registers.h"

/* What `design` holds once the device is open. */
#define {name}_DESIGN {code:#010x}ul

#define {name}_KEY_BYTES {key} /* the most; 0 if it takes none, or the registers set no limit */
#define {name}_BLOCK_BYTES {block} /* 0 if each block has a size of its own */
#define {name}_TWEAK_BYTES {tweak}
#define {name}_DIGEST_BYTES {digest}
)";

std::string header_file(const CoreExport& exported) {
  return fmt::format("driver/{}_design.h", exported.prefix);
}

std::string header_text(const CoreExport& exported) {
  const CoreFacts core(exported.design);
  std::string name = exported.prefix;
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return fmt::format(header_template, fmt::arg("design", exported.design.name),
                     fmt::arg("name", name), fmt::arg("code", core.design_code),
                     fmt::arg("key", core.key_bytes), fmt::arg("block", core.block_bytes),
                     fmt::arg("tweak", core.tweak_bytes),
                     fmt::arg("digest", core.traits.digest_bits / 8));
}

std::string fusesoc_text(const CoreExport& exported) {
  return fmt::format(fusesoc_template, fmt::arg("prefix", exported.prefix),
                     fmt::arg("design", exported.design.name),
                     fmt::arg("files", join(exported.rtl_files(), "\n      - ")),
                     fmt::arg("bench_file", exported.bench_file()),
                     fmt::arg("top", exported.rtl.top), fmt::arg("bench", exported.bench()));
}

Json manifest_of(const CoreExport& exported) {
  Json core_rows = Json::array();
  for (const Row& row : exported.core_rows) core_rows.push_back(row_to_json(row));
  return document({{"algorithm", exported.design.algorithm},
                   {"design", exported.design.name},
                   {"params", params_of(exported.design)},
                   {"bus", exported.bus == Bus::none ? Json() : Json(name_of(exported.bus))},
                   {"prefix", exported.prefix},
                   {"top", exported.rtl.top},
                   {"files", exported.rtl_files()},
                   {"sources_sha256", HdlSnapshot(exported.rtl).sha256()},
                   {"bench_top", exported.bench()},
                   {"bench_files", Strings{exported.bench_file()}},
                   {"driver_files", exported.driver_files()},
                   {"cycles_per_block", json_number(exported.timing.cycles_per_block)},
                   {"latency_cycles", exported.timing.latency_cycles},
                   {"key_setup_cycles", exported.timing.key_setup_cycles},
                   {"top_row", exported.top_row ? row_to_json(*exported.top_row) : Json()},
                   {"core_rows", core_rows}});
}

}  // namespace

Strings CoreExport::rtl_files() const {
  Strings names;
  for (const auto& file : rtl.files) names.push_back("rtl/" + file.string());
  return names;
}

Strings CoreExport::driver_files() const {
  if (bus == Bus::none) return {};
  Strings names{header_file(*this)};
  for (const char* source : driver_sources) names.push_back(fmt::format("driver/{}", source));
  return names;
}

std::string CoreExport::bench() const { return renamed(bench_top, prefix); }

FolderContent files_of(const CoreExport& exported) {
  const std::string bench = bench_text(exported.design, exported.bus);
  FolderContent files{{"manifest.json", to_text(manifest_of(exported))},
                      {"files.f", join(exported.rtl_files(), "\n") + "\n"},
                      {exported.prefix + ".core", fusesoc_text(exported)},
                      {exported.bench_file(), renamed(bench, exported.prefix)},
                      {"datasheet.md", datasheet_text(exported)},
                      {"LICENSE", read_file(data_folder() / "LICENSE")}};
  for (const auto& [name, text] : exported.rtl.texts) files["rtl/" + name] = text;
  if (exported.bus == Bus::none) return files;

  files[header_file(exported)] = header_text(exported);
  for (const char* source : driver_sources) {
    files[fmt::format("driver/{}", source)] = read_file(data_folder() / "sw/driver" / source);
  }
  return files;
}

}  // namespace roundfold
