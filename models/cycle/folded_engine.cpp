#include "models/cycle/folded_engine.hpp"

#include "models/reference/threefish.hpp"

namespace roundfold::folded {

Engine::Engine(const Geometry& geometry, std::size_t result_bits)
    : geometry_(geometry), result_bits_(result_bits), sequencer_(geometry), datapath_(geometry) {}

void Engine::drive_output_channel(Outputs& outputs) const {
  outputs.out_valid = now_.out_valid_q;
  outputs.out_last = now_.out_last_q;
  outputs.out_data[0] = now_.out_data_q;
}

PortWidths Engine::shared_ports() const {
  const std::size_t width = geometry_.width;
  return {{"clk_i", 1},       {"rst_ni", 1},         {"wipe_i", 1},     {"key_valid_i", 1},
          {"key_ready_o", 1}, {"key_data_i", width}, {"key_last_i", 1}, {"in_valid_i", 1},
          {"in_ready_o", 1},  {"in_data_i", width},  {"in_last_i", 1},  {"out_valid_o", 1},
          {"out_ready_i", 1}, {"out_data_o", width}, {"out_last_o", 1}};
}

void Engine::add_probes(const ProbeScope& scope) const {
  scope.add("clock_q", now_.clock_q);
  scope.add("slice_q", now_.slice_q);
  scope.add("streaming_q", now_.streaming_q);
  scope.add("pacing_q", now_.pacing_q);
  scope.add("turn_q", now_.turn_q);
  scope.add("done_q", now_.done_q);
  sequencer_.add_probes(scope.inside("u_sequencer"), wiped_);
  datapath_.add_probes(scope.inside("u_datapath"), wiped_);
  scope.add("fetching_q", now_.fetching_q);
  scope.add("fetching_last_q", now_.fetching_last_q);
  scope.add("blocked_q", now_.blocked_q);
  scope.add("out_valid_q", now_.out_valid_q);
  scope.add("out_last_q", now_.out_last_q);
  scope.add("out_data_q", now_.out_data_q, geometry_.width / 8);
}

void Engine::clock(const Request& request, const Wires& wires) {
  const Operation operation = sequencer_.operation(request);
  const bool paced_issue = now_.pacing_q && !wires.starved && !now_.blocked_q;

  Registers next;
  if (!wires.clear) {
    pace(operation.paced, paced_issue, next);
    emit(request, paced_issue, wires.out_ready, next);
  }
  datapath_.clock(operation,
                  {.clock = now_.clock_q,
                   .issued = now_.streaming_q || paced_issue,
                   .slice = now_.slice_q,
                   .immediate = immediate(request, operation, wires.data)},
                  wires.clear);
  sequencer_.clock(request, now_.turn_q, wires.clear);
  wiped_ = wiped_ || now_.done_q;
  now_ = next;
}

Slice Engine::immediate(const Request& request, const Operation& operation, Slice data) const {
  std::uint64_t value = data;
  if (now_.pacing_q && request.decrypt && request.step == Step::load_block) value = ~value;
  if (now_.pacing_q && request.step == Step::extend_key) {
    value |= geometry_.slice_of(threefish::key_parity(), now_.slice_q);
  }
  if (now_.slice_q == 0) value |= operation.subkey_number;
  return geometry_.low_slice(value);
}

void Engine::pace(bool paced, bool paced_issue, Registers& next) const {
  const std::size_t slices = geometry_.slices();
  const bool starts = now_.clock_q == 0b100;
  const bool last_slice = now_.slice_q == slices - 1;
  const bool issue = now_.streaming_q || paced_issue;

  next.clock_q = wrapped(2U * now_.clock_q + (now_.turn_q ? 1 : 0), 8);
  next.slice_q = issue ? wrapped(now_.slice_q + 1U, slices) : now_.slice_q;
  next.streaming_q = (starts && !paced) || (now_.streaming_q && !last_slice);
  next.pacing_q = (starts && paced) || (now_.pacing_q && !(paced_issue && last_slice));
  next.turn_q = now_.streaming_q ? now_.slice_q == slices - 4 : paced_issue && last_slice;
  next.done_q = next.turn_q && sequencer_.last_operation();
}

void Engine::emit(const Request& request, bool paced_issue, bool out_ready, Registers& next) const {
  const std::size_t beat = word() * geometry_.slices() + slice();
  const std::size_t last_beat = (result_bits_ - 1) / geometry_.width;
  const bool emitting = request.step == Step::emit;

  next.fetching_q = paced_issue && emitting && beat <= last_beat;
  next.fetching_last_q = beat == last_beat;
  next.out_valid_q = now_.fetching_q || (now_.out_valid_q && !out_ready);
  next.blocked_q = next.fetching_q || (emitting && next.out_valid_q);
  next.out_last_q = now_.out_last_q;
  next.out_data_q = now_.out_data_q;
  if (!now_.fetching_q) return;

  std::uint64_t data = datapath_.fetched();
  if (request.decrypt) data = ~data;
  if (now_.fetching_last_q) data &= (1U << (result_bits_ - last_beat * geometry_.width)) - 1;
  next.out_last_q = now_.fetching_last_q;
  next.out_data_q = geometry_.low_slice(data);
}

}  // namespace roundfold::folded
