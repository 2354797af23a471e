#include "fpga/sources/vhdl_tools.hpp"

namespace roundfold {

const ToolSpec ghdl_spec{.name = "ghdl",
                         .program = "ghdl",
                         .variable = "ROUNDFOLD_GHDL",
                         .remedy = "install Debian's ghdl"};

const ToolSpec iverilog_spec{.name = "iverilog",
                             .program = "iverilog",
                             .variable = "ROUNDFOLD_IVERILOG",
                             .remedy = "install Debian's iverilog",
                             .version_flag = "-V"};

const ToolSpec vvp_spec{.name = "vvp",
                        .program = "vvp",
                        .variable = "ROUNDFOLD_VVP",
                        .remedy = "install Debian's iverilog",
                        .version_flag = "-V"};

// GHDL marks its warnings and notes, but not its errors.
std::string ghdl_errors(const Job& job, const Step& step) {
  constexpr std::size_t most_lines = 3;
  const std::string output = job.read(step.name + ".out");
  const bool has_crashed = output.find("GHDL Bug occurred") != std::string::npos;
  Strings errors;
  for (const auto line : split(output, '\n')) {
    const auto has = [&](const char* text) { return line.find(text) != std::string_view::npos; };
    if (has("warning") || has(":note:") || line.starts_with(' ')) continue;
    if ((has(".vhd:") || has("ghdl")) && errors.size() < most_lines) errors.emplace_back(line);
    if (has("GHDL Bug occurred")) break;
  }
  if (has_crashed) errors.emplace_back("GHDL crashed, which is a fault of its own");
  return errors.empty() ? excerpt(output) : join(errors, "\n  ");
}

}  // namespace roundfold
