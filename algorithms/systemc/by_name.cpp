// The constructors that take a design's name. They are here because models/ knows no registry.
#include "algorithms/registry.hpp"
#include "roundfold/systemc.hpp"
#include "verif/platform/backends.hpp"

namespace roundfold::systemc {
namespace {

std::unique_ptr<RegisterPort> registers_of(const Design& design, Backend backend) {
  return backend == Backend::rtl ? rtl_registers(design) : model_registers(design);
}

std::unique_ptr<Core> core_of(const Design& design, Backend backend) {
  return backend == Backend::rtl ? rtl_core(design) : design.cycle_model();
}

}  // namespace

Accelerator::Accelerator(const sc_core::sc_module_name& name, const std::string& design,
                         const sc_core::sc_time& clock_period, Backend backend)
    : Accelerator(name, registers_of(parse_design(design), backend), clock_period) {}

CoreModule::CoreModule(const sc_core::sc_module_name& name, const std::string& design,
                       Backend backend)
    : CoreModule(name, core_of(parse_design(design), backend)) {}

}  // namespace roundfold::systemc
