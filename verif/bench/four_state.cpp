#include "verif/bench/four_state.hpp"

#include <fmt/format.h>

#include "fpga/sources/readable.hpp"
#include "support/locations.hpp"
#include "support/template.hpp"
#include "verif/bench/difference.hpp"

namespace roundfold {

namespace {

// Where an input has no meaning while its channel is idle, that channel's valid.
std::string_view valid_for_data(std::string_view port) {
  if (port == "key_data_i") return "key_valid_i";
  return port == "in_data_i" || port == "in_tweak_i" ? "in_valid_i" : "";
}

void append_hex(std::string& line, const std::byte* value, std::size_t bits) {
  constexpr std::string_view digits = "0123456789abcdef";
  for (std::size_t digit = (bits + 3) / 4; digit-- > 0;) {
    line += digits[std::to_integer<unsigned>(value[digit / 2]) >> 4 * (digit % 2) & 15];
  }
  line += ' ';
}

Difference difference_in(const std::vector<std::string_view>& words) {
  const bool is_unknown = words.at(4).find_first_of("xXzZ") != std::string_view::npos;
  return {.cycle = std::stoull(std::string(words.at(1))),
          .context = is_unknown ? "an unknown value under Icarus" : "under Icarus",
          .signal = std::string(words.at(2)),
          .expected_from = "verilator",
          .expected = std::string(words.at(3)),
          .actual = std::string(words.at(4))};
}

}  // namespace

FourStateReplay::FourStateReplay(Core& core)
    : core_(core), recording_(scratch_.path() / "recording.txt") {
  const PortWidths widths = core.ports();
  const auto add = [&](const auto& fields, bool is_input) {
    for (const PortField& field : fields) {
      const auto width = widths.find(std::string(field.name));
      if (width != widths.end()) ports_.push_back({field, width->second, is_input});
    }
  };
  add(input_fields, true);
  add(output_fields, false);
}

void FourStateReplay::settle(const Inputs& inputs) {
  core_.settle(inputs);
  inputs_ = inputs;
}

void FourStateReplay::clock() {
  std::string line;
  for (const Port& port : ports_) {
    const std::byte* value = port.is_input ? field_of(std::as_const(inputs_), port.field)
                                           : field_of(core_.outputs(), port.field);
    append_hex(line, value, port.bits);
  }
  recording_ << line << '\n';
  ++cycles_;
  core_.clock();
}

std::string FourStateReplay::bench(const HdlDesign& hdl, MayBeUnknown excused) const {
  Strings parameters;
  for (const auto& [name, value] : hdl.parameter_texts()) {
    parameters.push_back(fmt::format(".{}({})", name, value));
  }
  Json values = {{"top", hdl.top},
                 {"parameters", join(parameters, ", ")},
                 {"format", join(Strings(ports_.size(), "%h"), " ")},
                 {"port_count", ports_.size()}};
  for (const auto& [field, bits, is_input] : ports_) {
    const std::string_view name = field.name;
    const bool is_of_beat = name.starts_with("out_") && name != "out_valid_o";
    const bool only_if_valid = excused == MayBeUnknown::data ? name == "out_data_o" : is_of_beat;
    Json port = {{"name", name}, {"bits", bits}, {"only_if_valid", only_if_valid}};
    if (const auto valid = valid_for_data(name); !valid.empty()) port["valid"] = valid;
    values[is_input ? "inputs" : "outputs"].push_back(port);
  }
  return fill_template("verif/bench/rf_replay.sv.in", values);
}

void FourStateReplay::replay(const HdlSnapshot& given, MayBeUnknown excused) {
  const HdlSnapshot hdl = for_simulation(Cache(cache_folder()), given);
  if (!recording_.flush()) throw ToolError("cannot record the run: " + system_error_text());
  Job job(scratch_.path());
  job.write("rf_replay.sv", bench(hdl.design(), excused));
  Strings arguments{"-g2012", "-o", "replay.vvp", "-s", "rf_replay"};
  append(arguments, hdl.write_to(job.folder()));
  arguments.emplace_back("rf_replay.sv");
  hdl.design().naming_origins([&] { job.run(iverilog_, {"compile", arguments}); });
  job.run(vvp_, {"replay", {"-n", "replay.vvp"}});

  const std::string output = job.read("replay.out");
  for (const auto line : split(output, '\n')) {
    if (line.starts_with("@differs ")) throw DifferenceFound(difference_in(split(line, ' ')));
    if (line == fmt::format("@replayed {}", cycles_)) return;
  }
  throw CheckFailure("the replay under Icarus stopped early: " + excerpt(output));
}

}  // namespace roundfold
