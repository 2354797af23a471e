#include <bit>

#include "models/cycle/beat_rules.hpp"
#include "models/cycle/core_ports.hpp"
#include "models/cycle/folded_cores.hpp"
#include "models/cycle/folded_engine.hpp"
#include "models/reference/skein.hpp"

namespace roundfold::folded {
namespace {

enum class Phase : std::uint8_t { key, configuration, message, output };

// What the channels hand over on one clock.
struct Arrival {
  bool key = false;
  bool any = false;
  bool last = false;
  bool illegal = false;
  std::uint8_t bytes = 0;
  Slice padded = 0;
};

class SkeinModel final : public Core {
 public:
  SkeinModel(const Geometry& geometry, std::size_t digest_bits, bool mac)
      : geometry_(geometry),
        mac_(mac),
        configuration_(skein::configuration_block<16>(digest_bits)),
        engine_(geometry, digest_bits, /*chains=*/true) {}

  [[nodiscard]] PortWidths ports() const override {
    const std::size_t width = geometry_.width;
    const std::size_t length = std::bit_width(width);
    return core_ports(width, width, width, {{"key_bits_i", length}, {"in_bits_i", length}});
  }

  [[nodiscard]] std::vector<Probe> probes() const override {
    std::vector<Probe> list;
    const ProbeScope scope{&list, "g_legal.u_core.",
                           [this] { return engine_.describe(request()); }};
    scope.add("step_q", now_.step_q);
    scope.add("phase_q", now_.phase_q);
    scope.add("keyed_q", now_.keyed_q);
    scope.add("idle_q", now_.idle_q);
    scope.add("listening_q", now_.listening_q);
    scope.add("new_block_q", now_.new_block_q);
    scope.add("first_q", now_.first_q);
    scope.add("last_q", now_.last_q);
    scope.add("beat_bytes_q", now_.beat_bytes_q);
    scope.add("count_q", now_.count_q);
    scope.add("bad_key_q", now_.bad_key_q);
    scope.add("bad_message_q", now_.bad_message_q);
    engine_.add_probes(scope.inside("u_engine"));
    return list;
  }

  void settle(const Inputs& inputs) override {
    const bool open = engine_.wanted() && now_.listening_q;
    const bool awaits_either = mac_ && now_.idle_q;
    const bool takes_key = awaits_either || hashing_key();
    const bool takes_input = awaits_either ? now_.keyed_q && !inputs.key_valid : !hashing_key();

    arrival_ = {};
    if (open && takes_key && inputs.key_valid) {
      arrival_ = arrive(inputs.key_data, inputs.key_last, inputs.key_bits);
      arrival_.key = true;
      arrival_.illegal = !is_legal_key_beat(inputs, {geometry_.width}, now_.idle_q);
    } else if (open && takes_input && inputs.in_valid) {
      arrival_ = arrive(inputs.in_data, inputs.in_last, inputs.in_bits);
      arrival_.illegal = !is_legal_message_beat(inputs, {geometry_.width}, now_.idle_q);
    }
    wires_ = {.clear = !inputs.rst_n || inputs.wipe,
              .starved = now_.listening_q && !arrival_.any,
              .refused = now_.bad_key_q || now_.bad_message_q,
              .data = arrival_.any ? arrival_.padded : own_data(),
              .out_ready = inputs.out_ready};

    outputs_.key_ready = !wires_.clear && open && takes_key;
    outputs_.in_ready = !wires_.clear && open && takes_input;
    engine_.drive_output_channel(outputs_);
  }

  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void clock() override {
    const Registers cleared{.phase_q = mac_ ? Phase::output : Phase::key};
    const Registers next = wires_.clear ? cleared : next_registers();
    engine_.clock(request(), wires_);
    now_ = next;
  }

 private:
  struct Registers {
    Step step_q = Step::wipe;
    Phase phase_q = Phase::key;
    bool keyed_q = false;
    bool idle_q = false;
    bool listening_q = false;
    bool new_block_q = false;
    bool first_q = false;
    bool last_q = true;
    bool bad_key_q = false;
    bool bad_message_q = false;
    std::uint8_t beat_bytes_q = 0;
    std::uint8_t count_q = 0;
  };

  [[nodiscard]] Request request() const {
    return {.step = now_.step_q, .accumulate = !now_.first_q};
  }

