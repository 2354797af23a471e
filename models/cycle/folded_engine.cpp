#include "models/cycle/folded_engine.hpp"

namespace roundfold::folded {

Engine::Engine(const Geometry& geometry, std::size_t result_bits, bool chains)
    : geometry_(geometry),
      result_bits_(result_bits),
      machine_(geometry.all_mixes ? make_parallel_machine(geometry, chains)
                                  : make_serial_machine(geometry)) {}

void Engine::drive_output_channel(Outputs& outputs) const {
  outputs.out_valid = now_.out_valid_q;
  outputs.out_last = now_.out_last_q;
  outputs.out_error = now_.out_error_q;
  outputs.out_data[0] = now_.out_data_q;
}

void Engine::add_probes(const ProbeScope& scope) const {
  const ProbeScope branch = scope.inside(geometry_.all_mixes ? "g_parallel" : "g_serial");
  machine_->add_probes(branch.inside("u_machine"), wiped_);
  scope.add("fetching_q", now_.fetching_q);
  scope.add("fetching_last_q", now_.fetching_last_q);
  scope.add("blocked_q", now_.blocked_q);
  scope.add("out_valid_q", now_.out_valid_q);
  scope.add("out_last_q", now_.out_last_q);
  scope.add("out_error_q", now_.out_error_q);
  scope.add("out_data_q", now_.out_data_q, geometry_.width / 8);
}

void Engine::clock(const Request& request, const Wires& wires) {
  const bool held = wires.starved || now_.blocked_q;
  now_ = wires.clear ? Registers{} : emit(request, wanted() && !held, wires);
  wiped_ = wiped_ || done();
  machine_->clock(request, {.clear = wires.clear, .held = held, .data = wires.data});
}

Engine::Registers Engine::emit(const Request& request, bool issue, const Wires& wires) const {
  const std::size_t beat = machine_->beat();
  const std::size_t last_beat = (result_bits_ - 1) / geometry_.width;
  const bool emitting = request.step == Step::emit;

  Registers next = now_;
  next.fetching_q = issue && emitting && beat <= last_beat;
  next.fetching_last_q = beat == last_beat;
  next.out_valid_q = now_.fetching_q || (now_.out_valid_q && !wires.out_ready);
  next.out_error_q = now_.fetching_q ? wires.refused : now_.out_error_q && !wires.out_ready;
  next.blocked_q = next.fetching_q || (emitting && next.out_valid_q);
  if (!now_.fetching_q) return next;

  std::uint64_t data = machine_->fetched();
  if (request.decrypt) data = ~data;
  if (now_.fetching_last_q) data &= (1U << (result_bits_ - last_beat * geometry_.width)) - 1;
  next.out_last_q = now_.fetching_last_q;
  next.out_data_q = geometry_.low_slice(wires.refused ? 0 : data);
  return next;
}

}  // namespace roundfold::folded
