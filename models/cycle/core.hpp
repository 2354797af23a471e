// The ports that every core has, and the interface that cycle models and simulated RTL share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace roundfold {

// The value of a data port, lowest word first. Bits beyond the port's width are zero. It holds the
// widest rate of Keccak's hashes, which is 1,152 bits.
using Beat = std::array<std::uint64_t, 18>;

struct Inputs {
  bool rst_n = true;
  bool wipe = false;

  bool key_valid = false;
  bool key_last = false;
  std::uint32_t key_bits = 0;
  Beat key_data{};

  bool in_valid = false;
  bool in_last = false;
  bool in_decrypt = false;
  std::uint8_t in_id = 0;
  std::uint32_t in_bits = 0;
  Beat in_data{};
  Beat in_tweak{};

  bool out_ready = false;
};

struct Outputs {
  bool key_ready = false;
  bool in_ready = false;
  bool out_valid = false;
  bool out_last = false;
  bool out_error = false;
  std::uint8_t out_id = 0;
  Beat out_data{};
};

// Bits by the port's name in the RTL, for the ports that a core has.
using PortWidths = std::map<std::string, std::size_t>;

// A signal inside a core, which stays at its address for the core's life.
struct Probe {
  std::string name;  // its path in the RTL, below the top module
  const void* value;
  std::size_t bytes;
  std::function<std::string()> context{};  // what it is working on now, such as "round 12"
  const bool* known = nullptr;             // if given, the value means nothing while this is false
};

class Core {
 public:
  Core() = default;
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  virtual ~Core() = default;

  [[nodiscard]] virtual PortWidths ports() const = 0;

  // In the order in which a fault spreads, so that the first to differ is nearest to the cause.
  [[nodiscard]] virtual std::vector<Probe> probes() const { return {}; }

  // Applies the inputs between clock edges. No register changes.
  virtual void settle(const Inputs& inputs) = 0;

  // As of the last settle, and always at the same address.
  [[nodiscard]] virtual const Outputs& outputs() const = 0;

  // A rising edge, with the inputs that were last settled.
  virtual void clock() = 0;
};

}  // namespace roundfold
