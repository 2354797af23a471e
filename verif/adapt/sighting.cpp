#include "verif/adapt/sighting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verif/adapt/port_names.hpp"
#include "verif/adapt/wirings.hpp"
#include "verif/own/pacing.hpp"

namespace roundfold {
namespace {

// A value of this byte alone is the same in every order, of bits too.
constexpr std::uint8_t symmetric_byte = 0x5A;

// Fewer would turn up by chance.
constexpr std::size_t least_telling_bytes = 4;

// A hash only has constants to load.
constexpr std::size_t hash_init_cycles = 20;

// A padded message has no symmetric form, so each of its orders costs a trial. These are enough.
constexpr std::size_t most_message_layouts = 6;

// How much of a result one output shows at a time, and how many such beats tell it.
struct OutputView {
  OutputView(std::size_t port_bits, std::size_t result_bytes)
      : port_bytes(port_bits / 8),
        beat_bytes(std::min(port_bytes, result_bytes)),
        beats(std::min((least_telling_bytes + beat_bytes - 1) / beat_bytes,
                       result_bytes / beat_bytes)) {}

  std::size_t port_bytes;
  std::size_t beat_bytes;
  std::size_t beats;
};

// The last few values of an output.
class OutputHistory {
 public:
  OutputHistory(const CorePin& pin, const OutputView& view) : pin_(pin), view_(view) {}

  // None unless the output has changed. A wide one is read at each of its ends.
  std::vector<Bytes> fresh_values() {
    Bytes now = pin_.bytes();
    if (now == latest_) return {};
    latest_ = now;
    if (view_.port_bytes > view_.beat_bytes) {
      const auto width = static_cast<std::ptrdiff_t>(view_.beat_bytes);
      Bytes low = now;
      std::fill(low.begin() + width, low.end(), 0);
      std::fill(now.begin(), now.end() - width, 0);
      return {low, now};
    }
    append(values_, now);
    if (values_.size() > view_.beats * view_.beat_bytes) {
      values_.erase(values_.begin(), values_.begin() + std::ssize(now));
    }
    return {values_};
  }

