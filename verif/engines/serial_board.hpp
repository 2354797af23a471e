// The engine `serial`: the core on a board, run by the C driver over the board's UART.
#pragma once

#include <exception>

#include "sw/driver/roundfold_device.h"
#include "verif/engines/board_link.hpp"
#include "verif/engines/core_engine.hpp"

namespace roundfold {

class SerialBoard final : public CoreChannel {
 public:
  // From the name that the board gives.
  using DesignParser = Design (*)(std::string_view name);

  // Throws InputError for a wrong port, ToolError if no board answers, and CheckFailure if the
  // board has failed its self-test.
  SerialBoard(const std::string& port, DesignParser parse_design);
  SerialBoard(const SerialBoard&) = delete;
  SerialBoard& operator=(const SerialBoard&) = delete;

  // Wipes the board, if it has a key and can still be reached.
  ~SerialBoard() override;

  [[nodiscard]] const Design& design() const { return design_; }

  Bytes transform(const KeyMaterial& key, Message message) override;
  Bytes digest(const KeyMaterial& key, Message message, std::uint64_t repeats) override;

 private:
  void await_self_test();
  void identify(DesignParser parse_design);

  // Has the driver make `call` with this key loaded.
  void run(const KeyMaterial& key, const std::function<roundfold_device_status()>& call);
  void require(roundfold_device_status status);

  static std::uint32_t read_register(void* board, std::uint32_t offset) noexcept;
  static void write_register(void* board, std::uint32_t offset, std::uint32_t word) noexcept;

  BoardLink link_;
  Design design_;
  roundfold_device device_{};
  std::optional<KeyMaterial> loaded_key_;  // nothing until the driver is open, and after a failure
  std::exception_ptr thrown_;  // by the link, while the driver's C frames were beneath it
};

}  // namespace roundfold
