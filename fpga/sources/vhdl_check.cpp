#include "fpga/sources/vhdl_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <regex>

#include "fpga/sources/ghdl_verilog.hpp"
#include "fpga/sources/vhdl_tools.hpp"
#include "support/hdl_tokens.hpp"
#include "support/template.hpp"

namespace roundfold {
namespace {

// Each trial starts afresh, since inputs that break a core's rules may end GHDL's simulation.
constexpr std::size_t trials = 8;
constexpr std::size_t cycles_of_reset = 4;
constexpr std::size_t steps_of_cycle = 3;  // new inputs, the rising edge and the falling edge

struct CheckedPort {
  const VhdlElement* element;
  std::string name;  // in the netlist
  std::size_t bits;
  bool is_clock;
};

using CheckedPorts = std::vector<CheckedPort>;

CheckedPorts checked_ports(const ConvertedEntity& converted, const std::vector<ghdl::Port>& ports) {
  CheckedPorts checked;
  for (const ghdl::Port& port : ports) {
    const auto element = std::ranges::find_if(converted.entity.ports, [&](const VhdlElement& any) {
      return lower(any.name) == lower(port.name);
    });
    const bool is_known = element != converted.entity.ports.end() &&
                          (is_among(element->scalar_type, "bit boolean") ||
                           (element->is_integer() && element->dimensions == 0));
    if (!is_known) {
      throw ToolError(fmt::format(
          "the type of its port {} cannot be driven; wrap it in an entity whose ports are bits, "
          "integers or arrays of bits",
          port.name));
    }
    if (port.net.bits == 0) continue;
    const bool is_clock = port.net.bits == 1 &&
                          ghdl::is_clock(converted.netlist, converted.netlist.front(), port.net);
    checked.push_back({&*element, port.name, port.net.bits, is_clock});
  }
  return checked;
}

std::size_t total_bits(const CheckedPorts& ports) {
  std::size_t bits = 0;
  for (const CheckedPort& port : ports) bits += port.bits;
  return bits;
}

// Nothing is known of the protocol. So within a trial each input has one habit: it pulses, rests or
// changes all the time. A reset is guessed by its name, and a wrong guess only wastes the trial.
class Stimulus {
 public:
  Stimulus(const CheckedPorts& inputs, std::size_t trial)
      : inputs_(inputs), trial_(trial), random_(trial) {
    for (const CheckedPort& port : inputs) {
      values_.push_back(random_bits(port.bits));
      habits_.push_back(trial < 2 ? trial : random_() % ones_in_64.size());
    }
  }

  std::string lines(std::size_t cycles) {
    std::string text;
    for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
      for (std::size_t i = 0; i < inputs_.size(); ++i) change(i, cycle);
      for (const char* clock : {"0", "1", "0"}) {
        for (std::size_t i = 0; i < inputs_.size(); ++i)
          text += inputs_[i].is_clock ? clock : values_[i];
        text += '\n';
      }
    }
    return text;
  }

 private:
  static constexpr std::array<unsigned, 5> ones_in_64{32, 4, 1, 60, 64};

  std::string random_bits(std::size_t count) {
    std::string bits;
    while (bits.size() < count) bits += random_() % 2 == 0 ? '0' : '1';
    return bits;
  }

  void change(std::size_t index, std::size_t cycle) {
    static const std::regex reset("rst|reset|(^|_)(res|clr|clear)", std::regex::icase);
    static const std::regex low("(^|_)n_?(rst|res|cl)|(st|set|res|clr|clear)_?[nbl]|_ni?$|xrb",
                                std::regex::icase);
    const CheckedPort& port = inputs_[index];
    if (cycle == 0 && port.bits == 1 && std::regex_search(port.name, reset)) {
      const bool doubts_the_name = trial_ % 4 == 3;
      reset_levels_[index] = std::regex_search(port.name, low) == doubts_the_name;
    }
    if (reset_levels_.contains(index)) {
      values_[index] = (cycle < cycles_of_reset) == reset_levels_.at(index) ? "1" : "0";
    } else if (port.bits == 1) {
      values_[index] = random_() % 64 < ones_in_64.at(habits_[index]) ? "1" : "0";
    } else if (habits_[index] == 0 || random_() % 64 == 0) {
      values_[index] = random_bits(port.bits);
    }
  }

  const CheckedPorts& inputs_;
  std::size_t trial_;
  std::mt19937_64 random_;
  Strings values_;
  std::vector<std::size_t> habits_;
  std::map<std::size_t, bool> reset_levels_;
};

// Round a statement on one bit, the loops that visit all of a port's from the left.
Json bench_port(const CheckedPort& port, std::size_t& offset) {
  const VhdlElement& element = *port.element;
  const std::string signal = "rf_of_" + element.name;
  std::string bit = signal;
  std::string loops;
  std::string ends;
  for (int level = 0; level < element.dimensions; ++level) {
    loops += fmt::format("for rf_{} in {}'range loop ", level, bit);
    bit += fmt::format("(rf_{})", level);
    ends += " end loop;";
  }
  offset -= port.bits;
  return {{"name", element.name}, {"verilog", ghdl::verilog_name(port.name)},
          {"type", element.type}, {"is_integer", element.is_integer()},
          {"bits", port.bits},    {"offset", offset},
          {"signal", signal},     {"bit", bit},
          {"loops", loops},       {"ends", ends}};
}

class ConversionCheck {
 public:
  ConversionCheck(Job& job, const ConvertedEntity& converted)
      : job_(job),
        converted_(converted),
        inputs_(checked_ports(converted, converted.netlist.front().inputs)),
        outputs_(checked_ports(converted, converted.netlist.front().outputs)) {}

