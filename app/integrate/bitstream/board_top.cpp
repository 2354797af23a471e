#include "app/integrate/bitstream/board_top.hpp"

#include <fmt/format.h>

#include "support/locations.hpp"
#include "verif/buses/accelerator.hpp"
#include "verif/engines/serial_port.hpp"

namespace roundfold {
namespace {

std::string top_text(const Design& design, const Board& board, const BoardRom& rom) {
  ModulePorts ports;
  Connections host_ports;
  Connections accelerator_ports{{"clk_i", "clk_i"},
                                {"rst_ni", "rst_n"},
                                {"wipe_i", "1'b0"},
                                {"irq_o", "unused_irq"},
                                {"strobes_i", "4'hf"}};
  std::string nets =
      fmt::format("\n  logic rst_n, unused_irq;\n  {};\n  {};\n",
                  declaration("rom_index", rom.index_bits), declaration("rom_data", rom.data_bits));
  std::string ties;
  for (const Pin& pin : board.pins) {
    ports.push_back({pin.port, pin.is_input()});
    if (pin.port == held_high_port) {
      ties += fmt::format("\n  assign {} = 1'b1;\n", pin.port);
    } else {
      host_ports.emplace_back(pin.port, pin.port);
    }
  }
  extend(host_ports,
         {{"rom_index_o", "rom_index"}, {"rom_data_i", "rom_data"}, {"rst_no", "rst_n"}});
  for (const ModulePort& port : access_ports()) {
    if (port.name == "strobes_i") continue;
    const std::string net = port.name.substr(0, port.name.rfind('_'));
    nets += fmt::format("  {};\n", declaration(net, port.bits));
    host_ports.emplace_back(net + (port.is_input ? "_o" : "_i"), net);
    accelerator_ports.emplace_back(port.name, net);
  }

  const Connections host_parameters{{"ClocksPerBit", std::to_string(clocks_per_bit(board))},
                                    {"RomWords", std::to_string(rom.words)},
                                    {"LitLevel", board.lit_level ? "1'b1" : "1'b0"}};
  const Connections rom_ports{{"clk_i", "clk_i"}, {"index_i", "rom_index"}, {"data_o", "rom_data"}};
  const std::string instances =
      instance_text("rf_board_host", host_parameters, "u_host", host_ports) +
      instance_text(board_rom_module, {}, "u_rom", rom_ports) +
      instance_text(accelerator_top, {}, "u_accelerator", accelerator_ports);
  return module_text(fmt::format("The design {} on {}.", design.name, board.name), board_top_module,
                     ports, nets + ties + instances);
}

void add_module(HdlDesign& hdl, const std::string& name, const std::string& text) {
  hdl.files.emplace_back(name + ".sv");
  hdl.texts[name + ".sv"] = text;
}

}  // namespace

int clocks_per_bit(const Board& board) { return board.clock_mhz * 1'000'000 / serial_baud; }

HdlDesign board_rtl(const Design& design, const Board& board, const BoardRom& rom,
                    const fs::path& rtl_folder) {
  const fs::path folder = rtl_folder.empty() ? data_folder() / "rtl" : rtl_folder;
  HdlDesign hdl = accelerator_rtl(design, Bus::registers, folder);
  for (const char* part : {"pkg", "receiver", "transmitter", "bridge", "self_test", "host"}) {
    hdl.files.push_back(folder / fmt::format("board/rf_board_{}.sv", part));
  }
  add_module(hdl, board_rom_module, rom.text);
  add_module(hdl, board_top_module, top_text(design, board, rom));
  hdl.top = board_top_module;
  return hdl;
}

}  // namespace roundfold
