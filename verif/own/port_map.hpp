// What a ports file says: the part that each port of someone else's core plays.
#pragma once

#include <array>
#include <map>

#include "verif/own/byte_order.hpp"

namespace roundfold {

enum class Protocol { start_done, valid_ready, axi4_stream };

enum class PortRole {
  // Inputs of one bit.
  clock,
  reset,
  key_start,
  key_last,
  init,
  start,
  start_first,
  first,
  last,
  decrypt,
  out_ready,
  // Wider inputs.
  key_select,
  keep,
  last_bytes,
  last_bits,
  key,
  tweak,
  input,
  // Outputs.
  output,
  key_ready,
  key_done,
  ready,
  done
};

inline constexpr std::size_t port_role_count = static_cast<std::size_t>(PortRole::done) + 1;
inline constexpr std::array data_roles{PortRole::key, PortRole::tweak, PortRole::input,
                                       PortRole::output};

inline bool drives_core(PortRole role) { return role < PortRole::output; }
inline bool is_one_bit(PortRole role) {
  return role < PortRole::key_select || role > PortRole::output;
}
inline bool takes_several_ports(PortRole role) {
  return role == PortRole::clock || role == PortRole::reset || role == PortRole::start ||
         role == PortRole::keep;
}

struct PortWire {
  PortRole role;
  std::string port;
  bool inverted = false;

  // With its "!".
  [[nodiscard]] std::string text() const { return (inverted ? "!" : "") + port; }
};

// What the adapter adds to a message, for a core that takes whole blocks.
struct Padding {
  std::string_view name;
  std::uint8_t marker;  // its first byte
  bool has_length;      // at its end, where it otherwise has a set bit
  bool is_big_endian;

  [[nodiscard]] std::size_t length_bytes(std::size_t block_bytes) const {
    return !has_length ? 0 : block_bytes > 64 ? 16 : 8;
  }
};

inline constexpr auto paddings = std::to_array<Padding>({{"length-big", 0x80, true, true},
                                                         {"length-little", 0x80, true, false},
                                                         {"fips-202", 0x06, false, false},
                                                         {"multi-rate", 0x01, false, false}});

// Trials settle those that a file leaves out. All counts are of clocks.
struct Pacing {
  using Count = std::optional<std::size_t>;

  Count reset_cycles{};
  Count key_cycles{};   // from key_done, or else from the key, to a start
  Count init_cycles{};  // from init to a start
  Count rest{};         // from a result to the next start
  Count interval{};     // from one start to the next, if that need not wait for a result
  std::optional<bool> done_each_block{};
  std::optional<bool> empty_message{};
};

struct PortMap {
  Protocol protocol = Protocol::start_done;
  std::vector<PortWire> wires{};
  std::map<std::string, std::uint64_t> ties{};
  std::map<PortRole, ByteLayout> layouts{};
  std::vector<std::size_t> key_bytes{};
  std::vector<std::size_t> key_codes{};  // on key_select, for each of those
  const Padding* padding = nullptr;
  bool hold_start = false;
  Pacing::Count latency{};  // of the output after done, or else after start
  Pacing pacing{};

  [[nodiscard]] bool streams() const { return protocol != Protocol::start_done; }
  [[nodiscard]] const PortWire* find(PortRole role) const;
  [[nodiscard]] bool has(PortRole role) const { return find(role) != nullptr; }
  [[nodiscard]] bool counts_last_beat() const {
    return has(PortRole::keep) || has(PortRole::last_bytes) || has(PortRole::last_bits);
  }
  [[nodiscard]] bool uses(const std::string& port) const;
  [[nodiscard]] ByteLayout layout(PortRole role) const;
  void remove(PortRole role);

  // The role's key in a file of this protocol.
  [[nodiscard]] std::string key_of(PortRole role) const;
};

// Throws an InputError that names the file and line.
PortMap parse_port_map(std::string_view text, const std::string& file);

std::string port_map_text(const PortMap& map);

}  // namespace roundfold
