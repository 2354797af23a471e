// The frames and registers of a board's UART, as rtl/board has them and
// docs/reference/board-protocol.md tells.
#pragma once

#include <cstdint>
#include <optional>

#include "support/text.hpp"

namespace roundfold::board_protocol {

inline constexpr std::uint32_t board_register = 0x80;
inline constexpr std::uint32_t name_register = 0x84;
inline constexpr std::size_t name_bytes = 124;
inline constexpr std::uint32_t version = 1;

// The fields of the register BOARD.
struct BoardState {
  explicit BoardState(std::uint32_t word);

  bool passed;
  bool failed;
  std::uint32_t version;
  std::uint32_t step;  // that the self-test has reached, from 0
};

// The index in the ROM of step 0. The words before it are the registers from BOARD on.
inline constexpr std::uint32_t first_step = 32;

inline constexpr std::size_t reply_bytes = 7;

struct Reply {
  std::uint32_t address;
  std::uint32_t word;
  bool saw_damage;  // since the reply before
};

Bytes read_frame(std::uint32_t address);
Bytes write_frame(std::uint32_t address, std::uint32_t word);

// Nothing, unless the bytes are one whole reply.
std::optional<Reply> parse_reply(const Bytes& frame);

}  // namespace roundfold::board_protocol
