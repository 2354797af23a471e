// A platform of your own: a processor whose firmware calls the driver, a bus, and the accelerator.
// Usage: example [model|rtl]
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <cstdio>
#include <roundfold/systemc.hpp>

#include "roundfold_device.h"

namespace {

using sc_core::SC_NS;
using sc_core::sc_time;

constexpr std::uint64_t accelerator_base = 0x4000'0000;

struct Bus : sc_core::sc_module {
  tlm_utils::simple_target_socket<Bus> from_processor{"from_processor"};
  tlm_utils::simple_initiator_socket<Bus> to_accelerator{"to_accelerator"};

  explicit Bus(const sc_core::sc_module_name& name) : sc_module(name) {
    from_processor.register_b_transport(this, &Bus::forward);
  }

  // The accelerator's addresses start at 0.
  void forward(tlm::tlm_generic_payload& payload, sc_time& delay) {
    payload.set_address(payload.get_address() - accelerator_base);
    delay += sc_time(40, SC_NS);
    to_accelerator->b_transport(payload, delay);
  }
};

struct Processor : sc_core::sc_module {
  tlm_utils::simple_initiator_socket<Processor> socket{"socket"};
  roundfold_device_status status = ROUNDFOLD_DEVICE_NOT_FOUND;

  SC_HAS_PROCESS(Processor);
  explicit Processor(const sc_core::sc_module_name& name) : sc_module(name) { SC_THREAD(firmware); }

  std::uint32_t access(tlm::tlm_command command, std::uint32_t offset, std::uint32_t word) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(accelerator_base + offset);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(sizeof word);
    payload.set_streaming_width(sizeof word);
    sc_time delay;
    socket->b_transport(payload, delay);
    if (payload.is_response_error()) SC_REPORT_ERROR(name(), payload.get_response_string().c_str());
    wait(delay);
    return word;
  }

  static std::uint32_t get(void* self, std::uint32_t offset) {
    return static_cast<Processor*>(self)->access(tlm::TLM_READ_COMMAND, offset, 0);
  }

  static void put(void* self, std::uint32_t offset, std::uint32_t word) {
    static_cast<Processor*>(self)->access(tlm::TLM_WRITE_COMMAND, offset, word);
  }

  // NESSIE's set 4, vector 0.
  void firmware() {
    std::array<std::uint8_t, 16> key{};
    std::array<std::uint8_t, 16> block{};
    for (std::uint8_t i = 0; i < 16; ++i) {
      key[i] = i;
      block[i] = static_cast<std::uint8_t>(0x11 * i);
    }
    const roundfold_device_blocks job{block.data(), block.data(), 1, 0, nullptr, 0};

    roundfold_device device;
    status = roundfold_device_open(&device, get, put, this, 1'000'000);
    if (status == ROUNDFOLD_DEVICE_OK) status = roundfold_device_set_key(&device, key.data(), 16);
    if (status == ROUNDFOLD_DEVICE_OK) status = roundfold_device_encrypt(&device, &job);

    for (const std::uint8_t byte : block) std::printf("%02x", byte);
    std::printf(": %s at %s\n", roundfold_device_status_text(status),
                sc_core::sc_time_stamp().to_string().c_str());
  }
};

}  // namespace

int sc_main(int argc, char** argv) {
  using roundfold::systemc::Backend;
  const Backend backend = argc > 1 && std::string(argv[1]) == "rtl" ? Backend::rtl : Backend::model;

  Processor processor("processor");
  Bus bus("bus");
  roundfold::systemc::Accelerator accelerator("accelerator", "serpent:width=8,keys=stored",
                                              sc_time(20, SC_NS), backend);
  processor.socket.bind(bus.from_processor);
  bus.to_accelerator.bind(accelerator.socket);

  sc_core::sc_start();
  return processor.status == ROUNDFOLD_DEVICE_OK ? 0 : 1;
}
