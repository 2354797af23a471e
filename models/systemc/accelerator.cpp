// The TLM-2.0 target.
#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "models/cycle/register_map.hpp"
#include "models/cycle/register_port.hpp"
#include "roundfold/systemc.hpp"

namespace roundfold::systemc {
namespace {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

constexpr unsigned word_bytes = 4;
constexpr std::uint64_t map_bytes = 256;

unsigned enabled_bytes(const tlm::tlm_generic_payload& payload) {
  const unsigned char* enables = payload.get_byte_enable_ptr();
  const unsigned period = payload.get_byte_enable_length();
  if (enables == nullptr || period == 0) return word_bytes;
  unsigned count = 0;
  for (unsigned i = 0; i < word_bytes; ++i) count += enables[i % period] == TLM_BYTE_ENABLED;
  return count;
}

// What no bus could bring to the register block as one whole word never reaches it.
tlm::tlm_response_status check(const tlm::tlm_generic_payload& payload) {
  if (payload.get_address() >= map_bytes || payload.get_address() % word_bytes != 0) {
    return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  }
  if (payload.get_data_length() != word_bytes || payload.get_streaming_width() < word_bytes) {
    return tlm::TLM_BURST_ERROR_RESPONSE;
  }
  if (enabled_bytes(payload) % word_bytes != 0) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace

// Gives each access its clock. The clocks between are run only when someone could see their effect.
class Accelerator::Timeline {
 public:
  Timeline(std::unique_ptr<RegisterPort> registers, const sc_time& period)
      : registers_(std::move(registers)), period_(period.value()) {
    if (period_ == 0) throw std::runtime_error("the clock's period must be more than zero");
  }

  // It takes the first free clock that starts at `time` or later, and is answered on the next.
  RegisterPort::Answer access(const RegisterPort::Request& request, const sc_time& time) {
    idle_until((time.value() + period_ - 1) / period_);
    const RegisterPort::Answer answer = clock(request);
    clock({});
    if (request.write && request.address == register_offset("IRQ_ENABLE")) {
      irq_enabled_ = request.data != 0;
      irq_enable_written.notify(sc_core::SC_ZERO_TIME);
    }
    return answer;
  }

  void catch_up() { idle_until(sc_time_stamp().value() / period_); }

  [[nodiscard]] bool irq_can_change() const { return irq_enabled_ || irq_; }

  // From the present to the end of a clock, counted from the last that has been run.
  [[nodiscard]] sc_time time_ahead(std::uint64_t more_clocks = 0) const {
    const sc_time end = sc_time::from_value((clocks_ + more_clocks) * period_);
    return std::max(end, sc_time_stamp()) - sc_time_stamp();
  }

  sc_core::sc_event irq_enable_written;
  sc_core::sc_event_queue irq_changes{"irq_changes"};
  bool irq_shown = false;

 private:
  void idle_until(std::uint64_t clocks) {
    while (clocks_ < clocks) clock({});
  }

  RegisterPort::Answer clock(const RegisterPort::Request& request) {
    const RegisterPort::Answer answer = registers_->clock(request);
    ++clocks_;
    if (answer.irq != irq_) irq_changes.notify(time_ahead());
    irq_ = answer.irq;
    return answer;
  }

  std::unique_ptr<RegisterPort> registers_;
  std::uint64_t period_;
  std::uint64_t clocks_ = 0;
  bool irq_enabled_ = false;
  bool irq_ = false;
};

Accelerator::Accelerator(const sc_core::sc_module_name& name,
                         std::unique_ptr<RegisterPort> registers, const sc_time& clock_period)
    : sc_module(name), timeline_(std::make_unique<Timeline>(std::move(registers), clock_period)) {
  SC_HAS_PROCESS(Accelerator);
  socket.register_b_transport(this, &Accelerator::b_transport);

  SC_METHOD(keep_up);
  sensitive << timeline_->irq_enable_written;
  dont_initialize();

  SC_METHOD(toggle_irq);
  sensitive << timeline_->irq_changes;
  dont_initialize();
}

Accelerator::~Accelerator() = default;

void Accelerator::b_transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
  payload.set_response_status(check(payload));
  if (payload.is_response_error() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return;
  if (enabled_bytes(payload) == 0) return;

  RegisterPort::Request request{.access = true,
                                .write = payload.is_write(),
                                .address = static_cast<std::uint8_t>(payload.get_address())};
  if (request.write) std::memcpy(&request.data, payload.get_data_ptr(), word_bytes);
  const RegisterPort::Answer answer = timeline_->access(request, sc_time_stamp() + delay);
  if (!request.write) std::memcpy(payload.get_data_ptr(), &answer.data, word_bytes);
  if (answer.error) payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
  delay = timeline_->time_ahead();
}

void Accelerator::keep_up() {
  timeline_->catch_up();
  if (timeline_->irq_can_change()) next_trigger(timeline_->time_ahead(1));
}

void Accelerator::toggle_irq() {
  timeline_->irq_shown = !timeline_->irq_shown;
  if (irq_o.size() != 0) irq_o->write(timeline_->irq_shown);
}

}  // namespace roundfold::systemc
