#include "verif/own/bare_core.hpp"

#include <algorithm>
#include <cstring>

#include "verif/bench/verilated_core.hpp"

namespace roundfold {
namespace {

// Verilator marks a word that C++ keeps for itself, and writes an awkward character as __0XX.
std::string verilog_name(std::string name) {
  constexpr std::string_view mark = "__SYM__";
  constexpr std::string_view escape = "__0";
  if (name.starts_with(mark)) name.erase(0, mark.size());
  for (auto at = name.find(escape); at != name.npos; at = name.find(escape, at + 1)) {
    const Bytes character = parse_hex(name.substr(at + escape.size(), 2));
    name.replace(at, escape.size() + 2, 1, static_cast<char>(character.at(0)));
  }
  return name;
}

}  // namespace

CorePin::CorePin(const SimulatorSignal& signal)
    : value_(static_cast<std::uint8_t*>(signal.value)), bits_(signal.bits), bytes_(signal.bytes) {}

void CorePin::set(std::uint64_t value) const {
  if (bits_ == 1) {
    *value_ = value & 1;
    return;
  }
  assign(&value, sizeof value);
}

void CorePin::set(const Bytes& bytes) const { assign(bytes.data(), bytes.size()); }

// Verilator counts on the bits beyond a port's width being zero.
void CorePin::assign(const void* from, std::size_t count) const {
  std::memset(value_, 0, bytes_);
  if (count > 0) std::memcpy(value_, from, std::min(count, (bits_ + 7) / 8));
  if (bits_ % 8 != 0) value_[bits_ / 8] &= static_cast<std::uint8_t>((1U << bits_ % 8) - 1);
}

BareCore::BareCore(const CacheEntry& verilated)
    : simulator_(load_simulator(simulator_library(verilated))) {
  simulator_->visit_signals(
      [](void* self, const SimulatorSignal& signal) {
        if (!signal.is_port) return;
        static_cast<BareCore*>(self)->pins_.emplace(verilog_name(signal.name), signal);
      },
      this);
  for (const auto& [name, port] : bare_ports(verilated)) {
    if (port.is_input) pin(name).set(0);
  }
}

RtlPorts bare_ports(const CacheEntry& verilated) {
  RtlPorts ports;
  for (const auto& [name, port] : ports_of(verilated)) ports[verilog_name(name)] = port;
  return ports;
}

}  // namespace roundfold
