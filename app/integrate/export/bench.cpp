#include "app/integrate/export/bench.hpp"

#include <fmt/format.h>

#include "app/integrate/export/bench_steps.hpp"
#include "support/locations.hpp"
#include "verif/buses/accelerator.hpp"

namespace roundfold {
namespace {

constexpr std::size_t register_step_bits = 40;

constexpr const char* bench_template =
    R"(// Checks {design} through the ports of its top.
// It prints PASS, or else stops with FAIL and an error.
module {bench};

  localparam int Steps = {steps};
  localparam int ValueBits = {value_bits};

  logic clock = 1'b0;
  logic reset = 1'b1;
{nets}{instance}
{tasks}
  initial begin
    logic passed;
    add_vectors;
    repeat (2) tick;
    reset = 1'b0;
    tick;
    for (step = 0; step < Steps; step++) begin
      clocks_in_step = 0;
      passed = 1'b0;
      case (kinds[step])
{cases}      endcase
    end
    $display("PASS: {design}, %0d steps", Steps);
    $finish;
  end

  task automatic add_vectors;{vectors}  endtask

endmodule
)";

constexpr const char* send_template = R"(        {kind}: begin
          {{{payload}}} = values[step][{bits}-1:0];
          {valid} = 1'b1;
          while (passed !== 1'b1) begin
            settle;
            passed = {ready};
            tick;
          end
          {valid} = 1'b0;
        end
)";

constexpr const char* receive_template = R"(        {kind}: begin
          {ready} = 1'b1;
          while (passed !== 1'b1) begin
            settle;
            passed = {valid};
            if (passed) check(ValueBits'({{{payload}}}), values[step]);
            tick;
          end
          {ready} = 1'b0;
        end
)";

std::size_t payload_bits(const BenchChannel& channel) {
  std::size_t bits = 0;
  for (const ModulePort& port : channel.payload) bits += port.bits;
  return bits;
}

std::string case_of(const BenchChannel& channel) {
  Strings names;
  for (const ModulePort& port : channel.payload) names.push_back(port.name);
  return fmt::format(fmt::runtime(channel.kind == "OutBeat" ? receive_template : send_template),
                     fmt::arg("kind", channel.kind), fmt::arg("payload", join(names, ", ")),
                     fmt::arg("bits", payload_bits(channel)), fmt::arg("valid", channel.valid),
                     fmt::arg("ready", channel.ready));
}

std::string tasks_for(Bus bus) {
  Strings parts{"common"};
  if (bus != Bus::none)
    append(parts, {bus == Bus::wishbone ? "wishbone" : "axi4-lite", "registers"});
  Strings texts;
  for (const auto& part : parts) {
    texts.push_back(read_file(data_folder() / "app/integrate/export/bench" / (part + ".svh")));
  }
  return join(texts, "\n");
}

}  // namespace

std::string bench_text(const Design& design, Bus bus) {
  const CoreFacts core(design);
  const ModulePorts ports = ports_behind(bus, core);
  const ModulePorts others(ports.begin() + 2, ports.end());
  Connections connections{{ports[0].name, "clock"},
                          {ports[1].name, bus == Bus::wishbone ? "reset" : "!reset"}};
  extend(connections, same_names(others));
  std::string nets;
  for (const ModulePort& port : others) {
    nets +=
        fmt::format("  {}{};\n", declaration(port.name, port.bits), port.is_input ? " = '0" : "");
  }

  std::size_t value_bits = register_step_bits;
  std::string cases;
  for (const BenchChannel& channel : bench_channels(bus, core)) {
    value_bits = std::max(value_bits, (payload_bits(channel) + 3) / 4 * 4);
    cases += case_of(channel);
  }
  cases += bus == Bus::none
               ? "        default: $fatal(1, \"FAIL at step %0d: there are no registers\", step);\n"
               : "        default: register_step(kinds[step], values[step][39:32], "
                 "values[step][31:0]);\n";

  const std::vector<BenchStep> steps = bench_steps(bus, core, bench_vectors(design, core));
  std::string vectors;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!steps[i].heading.empty())
      vectors += fmt::format("\n    // Step {}. {}\n", i, steps[i].heading);
    vectors += fmt::format("    add({}, {}'h{});\n", steps[i].kind, value_bits, steps[i].hex);
  }

  return fmt::format(
      bench_template, fmt::arg("design", design.name), fmt::arg("bench", bench_top),
      fmt::arg("steps", steps.size()), fmt::arg("value_bits", value_bits), fmt::arg("nets", nets),
      fmt::arg("instance", instance_text(accelerator_top, {}, "u_top", connections)),
      fmt::arg("tasks", tasks_for(bus)), fmt::arg("cases", cases), fmt::arg("vectors", vectors));
}

}  // namespace roundfold
