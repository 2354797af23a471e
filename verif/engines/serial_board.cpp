#include "verif/engines/serial_board.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "sw/driver/roundfold_registers.h"
#include "verif/buses/core_facts.hpp"
#include "verif/engines/board_protocol.hpp"

namespace roundfold {
namespace {

// A poll takes over a thousand of the board's clocks, and the driver allows any design two million.
constexpr std::uint32_t most_polls = 2000;

// As STATUS, it has every fault set, so the driver gives up at once.
constexpr std::uint32_t no_answer = ~std::uint32_t{0};

}  // namespace

SerialBoard::SerialBoard(const std::string& port, DesignParser parse_design) : link_(port) {
  link_.transact([&] {
    await_self_test();
    identify(parse_design);
  });
}

SerialBoard::~SerialBoard() {
  if (loaded_key_) roundfold_device_wipe(&device_);
}

void SerialBoard::await_self_test() {
  std::uint32_t step = 0;
  for (std::uint32_t polls = 0; polls < 2 * most_polls; ++polls) {
    const board_protocol::BoardState state(link_.read(board_protocol::board_register));
    if (state.version != board_protocol::version) {
      throw InputError(fmt::format(
          "the board on {} speaks version {} of the protocol, not {}; build its image again",
          link_.port(), state.version, board_protocol::version));
    }
    if (state.failed) {
      throw CheckFailure(fmt::format("the board on {} failed its self-test, at step {}",
                                     link_.port(), state.step));
    }
    if (state.passed) return;
    if (std::exchange(step, state.step) < state.step) polls = 0;
  }
  throw CheckFailure(
      fmt::format("the self-test of the board on {} is stuck at step {}", link_.port(), step));
}

void SerialBoard::identify(DesignParser parse_design) {
  std::string name;
  while (name.size() < board_protocol::name_bytes && name.find('\0') == std::string::npos) {
    const auto offset = static_cast<std::uint32_t>(name.size());
    const std::uint32_t word = link_.read(board_protocol::name_register + offset);
    for (unsigned shift = 0; shift < 32; shift += 8) name += static_cast<char>(word >> shift);
  }
  name = name.substr(0, name.find('\0'));
  design_ = at_place("the board on " + link_.port(), [&] { return parse_design(name); });
  if (link_.read(ROUNDFOLD_REG_DESIGN) != CoreFacts(design_).design_code) {
    throw CheckFailure(fmt::format("the board on {} is named {}, but its register DESIGN disagrees",
                                   link_.port(), design_.name));
  }
}

Bytes SerialBoard::transform(const KeyMaterial& key, Message message) {
  Bytes result(message.data.size());
  run(key, [&] {
    message.tweak.resize(device_.tweak_bytes);
    const roundfold_device_blocks job{.input = message.data.data(),
                                      .output = result.data(),
                                      .blocks = 1,
                                      .block_bits = message.bits.value_or(8 * result.size()),
                                      .tweak = message.tweak.data(),
                                      .tweak_step = 0};
    return (message.decrypt ? roundfold_device_decrypt : roundfold_device_encrypt)(&device_, &job);
  });
  return result;
}

Bytes SerialBoard::digest(const KeyMaterial& key, Message message, std::uint64_t repeats) {
  Bytes result;
  run(key, [&] {
    for (std::uint64_t i = 0; i < repeats; ++i) {
      require(roundfold_device_hash_update(&device_, message.data.data(), message.data.size()));
    }
    result.resize(device_.digest_bytes);
    return roundfold_device_hash_finish(&device_, result.data());
  });
  return result;
}

void SerialBoard::run(const KeyMaterial& key,
                      const std::function<roundfold_device_status()>& call) {
  link_.transact([&] {
    const std::optional<KeyMaterial> old_key = std::exchange(loaded_key_, std::nullopt);
    // Opening wipes whatever a failed attempt has left behind.
    if (!old_key) {
      require(roundfold_device_open(&device_, read_register, write_register, this, most_polls));
    }
    if (old_key != key && (device_.features & ROUNDFOLD_FEATURES_KEYED) != 0) {
      require(roundfold_device_set_key_bits(&device_, key.bytes.data(),
                                            key.bits.value_or(8 * key.bytes.size())));
    }
    require(call());
    loaded_key_ = key;
  });
}

void SerialBoard::require(roundfold_device_status status) {
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  if (status != ROUNDFOLD_DEVICE_OK) throw CheckFailure(roundfold_device_status_text(status));
}

std::uint32_t SerialBoard::read_register(void* board, std::uint32_t offset) noexcept {
  auto& self = *static_cast<SerialBoard*>(board);
  try {
    if (!self.thrown_) return self.link_.read(offset);
  } catch (...) {
    self.thrown_ = std::current_exception();
  }
  return no_answer;
}

void SerialBoard::write_register(void* board, std::uint32_t offset, std::uint32_t word) noexcept {
  auto& self = *static_cast<SerialBoard*>(board);
  if (!self.thrown_) self.link_.write(offset, word);
}

}  // namespace roundfold
