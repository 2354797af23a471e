#include "app/integrate/export/datasheet.hpp"

#include <fmt/format.h>

#include "app/integrate/export/sources.hpp"
#include "support/error.hpp"
#include "support/locations.hpp"
#include "verif/bench/simulation.hpp"

namespace roundfold {
namespace {

constexpr const char* opening_template = R"(# {design}

This folder is the roundfold design `{design}`, {where}.
It needs nothing else. Its licence is MIT, in `LICENSE`.

| Parameter | Value | Meaning |
|---|---|---|
{parameters}
## Using it

Read the files of `files.f`, in that order, as SystemVerilog. The top is `{top}`.
Any of these runs the bench, which prints `PASS` or ends with an error:

```sh
iverilog -g2012 -o bench.vvp -f files.f {bench_file} && vvp bench.vvp
verilator --binary --top-module {bench} -o bench -f files.f {bench_file} && obj_dir/bench
fusesoc --cores-root . run --target sim {prefix}
```

| Port | Direction | Bits |
|---|---|--:|
{ports}
## Cycles

These were counted in simulation of the core, which had passed {cases} random cases against its reference
model. They are for encryption or hashing, and leave out the time that a bus takes.

| Clocks | |
|---|--:|
| a block of {block_bits} bits, with every stage busy | {cycles} |
| a block, in one chained stream | {chained} |
| latency of one block | {latency} |
| a new key | {key} |

## Area and clock

)";

template <typename Value>
std::string cell(const std::optional<Value>& value) {
  return value ? fmt::format("{}", *value) : "";
}

std::string method_of(const Row& row) {
  Strings parts;
  const Json tools = row.provenance.value("tools", Json::object());
  for (const auto& [name, version] : tools.items()) {
    const bool is_flow = name == "yosys" || name.starts_with("nextpnr");
    if (is_flow && version.is_string()) parts.push_back(version.get<std::string>());
  }
  parts.push_back("seeds " + row.provenance.value("seeds", Json::array()).dump());
  if (row.note) parts.push_back(*row.note);
  return join(parts, "; ");
}

std::string line_of(const std::string& subject, const Row& row) {
  return fmt::format("| {} | `{}` | {} | {} | {} | {} | {} | {} | {} |\n", subject,
                     cell(row.device), row.status, cell(row.logic_cells), cell(row.luts),
                     cell(row.ffs), cell(row.brams), cell(row.fmax_mhz), method_of(row));
}

std::string area_and_clock(const CoreExport& exported) {
  std::string lines = exported.top_row ? line_of("this top", *exported.top_row) : "";
  for (const Row& row : exported.core_rows) lines += line_of("the core alone", row);
  std::string advice = exported.top_row
                           ? ""
                           : "This top has not been synthesized. To measure it, add a device to "
                             "`roundfold export`, as in `--device ice40-hx8k`.\n";
  if (lines.empty()) return advice;
  return "A cell is a LUT with its flip-flop. The clock is that after routing, with a register at "
         "each port.\n\n"
         "| Measured | Device | Status | Cells | LUTs | Flip-flops | RAMs | MHz | Method |\n"
         "|---|---|---|--:|--:|--:|--:|--:|---|\n" +
         lines + (advice.empty() ? "" : "\n" + advice);
}

std::string opening(const CoreExport& exported) {
  const Design& design = exported.design;
  std::string parameters;
  for (const auto& [name, value] : design.settings) {
    parameters += fmt::format("| `{}` | {} | {} |\n", name, value,
                              design.record->hardware->parameter(name, design).meaning);
  }
  const CoreFacts core(design);
  std::string ports;
  for (const ModulePort& port : ports_behind(exported.bus, core)) {
    ports +=
        fmt::format("| `{}` | {} | {} |\n", port.name, port.is_input ? "in" : "out", port.bits);
  }
  const CoreTiming& timing = exported.timing;
  return fmt::format(
      opening_template, fmt::arg("design", design.name),
      fmt::arg("where", exported.bus == Bus::none ? "with the core's own ports"
                                                  : "behind `" + name_of(exported.bus) + "`"),
      fmt::arg("parameters", parameters), fmt::arg("top", exported.rtl.top),
      fmt::arg("bench", exported.bench()), fmt::arg("bench_file", exported.bench_file()),
      fmt::arg("prefix", exported.prefix), fmt::arg("ports", ports),
      fmt::arg("cases", default_cases), fmt::arg("block_bits", 8 * design.block_bytes()),
      fmt::arg("cycles", rounded(timing.cycles_per_block, 3)),
      fmt::arg("chained", rounded(timing.chained_cycles_per_block, 3)),
      fmt::arg("latency", timing.latency_cycles),
      fmt::arg("key", core.traits.keyed ? std::to_string(timing.key_setup_cycles) : "takes none"));
}

// The other pages are not in the folder.
std::string without_links(std::string text) {
  for (auto middle = text.find("]("); middle != text.npos; middle = text.find("](")) {
    text.erase(middle, text.find(')', middle) + 1 - middle);
    text.erase(text.rfind('[', middle), 1);
  }
  return text;
}

// What stands under a heading of one of the manual's pages, under a new one.
std::string section(const std::string& page, const std::string& heading, const std::string& title) {
  const fs::path file = data_folder() / "docs/cores" / page;
  const std::string text = read_file(file);
  const std::string line = "\n## " + heading + "\n";
  const auto start = text.find(line);
  if (start == text.npos) {
    throw ToolError(fmt::format("{} has no section \"{}\"", file.string(), heading));
  }
  const auto from = start + line.size();
  const std::string body = without_links(text.substr(from, text.find("\n## ", from) - from));
  return fmt::format("\n## {}\n{}", title, body);
}

// Two families' folded cores share a page.
std::string page_of(const Design& design) {
  const std::string page = design.record->family + ".md";
  const std::string top = "`" + design.rtl({}).top + "`";
  return read_file(data_folder() / "docs/cores" / page).find(top) == std::string::npos ? "folded.md"
                                                                                       : page;
}

std::string from_the_manual(const CoreExport& exported) {
  const std::string page = page_of(exported.design);
  const std::string limits = section(page, "Limits", "Limits of the core");
  if (exported.bus == Bus::none) return limits + section(page, "Ports", "The ports");

  std::string text = limits + section("buses.md", "Ports", "The bus");
  if (exported.bus == Bus::axi4_stream) text += section("buses.md", "AXI4-Stream", "The streams");
  return text + section("buses.md", "The driver", "The driver") +
         section("buses.md", "Registers", "Registers");
}

}  // namespace

std::string datasheet_text(const CoreExport& exported) {
  return opening(exported) + area_and_clock(exported) +
         renamed(from_the_manual(exported), exported.prefix);
}

}  // namespace roundfold