 private:
  const CorePin& pin_;
  OutputView view_;
  Bytes latest_;
  Bytes values_;
};

// The right answer first, and then those of cores that do something else.
std::vector<std::pair<Bytes, std::string>> possible_answers(const Design& kind,
                                                            const TrialCase& trial) {
  std::vector<std::pair<Bytes, std::string>> answers{{trial.answer, ""}};
  const Message& message = trial.message;
  if (reference_decrypts(kind)) {
    answers.emplace_back(trial_case(kind, trial.key, message.data, message.tweak, true).answer,
                         "the core decrypts, but nothing made it encrypt, which every check needs");
  }
  for (const std::string& revision : kind.record->revisions) {
    if (revision == kind.revision() || kind.traits().key_is_table) continue;
    answers.emplace_back(kind.record->reference({trial.key}, message, revision),
                         fmt::format("the core has {} {}", kind.record->revised_part, revision));
  }
  return answers;
}

}  // namespace

Lookout::Lookout(TrialBench& bench)
    : bench_(bench), kind_(bench.kind()), outputs_(result_guesses(bench.ports())) {}

// All that must be right at once before any answer can be seen.
std::vector<PortMap> Lookout::formats(const PortMap& wiring) const {
  const RtlPorts& ports = bench_.ports();
  std::vector<PortMap> maps{with_defaults(wiring, kind_, ports)};
  if (!input_misfits(maps.front(), kind_, ports).empty()) return {};
  const auto vary = [&](const auto& choices, const auto& apply) {
    for (const PortMap& map : std::exchange(maps, {})) {
      for (const auto& choice : choices) apply(maps.emplace_back(map), choice);
    }
  };

  const auto bytes_of = [&](PortRole role) { return ports.at(wiring.find(role)->port).bits / 8; };
  if (wiring.has(PortRole::key) && bytes_of(PortRole::key) > maps.front().key_bytes.front()) {
    vary(std::array{Alignment::high, Alignment::low}, [](PortMap& map, Alignment alignment) {
      map.layouts[PortRole::key].alignment = alignment;
    });
  }
  if (kind_.is_hash()) {
    std::vector<const Padding*> choices;
    if (maps.front().padding == nullptr) choices.push_back(nullptr);
    for (const Padding& padding : paddings) choices.push_back(&padding);
    vary(choices, [](PortMap& map, const Padding* padding) { map.padding = padding; });
    auto layouts = byte_layouts(bytes_of(PortRole::input), bytes_of(PortRole::input));
    layouts.resize(std::min(layouts.size(), most_message_layouts));
    vary(layouts,
         [](PortMap& map, const ByteLayout& layout) { map.layouts[PortRole::input] = layout; });
  }

  const bool may_stream = is_named_valid(wiring.find(PortRole::start)) ||
                          bytes_of(PortRole::input) < kind_.block_bytes();
  const std::vector<PortMap> plain = maps;
  for (const PortWire& ready : status_guesses(PortRole::ready, ports)) {
    for (PortMap map : may_stream ? plain : std::vector<PortMap>{}) {
      map.protocol = Protocol::valid_ready;
      map.wires.push_back(ready);
      maps.push_back(std::move(map));
    }
  }
  std::erase_if(maps,
                [&](const PortMap& map) { return !input_misfits(map, kind_, ports).empty(); });
  return maps;
}

TrialCase Lookout::first_case(const PortMap& map) const {
  Random random;
  const std::size_t block = kind_.block_bytes();
  return trial_case(
      kind_, Bytes(map.has(PortRole::key) ? map.key_bytes.front() : 0, symmetric_byte),
      kind_.is_hash() ? uniform_bytes(block / 2 - 1, random) : Bytes(block, symmetric_byte),
      Bytes(kind_.record->tweak_bytes, symmetric_byte));
}

const std::map<std::string, Lookout::Images>& Lookout::images_of(const TrialCase& trial) {
  auto& by_output = images_[trial.answer];
  if (!by_output.empty()) return by_output;
  for (const auto& [answer, mistake] : possible_answers(kind_, trial)) {
    for (const std::string& port : outputs_) {
      const OutputView view(bench_.ports().at(port).bits, answer.size());
      for (const ByteLayout& layout : byte_layouts(view.beat_bytes, view.port_bytes)) {
        Bytes image;
        for (std::size_t beat = 0; beat < view.beats; ++beat) {
          const auto part = std::span(answer).subspan(beat * view.beat_bytes, view.beat_bytes);
          append(image, layout.on_port({part.begin(), part.end()}, view.port_bytes));
        }
        by_output[port].emplace(image, Image{layout, mistake});
      }
    }
  }
  return by_output;
}

std::optional<Lookout::Seen> Lookout::watch(PortMap map, const TrialCase& trial,
                                            std::size_t window) {
  const auto& images = images_of(trial);
  std::vector<OutputHistory> histories;
  std::optional<Seen> seen;
  const auto watcher = [&](const BareCore& core, std::size_t clocks) {
    for (std::size_t i = 0; i < outputs_.size() && !seen; ++i) {
      const std::string& port = outputs_[i];
      if (histories.size() == i) {
        histories.emplace_back(core.pin(port),
                               OutputView(bench_.ports().at(port).bits, trial.answer.size()));
      }
      for (const Bytes& value : histories[i].fresh_values()) {
        const auto image = images.at(port).find(value);
        if (image == images.at(port).end()) continue;
        const auto& [layout, mistake] = image->second;
        if (mistake.empty()) seen = {port, layout, clocks};
        if (near_miss_.empty()) near_miss_ = mistake;
      }
    }
    return seen || clocks >= window;
  };
  // The trial ends before it would read this output.
  map.wires.push_back({PortRole::output, outputs_.front()});
  map.layouts.erase(PortRole::output);
  map.latency = window + 1;
  if (kind_.is_hash()) map.pacing.init_cycles = hash_init_cycles;
  bench_.run(at_leisure(map, kind_, window), {trial}, 0, watcher);
  return seen;
}

// One value at a time loses its symmetry, so the orders are found one by one and not all together.
std::optional<Sighting> Lookout::with_orders(PortMap map, TrialCase trial, Seen seen,
                                             std::size_t window) {
  const std::array<std::pair<PortRole, Bytes*>, 3> values{
      {{PortRole::input, &trial.message.data},
       {PortRole::key, &trial.key},
       {PortRole::tweak, &trial.message.tweak}}};
  Random random(1);
  for (const auto& [role, value] : values) {
    if (!map.has(role) || (role == PortRole::input && kind_.is_hash())) continue;
    *value = uniform_bytes(value->size(), random);
    trial = trial_case(kind_, trial.key, trial.message.data, trial.message.tweak);
    const std::size_t port_bytes = bench_.ports().at(map.find(role)->port).bits / 8;
    std::optional<Seen> again;
    for (const ByteLayout& layout : byte_layouts(std::min(value->size(), port_bytes), port_bytes)) {
      map.layouts[role] = layout;
      again = watch(map, trial, window);
      if (again) break;
    }
    if (!again) {
      near_miss_ = fmt::format(
          "{} is right when all the bytes on {} are alike, and otherwise wrong in every order "
          "tried",
          seen.port, map.find(role)->port);
      return std::nullopt;
    }
    seen = *again;
  }
  map.wires.push_back({PortRole::output, seen.port});
  map.layouts[PortRole::output] = seen.layout;
  return Sighting{map, seen.clocks};
}

std::optional<Sighting> Lookout::sight(const PortMap& wiring, std::size_t window) {
  if (outputs_.empty()) return std::nullopt;
  for (const PortMap& map : formats(wiring)) {
    const TrialCase trial = first_case(map);
    const auto seen = watch(map, trial, window);
    auto sighting = seen ? with_orders(map, trial, *seen, window) : std::nullopt;
    if (sighting) return sighting;
  }
  return std::nullopt;
}

}  // namespace roundfold
