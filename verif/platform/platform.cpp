#include "verif/platform/platform.hpp"

#include <tlm_utils/simple_initiator_socket.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <utility>

#include "roundfold/systemc.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

using sc_core::sc_time;

constexpr std::uint32_t most_polls = 1'000'000;
constexpr std::size_t host_stack_bytes = std::size_t{8} << 20;

// SystemC would turn an exception into a report of its own, so each is carried past it.
class Errand {
 public:
  void give(std::function<void()> work) { work_ = std::move(work); }
  [[nodiscard]] bool is_waiting() const { return work_ != nullptr; }

  void run() {
    try {
      std::exchange(work_, nullptr)();
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  void rethrow() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  std::function<void()> work_;
  std::exception_ptr failure_;
};

Errand main_errand;

}  // namespace

class Platform::System : public sc_core::sc_module {
 public:
  System(const sc_core::sc_module_name& name, std::unique_ptr<RegisterPort> registers,
         const PlatformTiming& timing)
      : sc_module(name),
        accesses_per_word_(timing.accesses_per_word),
        core_period_(1 / timing.core_mhz, sc_core::SC_US),
        // From the rounded period, so that a bus on the core's clock never just misses an edge.
        access_time_(core_period_ * (timing.access_ns * timing.core_mhz / 1000)),
        accelerator_("accelerator", std::move(registers), core_period_) {
    socket_.bind(accelerator_.socket);
    SC_HAS_PROCESS(System);
    SC_THREAD(host);
    set_stack_size(host_stack_bytes);
  }

  PlatformCost run(const Program& program) {
    PlatformCost cost;
    errand_.give([&] { cost = open_and_run(program); });
    errand_given_.notify(sc_core::SC_ZERO_TIME);
    sc_core::sc_start();
    errand_.rethrow();
    return cost;
  }

 private:
  void host() {
    for (;;) {
      while (!errand_.is_waiting()) wait(errand_given_);
      errand_.run();
      // With nothing else on the bus, the host can run ahead of the kernel until here.
      wait(std::exchange(ahead_, sc_core::SC_ZERO_TIME));
      sc_core::sc_pause();
    }
  }

  PlatformCost open_and_run(const Program& program) {
    const auto get = [](void* self, std::uint32_t offset) {
      return static_cast<System*>(self)->transfer(tlm::TLM_READ_COMMAND, offset, 0);
    };
    const auto put = [](void* self, std::uint32_t offset, std::uint32_t value) {
      static_cast<System*>(self)->transfer(tlm::TLM_WRITE_COMMAND, offset, value);
    };
    roundfold_device device;
    require_device_ok(roundfold_device_open(&device, get, put, this, most_polls));

    const sc_time start = ahead_;
    accesses_ = 0;
    program(device);
    const sc_time taken = ahead_ - start;
    return {.ns = taken / sc_time(1, sc_core::SC_NS),
            .core_clocks = taken.value() / core_period_.value(),
            .accesses = accesses_};
  }

  // On a narrow bus a latch holds the word: the first access reads the register, and the last
  // writes it. The driver learns of a refusal from STATUS.
  std::uint32_t transfer(tlm::tlm_command command, std::uint32_t offset, std::uint32_t word) {
    throw_if_interrupted();
    payload_.set_command(command);
    payload_.set_address(offset);
    payload_.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload_.set_data_length(sizeof word);
    payload_.set_streaming_width(sizeof word);
    payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);

    const std::uint64_t before = payload_.is_write() ? accesses_per_word_ : 1;
    spend(before);
    socket_->b_transport(payload_, ahead_);
    spend(accesses_per_word_ - before);
    return word;
  }

  void spend(std::uint64_t accesses) {
    ahead_ += sc_time::from_value(accesses * access_time_.value());
    accesses_ += accesses;
  }

  std::uint64_t accesses_per_word_;
  sc_time core_period_;
  sc_time access_time_;
  systemc::Accelerator accelerator_;
  tlm_utils::simple_initiator_socket<System> socket_{"socket"};
  tlm::tlm_generic_payload payload_;

  Errand errand_;
  sc_core::sc_event errand_given_;
  sc_time ahead_;
  std::uint64_t accesses_ = 0;
};

Platform::Platform(std::unique_ptr<RegisterPort> registers, const PlatformTiming& timing)
    : system_(std::make_unique<System>(sc_core::sc_gen_unique_name("platform"),
                                       std::move(registers), timing)) {}

Platform::~Platform() = default;

PlatformCost Platform::run(const Program& program) { return system_->run(program); }

void with_systemc(const std::function<void()>& work) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  main_errand.give(work);
  std::string name = "roundfold";
  std::array<char*, 2> arguments{name.data(), nullptr};
  sc_core::sc_elab_and_sim(1, arguments.data());
  main_errand.rethrow();
}

}  // namespace roundfold

int sc_main(int /*argc*/, char** /*argv*/) {
  roundfold::main_errand.run();
  return 0;
}
