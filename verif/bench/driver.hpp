// Plays the host of a Core: cuts keys and messages into beats, keeps the valid/ready rules, holds
// the core to them, and gathers its results. Throws DifferenceFound if the core breaks them or
// hangs.
#pragma once

#include <cstdint>
#include <optional>

#include "verif/families/family.hpp"

namespace roundfold {

// What the host is willing to do on one clock. A beat once offered stays offered.
struct Pace {
  bool offer = true;
  bool take_output = true;
  bool reset = false;
  bool wipe = false;
};

// What was completed on one clock.
struct Transfers {
  std::optional<Bytes> key;
  std::optional<Message> message;
  std::optional<Bytes> result;
  bool stalled = false;
  bool cleared = false;  // by a reset or a wipe, after the transfers above
};

class Driver {
 public:
  // Resets the core.
  explicit Driver(Core& core);

  [[nodiscard]] std::uint64_t cycle() const { return cycle_; }
  [[nodiscard]] bool key_pending() const { return key_.has_value(); }
  [[nodiscard]] bool message_pending() const { return message_.has_value(); }

  // Only while none is pending. A reset or wipe drops what is.
  void send_key(Bytes key) { key_ = std::move(key); }
  void send(Message message) { message_ = std::move(message); }

  // Puts noise on the payload of channels that offer nothing, which a core must ignore.
  void scramble_idle_lines(Random& random);

  Transfers step(const Pace& pace = {});

  // Steps at full pace until the message, which is sent now, has been answered.
  Bytes exchange(Message message);

 private:
  void offer_beats();
  void check_protocol(const Outputs& outputs);
  void collect(const Outputs& outputs, Transfers& transfers);
  void drop_work();
  [[noreturn]] void fail(const std::string& rule, const std::string& signal,
                         const std::string& expected, const std::string& actual) const;

  Core& core_;
  std::size_t key_beat_bytes_;
  std::size_t in_beat_bytes_;
  std::size_t out_beat_bytes_;
  bool out_has_last_;

  Inputs pins_;
  std::uint64_t cycle_ = 0;
  std::uint64_t quiet_cycles_ = 0;

  std::optional<Bytes> key_;
  std::size_t key_sent_ = 0;
  std::optional<Message> message_;
  std::size_t message_sent_ = 0;
  Bytes result_;
  std::optional<Beat> stalled_;
};

}  // namespace roundfold
