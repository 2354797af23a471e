#include "fpga/boards/boards.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace roundfold {

// It has no flag that gives its version.
const ToolSpec icepack_spec{.name = "icepack",
                            .program = "yowasp-icepack",
                            .variable = "ROUNDFOLD_ICEPACK",
                            .remedy = "run roundfold doctor --install",
                            .version_flag = "",
                            .pinned = true};

const ToolSpec ecppack_spec{.name = "ecppack",
                            .program = "yowasp-ecppack",
                            .variable = "ROUNDFOLD_ECPPACK",
                            .remedy = "run roundfold doctor --install",
                            .pinned = true};

namespace {

// Without this, a line that nothing drives would be read as bytes.
bool is_pulled_up(const Pin& pin) { return pin.port == "uart_rx_i"; }

std::string pcf_text(const Board& board) {
  std::string text;
  for (const Pin& pin : board.pins) {
    text += fmt::format("set_io {}{} {}\n", is_pulled_up(pin) ? "-pullup yes " : "", pin.port,
                        pin.site);
  }
  return text;
}

std::string lpf_text(const Board& board) {
  std::string text = "SYSCONFIG CONFIG_IOVOLTAGE=3.3;\n";
  for (const Pin& pin : board.pins) {
    text += fmt::format("LOCATE COMP \"{}\" SITE \"{}\";\n", pin.port, pin.site);
    text += fmt::format("IOBUF PORT \"{}\" IO_TYPE=LVCMOS33 PULLMODE={}{};\n", pin.port,
                        is_pulled_up(pin) ? "UP" : "NONE", pin.is_input() ? "" : " DRIVE=4");
  }
  return text;
}

// docs/reference/bitstream.md names the source of each board's pins.
const std::vector<Board>& boards() {
  static const ImageFormat ice40{"pcf", pcf_text, "--asc", &icepack_spec, {}, "bin"};
  static const ImageFormat ecp5{"lpf", lpf_text, "--textcfg", &ecppack_spec, {"--compress"}, "bit"};

  static const std::vector<Board> all{
      {.name = "icebreaker",
       .device = "ice40-up5k",
       .format = &ice40,
       .clock_mhz = 12,
       .pins = {{"clk_i", "35"},
                {"uart_rx_i", "6"},
                {"uart_tx_o", "9"},
                {"led_pass_o", "37"},
                {"led_fail_o", "11"}},
       .lit_level = false,
       .loader_flags = "-b ice40_generic -f"},
      {.name = "hx8k-breakout",
       .device = "ice40-hx8k",
       .format = &ice40,
       .clock_mhz = 12,
       .pins = {{"clk_i", "J3"},
                {"uart_rx_i", "B10"},
                {"uart_tx_o", "B12"},
                {"led_pass_o", "C3"},
                {"led_fail_o", "B5"}},
       .lit_level = true,
       .loader_flags = "-b ice40_generic -f"},
      {.name = "ulx3s-85f",
       .device = "ecp5-85k",
       .format = &ecp5,
       .clock_mhz = 25,
       .pins = {{"clk_i", "G2"},
                {"uart_rx_i", "M1"},
                {"uart_tx_o", "L4"},
                {"led_pass_o", "C1"},
                {"led_fail_o", "B2"},
                // The ESP32's GPIO0, which is held high so that it does not restart the board.
                {held_high_port, "L2"}},
       .lit_level = true,
       .loader_flags = "-b ulx3s"}};
  return all;
}

}  // namespace

Strings board_names() {
  Strings names;
  for (const Board& board : boards()) names.push_back(board.name);
  return names;
}

const Board& board_named(const std::string& name) {
  require_known("board", lower(name), board_names());
  return *std::ranges::find(boards(), lower(name), &Board::name);
}

}  // namespace roundfold
