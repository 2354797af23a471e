#include "algorithms/registry.hpp"
#include "app/cli/commands/commands.hpp"
#include "app/measure/software_point.hpp"
#include "app/report/publish.hpp"

namespace roundfold {

ExitCode bench_command(const Arguments& arguments) {
  const std::string algorithm = algorithm_named(arguments.subject).name;
  const std::size_t block_bits = at_place("--block-bits", [&] {
    return checked_block_bits(algorithm, if_given(arguments.block_bits));
  });
  SoftwarePoint point{
      .algorithm = algorithm,
      .engine =
          at_place("--on", [&] { return parse_software_engine(algorithm, arguments.engine); }),
      .mode = at_place("--mode", [&] { return parse_mode(algorithm, arguments.mode); }),
      .block_bits = block_bits,
      .message_bytes = at_place(
          "--bytes",
          [&] { return checked_message_bytes(algorithm, block_bits, if_given(arguments.bytes)); }),
      .revision = algorithm_named(algorithm).checked_revision(arguments.revision),
      .clock_mhz = {}};
  if (point.engine.target != nullptr && if_given(arguments.bytes)) {
    throw InputError("--bytes is for the CPU; an 8-bit kernel takes as long for every block");
  }
  if (!arguments.clock_mhz.empty()) {
    if (point.engine.target == nullptr) throw InputError("--clock-mhz is for the 8-bit engines");
    point.clock_mhz = at_place("--clock-mhz", [&] { return parse_clock_mhz(arguments.clock_mhz); });
  }
  require_engine_has(point);
  print_row(measure_software(point), arguments.json);
  return ExitCode::done;
}

}  // namespace roundfold
