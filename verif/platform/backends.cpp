#include "verif/platform/backends.hpp"

#include "models/cycle/bus_registers.hpp"
#include "support/locations.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"
#include "verif/buses/core_facts.hpp"
#include "verif/buses/verilated_registers.hpp"

namespace roundfold {
namespace {

bus::Shape shape_of(const CoreFacts& core) {
  return {.family = core.family_code,
          .design = core.design_code,
          .key_width = core.bits_of("key_data_i"),
          .in_width = core.bits_of("in_data_i"),
          .out_width = core.bits_of("out_data_o"),
          .key_bytes = core.key_bytes,
          .block_bytes = core.block_bytes,
          .tweak_bytes = core.tweak_bytes,
          .digest_bytes = core.traits.digest_bits / 8,
          .ids = core.traits.ids,
          .wipe_clocks = core.traits.wipe_cycles,
          .keyed = core.traits.keyed,
          .fixed_key = core.fixed_key,
          .any_bits = core.traits.keys_of_any_bit_length,
          .decrypts = core.traits.decrypts,
          .tweak_port = core.ports.contains("in_tweak_i")};
}

}  // namespace

std::unique_ptr<RegisterPort> model_registers(const Design& design) {
  return model_registers(design, design.cycle_model());
}

std::unique_ptr<RegisterPort> model_registers(const Design& design, std::unique_ptr<Core> core) {
  return bus::make_registers(shape_of(CoreFacts(design)), std::move(core));
}

std::unique_ptr<RegisterPort> rtl_registers(const Design& design) {
  return std::make_unique<VerilatedRegisters>(Cache(cache_folder()), design);
}

std::unique_ptr<Core> rtl_core(const Design& design) {
  const HdlSnapshot hdl(design.rtl(data_folder() / "rtl"));
  return load_verilated_core(simulator_library(verilate(Cache(cache_folder()), hdl, Tracing::off)));
}

}  // namespace roundfold
