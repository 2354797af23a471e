// Plays the host of a Core: cuts keys and messages into beats, keeps the rules of the ports
// unless it is told to break one, holds the core to them, and gathers its results. Throws
// DifferenceFound if the core breaks them or hangs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "verif/record/design.hpp"

namespace roundfold {

// What the host is willing to do on one clock. A beat once offered stays offered, unless it is
// withdrawn.
struct Pace {
  bool offer = true;
  bool take_output = true;
  bool withdraw = false;  // the beats on offer, until a later clock
  bool reset = false;
  bool wipe = false;
  std::size_t ids_skipped = 0;  // with 0, the ids that have a message take turns
};

// Marks a key or message as illegal, and says what is wrong with one of its beats, if anything.
struct Misstep {
  std::size_t beat = 0;                 // from 0, with those of a leading tweak
  std::optional<std::uint32_t> bits{};  // in place of its true length
  bool ends_early = false;              // it is marked as last, and the rest is never sent
};

// What was completed on one clock.
struct Transfers {
  std::optional<KeyMaterial> key;
  std::optional<Message> message;
  std::optional<Bytes> result;
  std::uint8_t result_id = 0;
  bool key_is_illegal = false;
  bool message_is_illegal = false;
  bool result_is_error = false;
  bool first_beat = false;  // of a message
  bool key_offered = false;
  bool withdrawn = false;
  bool stalled = false;
  bool cleared = false;  // by a reset or a wipe, after the transfers above
};

class Driver {
 public:
  // Resets the core.
  explicit Driver(Core& core);

  [[nodiscard]] std::uint64_t cycle() const { return cycle_; }
  [[nodiscard]] std::size_t out_beat_bytes() const { return out_beat_bytes_; }
  [[nodiscard]] bool can_wipe() const { return core_.ports().contains("wipe_i"); }
  [[nodiscard]] bool key_pending() const { return key_.has_value(); }
  [[nodiscard]] bool message_pending(std::size_t id = 0) const {
    return streams_[id].message.has_value();
  }

  // Some of its beats have passed, and not all. A result counts from when it is first stalled.
  [[nodiscard]] bool key_is_part_way() const { return key_is_part_way_; }
  [[nodiscard]] bool message_is_part_way() const { return messages_part_way_ > 0; }
  [[nodiscard]] bool result_is_part_way() const { return stalled_ || result_is_part_way_; }

  // Someone else's core may take a stalled output away as soon as a reset or wipe begins.
  void allow_asynchronous_clear() { clears_at_once_ = true; }

  // Only while none is pending, or none with that id. A reset or wipe drops what is.
  void send_key(Bytes key, std::optional<std::size_t> bits = {},
                std::optional<Misstep> misstep = {});
  void send(Message message, std::optional<Misstep> misstep = {});

  // Puts noise on the payload of channels that offer nothing, which a core must ignore.
  void scramble_idle_lines(Random& random);

  Transfers step(const Pace& pace = {});

  // Steps at full pace until the message, which is sent now, has been answered. A long one can be
  // given as whole beats of data that are sent `repeats` times over. Throws CheckFailure if the
  // answer is an error.
  Bytes exchange(Message message, std::uint64_t repeats = 1);

 private:
  // The message on its way in, and the result on its way out, under one id.
  struct Stream {
    std::optional<Message> message;
    std::optional<Misstep> misstep;
    bool begun = false;
    std::size_t sent = 0;  // bytes that have passed, with those of a leading tweak
    std::uint64_t repeats = 1;
    std::size_t digest_bytes = 0;
    Bytes result;
    bool is_error = false;
  };

  // A data port, and the port that says how much of its last beat counts.
  struct Channel {
    std::size_t beat_bytes;
    std::uint32_t bits_mask;
  };

  void fill_beat(Beat& beat, const Channel& channel, std::span<const std::uint8_t> rest);
  std::uint32_t length_of_beat(const Channel& channel, bool last, std::size_t bits_left);
  void offer_key_beat();
  void offer_message_beat(std::size_t ids_skipped);
  void collect_key_beat(Transfers& transfers);
  void collect_message_beat(Transfers& transfers);
  void collect_output(const Outputs& outputs, Transfers& transfers);
  void check_protocol(const Outputs& outputs);
  void collect(const Outputs& outputs, Transfers& transfers);
  void drop_work();
  [[noreturn]] void fail(const std::string& rule, const std::string& signal,
                         const std::string& expected, const std::string& actual) const;

  Core& core_;
  Channel key_channel_;
  Channel in_channel_;
  std::size_t out_beat_bytes_;
  bool out_has_last_;
  bool tweak_leads_;

  Inputs pins_;
  std::uint64_t cycle_ = 0;
  std::uint64_t quiet_cycles_ = 0;

  std::optional<KeyMaterial> key_;
  std::optional<Misstep> key_misstep_;
  std::size_t key_sent_ = 0;
  std::vector<Stream> streams_;
  std::size_t last_id_;
  bool key_is_part_way_ = false;
  std::size_t messages_part_way_ = 0;
  bool result_is_part_way_ = false;
  bool clears_at_once_ = false;
  std::optional<Outputs> stalled_;
  Random noise_;
};

}  // namespace roundfold
