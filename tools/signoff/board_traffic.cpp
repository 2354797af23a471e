#include <cstring>

#include "models/cycle/register_map.hpp"
#include "sw/driver/roundfold_registers.h"
#include "tools/signoff/wrapper_traffic.hpp"
#include "verif/engines/board_protocol.hpp"

namespace roundfold::signoff {
namespace {

using board_protocol::BoardState;
using board_protocol::read_frame;
using board_protocol::write_frame;

constexpr std::uint64_t board_reset_clocks = 65536;
constexpr int damaged_frames = 60;
constexpr int most_polls_of_a_board = 20;

class BoardHost {
 public:
  BoardHost(SimulatedBoard& board, std::uint64_t seed) : board_(board), random_(seed) {}

  void watch_self_test(bool passes) {
    hold_to(board_.exchange(read_frame(ROUNDFOLD_REG_MAGIC)).empty(), "a board in reset is silent");
    hold_to(board_.leds() == SimulatedBoard::Leds{true, true}, "both LEDs are lit at first");
    while (board_.clocks() < board_reset_clocks) board_.exchange({});
    if (passes) {
      const BoardState early(read(board_protocol::board_register));
      hold_to(!early.passed && !early.failed, "there is no verdict while the self-test runs");
      hold_to(read(ROUNDFOLD_REG_MAGIC) == 0, "the self-test has the registers to itself");
    }
    hold_to(board_.await_self_test() == SimulatedBoard::Leds{passes, !passes},
            "one LED gives the verdict");
    const BoardState state(read(board_protocol::board_register));
    hold_to(state.passed == passes && state.failed != passes, "BOARD gives the verdict");
    hold_to(state.version == board_protocol::version, "BOARD gives the protocol's version");
    hold_to(read(ROUNDFOLD_REG_MAGIC) == register_map_magic, "the host then has the registers");
  }

  void check_name(const std::string& name) {
    Bytes expected(name.begin(), name.end());
    expected.resize(board_protocol::name_bytes);
    Bytes found;
    write(board_protocol::name_register, 0);
    while (found.size() < expected.size()) {
      append_word(found, read(board_protocol::name_register + found.size()));
    }
    hold_to(found == expected, "NAME gives the design's name");
    hold_to((read(ROUNDFOLD_REG_STATUS) & ROUNDFOLD_STATUS_REFUSED) == 0,
            "the board's offsets do not reach the accelerator");
  }

  void encrypt_a_block(const Design& design) {
    const KeyMaterial key{design.random_key(random_)};
    Message message = design.random_message(random_);
    message.decrypt = false;
    write_words(key.bytes, ROUNDFOLD_REG_KEY, ROUNDFOLD_REG_KEY_LAST);
    write_words(message.tweak, ROUNDFOLD_REG_DATA_IN, ROUNDFOLD_REG_DATA_IN);
    write_words(message.data, ROUNDFOLD_REG_DATA_IN, ROUNDFOLD_REG_DATA_IN);
    Bytes result;
    while (result.size() < message.data.size()) {
      await(ROUNDFOLD_STATUS_OUT_VALID);
      append_word(result, read(ROUNDFOLD_REG_DATA_OUT));
    }
    hold_to(result == design.result(key, message), "a block gets the reference's result");
  }

  void damage_frames() {
    for (int i = 0; i < damaged_frames; ++i) {
      const auto value = static_cast<std::uint32_t>(random_() % 8);
      write(ROUNDFOLD_REG_IRQ_ENABLE, value);
      board_.exchange(damaged(write_frame(ROUNDFOLD_REG_IRQ_ENABLE, value ^ 7)));
      hold_to(ask(ROUNDFOLD_REG_MAGIC).saw_damage, "damage is reported");
      hold_to(read(ROUNDFOLD_REG_IRQ_ENABLE) == value, "a damaged write is dropped");
    }

    const Bytes one_read = read_frame(ROUNDFOLD_REG_MAGIC);
    Bytes two_reads = one_read;
    two_reads.insert(two_reads.end(), one_read.begin(), one_read.end());
    hold_to(board_.exchange(two_reads).size() == board_protocol::reply_bytes &&
                ask(ROUNDFOLD_REG_MAGIC).saw_damage,
            "a read that comes too soon is dropped and reported");
  }

  // A glitch is no byte, and neither is a break, which has no stop bit.
  void disturb_the_line() {
    for (const double bits : {0.25, 9.75}) {
      board_.pull_low(bits);
      board_.exchange({});
      hold_to(read(ROUNDFOLD_REG_MAGIC) == register_map_magic, "noise on the line is ignored");
    }
  }

 private:
  static void append_word(Bytes& bytes, std::uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) bytes.push_back(word >> shift & 0xff);
  }

  // Loses a byte, or changes a bit that says neither where a frame starts nor how long it is.
  Bytes damaged(Bytes frame) {
    const auto place = frame.begin() + static_cast<std::ptrdiff_t>(random_() % frame.size());
    if (random_() % 2 == 0) {
      frame.erase(place);
    } else {
      *place ^= static_cast<std::uint8_t>(1U << random_() % 6);
    }
    return frame;
  }

  board_protocol::Reply ask(std::uint32_t offset) {
    const auto reply = board_protocol::parse_reply(board_.exchange(read_frame(offset)));
    if (!reply || reply->address != offset) throw CheckFailure("a read got no sound reply");
    return *reply;
  }

  std::uint32_t read(std::size_t offset) {
    const board_protocol::Reply reply = ask(static_cast<std::uint32_t>(offset));
    hold_to(!reply.saw_damage, "only damage is reported, and only once");
    return reply.word;
  }

  void write(std::uint32_t offset, std::uint32_t word) {
    hold_to(board_.exchange(write_frame(offset, word)).empty(), "a write has no reply");
  }

  void await(std::uint32_t bit) {
    for (int polls = 0; (read(ROUNDFOLD_REG_STATUS) & bit) == 0; ++polls) {
      hold_to(polls < most_polls_of_a_board, "the core works");
    }
  }

  void write_words(const Bytes& bytes, std::uint32_t offset, std::uint32_t last_offset) {
    for (std::size_t start = 0; start < bytes.size(); start += 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, &bytes[start], sizeof word);
      await(ROUNDFOLD_STATUS_IN_READY);
      write(start + 4 == bytes.size() ? last_offset : offset, word);
    }
  }

  SimulatedBoard& board_;
  Random random_;
};

}  // namespace

void run_board_traffic(const Design& design, const Design& rom_design, SimulatedBoard& board,
                       std::uint64_t seed) {
  BoardHost host(board, seed);
  host.watch_self_test(design.name == rom_design.name);
  host.check_name(rom_design.name);
  host.encrypt_a_block(design);
  host.damage_frames();
  host.disturb_the_line();
}

}  // namespace roundfold::signoff