  [[nodiscard]] bool hashing_key() const { return mac_ && now_.phase_q == Phase::key; }

  [[nodiscard]] Arrival arrive(const Beat& data, bool last, std::uint32_t bits) const {
    const auto bytes = static_cast<std::uint8_t>((last ? bits : geometry_.width) / 8);
    const std::uint64_t mask = (std::uint64_t{1} << (8 * bytes)) - 1;
    return {
        .any = true, .last = last, .bytes = bytes, .padded = geometry_.low_slice(data[0] & mask)};
  }

  // In the place of the position, it has the bytes that the engine is to add to it.
  [[nodiscard]] skein::Tweak tweak() const {
    constexpr std::array types{skein::Type::key, skein::Type::configuration, skein::Type::message,
                               skein::Type::output};
    std::size_t bytes = now_.count_q;
    if (now_.phase_q == Phase::configuration) bytes = skein::configuration_bytes;
    if (now_.phase_q == Phase::output) bytes = skein::output_counter_bytes;
    return skein::make_tweak(bytes, types[static_cast<std::size_t>(now_.phase_q)], now_.first_q,
                             now_.last_q);
  }

  // What the engine loads when it is not from a channel.
  [[nodiscard]] Slice own_data() const {
    if (!engine_.wanted()) return 0;
    std::uint64_t word = 0;
    if (now_.step_q == Step::load_tweak) word = tweak()[engine_.word()];
    if (now_.step_q == Step::load_block && now_.phase_q == Phase::configuration) {
      word = configuration_[engine_.word()];
    }
    return geometry_.slice_of(word, engine_.slice());
  }

  [[nodiscard]] Step next_step() const {
    switch (now_.step_q) {
      case Step::load_block:
        if (now_.first_q && now_.phase_q == Phase::message) return Step::restore;
        return now_.first_q && hashing_key() ? Step::load_key : Step::load_tweak;
      case Step::load_key:
        return now_.count_q == 0 ? Step::load_block : Step::load_tweak;
      case Step::restore:
        return Step::load_tweak;
      case Step::load_tweak:
        return Step::extend_key;
      case Step::extend_key:
        return Step::cipher;
      case Step::cipher:
        if (now_.phase_q == Phase::output) return Step::emit;
        return now_.phase_q == Phase::configuration ? Step::save : Step::feed;
      default:
        return Step::load_block;
    }
  }

  [[nodiscard]] Registers next_registers() const {
    Registers next = now_;
    if (engine_.done()) next.step_q = next_step();
    next.new_block_q = engine_.done() && next.step_q == Step::load_block;
    next.beat_bytes_q = arrival_.bytes;
    if (now_.new_block_q) {
      open_block(next);
      return next;
    }
    if (arrival_.key) {
      next.phase_q = Phase::key;
      next.keyed_q = true;
      next.bad_key_q = arrival_.illegal || (now_.bad_key_q && !now_.idle_q);
    }
    if (arrival_.any) next.bad_message_q = arrival_.illegal || (now_.bad_message_q && !now_.idle_q);
    next.idle_q = now_.idle_q && !arrival_.any;
    next.listening_q = now_.listening_q && !arrival_.last && !engine_.done();
    next.last_q = now_.last_q || arrival_.last;
    next.count_q = wrapped(now_.count_q + now_.beat_bytes_q, geometry_.block_bits / 4);
    return next;
  }

  void open_block(Registers& next) const {
    constexpr std::array phases_after{Phase::configuration, Phase::message, Phase::output,
                                      Phase::message};
    if (now_.last_q) next.phase_q = phases_after[static_cast<std::size_t>(now_.phase_q)];
    next.listening_q = next.phase_q == Phase::key || next.phase_q == Phase::message;
    next.idle_q = now_.last_q && next.listening_q;
    next.first_q = now_.last_q;
    next.last_q = !next.listening_q;
    next.count_q = 0;
  }

  Geometry geometry_;
  bool mac_;
  skein::Block<16> configuration_;
  Engine engine_;
  Registers now_;

  // Wires, as of the last settle.
  Arrival arrival_;
  Engine::Wires wires_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Core> make_skein_model(const Geometry& geometry, std::size_t digest_bits,
                                       bool mac) {
  return std::make_unique<SkeinModel>(geometry, digest_bits, mac);
}

}  // namespace roundfold::folded
