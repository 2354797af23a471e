#include "tools/signoff/pins.hpp"

#include <fmt/format.h>

#include <cstring>

#include "support/interrupt.hpp"
#include "support/template.hpp"

namespace roundfold::signoff {

void hold_to(bool holds, const char* rule) {
  if (!holds) throw CheckFailure(fmt::format("broke the rule that {}", rule));
}

Pins::Pins(const Cache& cache, HdlDesign accelerator, const ModulePorts& ports, Build kind) {
  Json values = {{"bits", 8 * sizeof(Beat)}, {"clock", ports.front().name}};
  std::size_t input_bytes = 0;
  std::size_t output_bytes = 0;
  for (const ModulePort& port : std::span(ports).subspan(1)) {
    std::size_t& used = port.is_input ? input_bytes : output_bytes;
    const Place place{port.is_input, used, port.bits};
    places_.emplace(port.name, place);
    values["ports"].push_back({{"name", port.name},
                               {"vector", port.is_input ? "in_data_i" : "out_data_o"},
                               {"lowest", 8 * used},
                               {"bits", port.bits}});
    used += place.bytes();
    if (used > sizeof(Beat)) throw InputError("the design's ports are too wide for the shell");
  }

  accelerator.top = "rf_bus_shell";
  const std::string file = accelerator.top + ".sv";
  accelerator.files.emplace_back(file);
  accelerator.texts[file] = fill_template("tools/signoff/rf_bus_shell.sv.in", values);
  const CacheEntry built = verilate(cache, HdlSnapshot(std::move(accelerator)), Tracing::off, kind);
  shell_ = load_verilated_core(simulator_library(built));
}

void Pins::set(std::string_view port, std::uint64_t value) { store(port, &value, sizeof value); }

void Pins::set_bytes(std::string_view port, const Bytes& value) {
  store(port, value.data(), value.size());
}

std::uint64_t Pins::get(std::string_view port) const {
  const Place& place = place_of(port);
  std::uint64_t value = 0;
  std::memcpy(&value, first_byte_of(place), std::min(place.bytes(), sizeof value));
  return place.bits < 64 ? value & ((std::uint64_t{1} << place.bits) - 1) : value;
}

Bytes Pins::bytes(std::string_view port) const {
  const Place& place = place_of(port);
  return {first_byte_of(place), first_byte_of(place) + place.bytes()};
}

void Pins::clock() {
  throw_if_interrupted();
  shell_->clock();
  ++clocks_;
}

const Pins::Place& Pins::place_of(std::string_view port) const {
  const auto found = places_.find(port);
  if (found == places_.end()) throw std::logic_error(fmt::format("there is no port {}", port));
  return found->second;
}

const std::uint8_t* Pins::first_byte_of(const Place& place) const {
  const Beat& vector = place.is_input ? inputs_.in_data : shell_->outputs().out_data;
  return reinterpret_cast<const std::uint8_t*>(vector.data()) + place.first_byte;
}

void Pins::store(std::string_view port, const void* value, std::size_t bytes) {
  const Place& place = place_of(port);
  auto* first = reinterpret_cast<std::uint8_t*>(inputs_.in_data.data()) + place.first_byte;
  std::fill_n(first, place.bytes(), 0);
  std::copy_n(static_cast<const std::uint8_t*>(value), std::min(bytes, place.bytes()), first);
}

}  // namespace roundfold::signoff
