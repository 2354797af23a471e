#include "app/integrate/bitstream/self_test.hpp"

#include <fmt/format.h>

#include <bit>

#include "app/integrate/export/bench_steps.hpp"
#include "support/error.hpp"
#include "sw/driver/roundfold_registers.h"
#include "verif/engines/board_protocol.hpp"

namespace roundfold {
namespace {

constexpr std::size_t rom_bits = 42;  // rf_board_pkg::RomBits

// A key that is a whole table takes several block RAMs, so all the messages share the first.
std::vector<BenchKey> test_vectors(const Design& design, const CoreFacts& core) {
  std::vector<BenchKey> groups = bench_vectors(design, core);
  if (!core.traits.key_is_table) return groups;
  BenchKey kept = groups.front();
  for (const BenchKey& group : std::span(groups).subspan(1)) {
    for (const BenchMessage& entry : group.messages) {
      const Bytes result = design.result(kept.key, entry.message).value();
      kept.messages.push_back({entry.message, result});
    }
  }
  return {kept};
}

// Word 0 is never read, because the register BOARD is in its place.
std::string name_lines(const std::string& name) {
  if (name.size() > board_protocol::name_bytes) {
    throw InputError("the name " + name + " is too long for a board's registers");
  }
  Bytes bytes(4);
  bytes.insert(bytes.end(), name.begin(), name.end());
  bytes.resize(4 + board_protocol::name_bytes);
  std::string lines = "    // The design's name\n";
  for (std::size_t at = 0; at < bytes.size(); at += 4) {
    const Bytes highest_first{bytes[at + 3], bytes[at + 2], bytes[at + 1], bytes[at]};
    lines += fmt::format("    cells[{}] = {}'h{};\n", at / 4, rom_bits, to_hex(highest_first));
  }
  return lines;
}

std::string module_of(const BoardRom& rom, const std::string& name, const std::string& lines) {
  const ModulePorts ports{
      {"clk_i", true}, {"index_i", true, rom.index_bits}, {"data_o", false, rom.data_bits}};
  const std::string body = fmt::format(R"(
  {}[{}];

  always_ff @(posedge clk_i) data_o <= cells[index_i];

  initial begin
{}  end
)",
                                       declaration("cells", rom.data_bits), rom.words, lines);
  return module_text("The self-test of " + name + ".", board_rom_module, ports, body);
}

}  // namespace

BoardRom board_rom(const Design& design) {
  const CoreFacts core(design);
  const std::vector<BenchKey> vectors = test_vectors(design, core);
  std::vector<BenchStep> steps = bench_steps(Bus::registers, core, vectors);
  // The steps include a refusal, and a host should not find that fault waiting.
  steps.push_back(
      {"Write", fmt::format("{:02x}_{:08x}", ROUNDFOLD_REG_CONTROL, ROUNDFOLD_CONTROL_CLEAR)});

  BoardRom rom{};
  rom.words = board_protocol::first_step;
  std::string lines = name_lines(design.name);
  for (const BenchStep& step : steps) {
    if (!step.heading.empty()) {
      lines += fmt::format("    // {}\n", step.heading);
      rom.parts[rom.words - board_protocol::first_step] = step.heading;
    }
    lines += fmt::format("    cells[{}] = {{rf_board_pkg::{}, 40'h{}}};\n", rom.words++, step.kind,
                         step.hex);
  }
  for (const BenchKey& group : vectors) rom.answers += group.messages.size();
  rom.index_bits = std::bit_width(rom.words - 1);
  rom.data_bits = rom_bits;
  rom.text = module_of(rom, design.name, lines);
  return rom;
}

}  // namespace roundfold
