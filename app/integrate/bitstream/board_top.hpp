// All the RTL of a board image: a design behind its registers, the self-test and the UART.
#pragma once

#include "app/integrate/bitstream/self_test.hpp"
#include "fpga/boards/boards.hpp"

namespace roundfold {

inline constexpr const char* board_top_module = "rf_board_top";

int clocks_per_bit(const Board& board);

// The top has the board's ports. An empty `rtl_folder` means our own RTL.
HdlDesign board_rtl(const Design& design, const Board& board, const BoardRom& rom,
                    const fs::path& rtl_folder = {});

}  // namespace roundfold