  void run() {
    if (inputs_.empty() || outputs_.empty()) throw ToolError("it has no inputs or no outputs");
    const Json values = bench_values();
    job_.write("check-original.vhd", fill_template("fpga/sources/rf_original.vhd.in", values));
    job_.write("check-converted.sv", fill_template("fpga/sources/rf_converted.sv.in", values));
    job_.run(
        find_tool(iverilog_spec),
        {"compile", {"-g2012", "-o", "check.vvp", "check-converted.sv", converted_.verilog_file}});
    for (std::size_t trial = 0; trial < trials; ++trial) run_trial(trial);
    if (compared_bits_ > 0) return;
    throw ToolError("GHDL's simulation gave no known output to compare with" +
                    (stop_reason_.empty() ? "" : ": " + stop_reason_));
  }

 private:
  [[nodiscard]] Json bench_values() const {
    const VhdlEntity& entity = converted_.entity;
    Strings given;
    Strings passed;
    Strings pins;
    for (const auto& [name, value] : converted_.generics)
      given.push_back(fmt::format("{} => {}", name, value));
    for (const VhdlElement& generic : entity.generics)
      passed.push_back(fmt::format("{0} => {0}", generic.name));
    Json values = {{"context", entity.context},
                   {"entity", entity.name},
                   {"generic_clause", entity.generic_clause},
                   {"module", converted_.module},
                   {"given", given.empty() ? Json() : Json(join(given, ", "))},
                   {"passed", passed.empty() ? Json() : Json(join(passed, ", "))},
                   {"input_bits", total_bits(inputs_)},
                   {"output_bits", total_bits(outputs_)}};
    for (const auto& [side, ports] : {std::pair("inputs", &inputs_), {"outputs", &outputs_}}) {
      std::size_t offset = total_bits(*ports);
      for (const CheckedPort& port : *ports) {
        Json entry = bench_port(port, offset);
        entry["side"] = side;
        entry["is_first"] = !values.contains("ports");
        values[side].push_back(entry);
        values["ports"].push_back(entry);
      }
    }
    std::string at_first;
    for (const CheckedPort& port : inputs_) at_first.append(port.bits, port.is_clock ? '0' : 'x');
    values["inputs_at_first"] = at_first;
    return values;
  }

  // A large core gets fewer cycles: what it has done in a few seconds.
  Completion simulate(const Tool& tool, Step step, const std::string& record) {
    const auto enough = std::chrono::steady_clock::now() + std::chrono::seconds(3);
    job_.write(record, "");
    step.time_limit = std::chrono::minutes(10);
    step.should_stop = [&] {
      constexpr std::size_t least_steps = 100;
      return std::chrono::steady_clock::now() > enough &&
             fs::file_size(job_.folder() / record) >
                 least_steps * (total_bits(inputs_) + total_bits(outputs_));
    };
    return job_.try_run(tool, step);
  }

  void run_trial(std::size_t trial) {
    // Two are long enough for a core that takes a bit at a time.
    const std::size_t cycles = trial == 1 || trial == 2 ? 1500 : 200;
    job_.write("check-inputs.txt", Stimulus(inputs_, trial).lines(cycles));
    Step original{"original", {"-c"}};
    append(original.arguments, converted_.ghdl_arguments);
    append(original.arguments, {"check-original.vhd", "-r", "rf_original", "--assert-level=none",
                                "--ieee-asserts=disable"});
    const Completion completion = simulate(find_tool(ghdl_spec), original, "check-original.txt");
    if (!completion.succeeded()) stop_reason_ = ghdl_errors(job_, original);
    simulate(find_tool(vvp_spec), {"converted", {"-n", "check.vvp"}}, "check-converted.txt");

    const std::string original_record = job_.read("check-original.txt");
    const std::string converted_record = job_.read("check-converted.txt");
    const auto expected = split(original_record, '\n');
    const auto actual = split(converted_record, '\n');
    // The last line of either may be cut short.
    for (std::size_t step = 0; step + 1 < std::min(expected.size(), actual.size()); ++step) {
      compare(split(expected[step], ' ').back(), split(actual[step], ' ').back(),
              step / steps_of_cycle);
    }
  }

  // Each simulator has unknown values where the other has none, and those tell nothing.
  void compare(std::string_view expected, std::string_view actual, std::size_t cycle) {
    const auto is_known = [](char bit) { return bit == '0' || bit == '1'; };
    std::size_t start = 0;
    for (const CheckedPort& port : outputs_) {
      for (std::size_t bit = start; bit < start + port.bits; ++bit) {
        if (!is_known(expected.at(bit)) || !is_known(actual.at(bit))) continue;
        ++compared_bits_;
        if (expected[bit] == actual[bit]) continue;
        throw ToolError(fmt::format(
            "in cycle {} of a trial, {} differs between GHDL's simulation and what GHDL "
            "synthesized. That may be a fault of the conversion. It also happens where a "
            "sensitivity list lacks a signal, or a clock passes through an assignment",
            cycle, port.element->name));
      }
      start += port.bits;
    }
  }

  Job& job_;
  const ConvertedEntity& converted_;
  CheckedPorts inputs_;
  CheckedPorts outputs_;
  std::size_t compared_bits_ = 0;
  std::string stop_reason_;
};

}  // namespace

void check_conversion(Job& job, const ConvertedEntity& converted) {
  ConversionCheck(job, converted).run();
}

}  // namespace roundfold
