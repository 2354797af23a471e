// The arguments of the commands that take a core or a kernel into a system.
#include "app/cli/declarations.hpp"
#include "app/measure/engine_names.hpp"
#include "app/measure/hardware_point.hpp"
#include "fpga/boards/boards.hpp"
#include "fpga/devices/devices.hpp"
#include "verif/buses/bus.hpp"
#include "verif/mcu/target.hpp"

namespace roundfold {
namespace {

void declare_export(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.required_text("DESIGN", arguments.subject, "",
                        "Such as serpent:width=32; with --on, an algorithm");
  add_output_folder(command);
  command.record(
      {{"--bus", "B", one_of(bus_names()) + "; without it, the core has its own ports"},
       {"--prefix", "NAME", "Starts every module's name; by default the design and the bus"},
       {"--device", "D", "Route the top for the datasheet, on " + one_of(routed_device_names())},
       {"--results", "DIR", "A sweep whose rows for this design go into the datasheet"},
       {"--rtl-dir", "DIR", "Use this copy of the rtl/ folder"},
       {"--on", "ENGINE", "An 8-bit kernel instead: " + one_of(mcu_engine_names())}});
  add_revision(command);
}

void declare_bitstream(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.required_text("DESIGN", arguments.subject, "", "Such as serpent:width=32");
  command.required_text("--board", arguments.device, "B", one_of(board_names()));
  add_output_folder(command);
  command.record({{"--seed", "N", "Of placement and routing (1)"},
                  {"--timeout", "N",
                   "Seconds for each run of Yosys or nextpnr (" +
                       std::to_string(default_timeout_seconds) + ")"},
                  {"--rtl-dir", "DIR", "Use this copy of the rtl/ folder"}});
}

void declare_offload(Subcommand& command) {
  Arguments& arguments = command.arguments;
  command.required_text("DESIGN", arguments.subject, "", "Such as serpent:width=32");
  command.required_text("--against", arguments.engine, "ENGINE",
                        "The software: cpu, cpu:TIER, avr:VARIANT or mcs51:VARIANT");
  command.record(
      {{"--bus-bits", "N", "Width of the bus: 8, 16 or 32 (32; 8 for an 8-bit processor)"},
       {"--bus-mhz", "F", "Clock of the bus (100; an 8-bit processor's own)"},
       {"--access-clocks", "N",
        "Bus clocks an access, with the driver's instructions (10; 120 for the 8052)"},
       {"--core-mhz", "F", "Clock of the accelerator (50; an 8-bit processor's own)"},
       {"--clock-mhz", "F", "Clock of an 8-bit processor (16 for the AVR, 12 for the 8052)"},
       {"--max-bytes", "N", "Longest message to run (16384; 1024 for an 8-bit processor)"},
       {"--on", "ENGINE", "What simulates the accelerator: model (the default) or rtl"},
       {"--out", "DIR", "A new or empty folder for the figure, the table and the JSON"}});
  command.flag("--force", arguments.force, "Replace files of the same names in that folder");
}

}  // namespace

void declare_system_commands(CommandLine& commands) {
  declare_export(commands.add("export", "Write a core or an 8-bit kernel as a folder of its own",
                              export_command));
  declare_bitstream(commands.add("bitstream", "Build a board image that tests itself at power-up",
                                 bitstream_command));
  declare_offload(commands.add("offload", "Find the message size from which an accelerator pays",
                               offload_command));
}

}  // namespace roundfold
