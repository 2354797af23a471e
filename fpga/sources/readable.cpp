#include "fpga/sources/readable.hpp"

#include "fpga/sources/mended_verilog.hpp"
#include "fpga/sources/vhdl_instances.hpp"

namespace roundfold {
namespace {

constexpr std::string_view waveform_tasks =
    "$dumpfile $dumpvars $dumpon $dumpoff $dumpall $dumpflush $dumplimit";

// They are no part of the hardware, and Yosys refuses most. The simulation has obeyed them.
constexpr std::string_view reporting_tasks =
    "$finish $stop $fatal $error $warning $info $display $displayb $displayh $displayo $write "
    "$writeb $writeh $writeo $strobe $monitor $monitoron $monitoroff $fdisplay $fwrite $fstrobe "
    "$fmonitor $fflush $fclose $timeformat $printtimescale $writememh $writememb";

SynthesisSources as_plain_verilog(const Cache& cache, HdlDesign hdl) {
  for (auto& file : hdl.texts) {
    file.second = replace_all(replace_all(file.second, "\r\n", "\n"), "\r", "\n");
  }
  Strings latches = hdl.naming_origins([&] { return replace_vhdl(cache, hdl); });
  read_each_file_once(hdl);
  drop_unused_units(hdl);
  put_packages_first(hdl);
  escape_keywords(hdl);
  drop_system_tasks(hdl, waveform_tasks);
  Primitives primitives = primitives_of(cache, hdl);
  return {std::move(hdl), std::move(primitives), std::move(latches)};
}

// The core would be blamed for such a cell's silence. Only elaboration knows if it is there.
void refuse_unmodelled(SynthesisSources& sources) {
  std::map<std::string, std::string> errors;
  for (const std::string& cell : sources.primitives.unmodelled) {
    errors[cell] = "$error(\"Yosys has no model of " + cell + ", so describe it in plain RTL\")";
  }
  replace_instances(sources.hdl, errors);
}

}  // namespace

HdlSnapshot for_simulation(const Cache& cache, const HdlSnapshot& hdl) {
  if (hdl.design().is_ours()) return hdl;
  SynthesisSources sources = as_plain_verilog(cache, hdl.read_design());
  if (!sources.primitives.models.empty()) {
    fill_shells(sources.primitives);
    refuse_unmodelled(sources);
    const std::string name = sources.hdl.unused_name("primitives.v");
    sources.hdl.texts[name] = "`default_nettype wire\n" + sources.primitives.models;
    sources.hdl.files.emplace_back(name);
  }
  return HdlSnapshot(std::move(sources.hdl));
}

SynthesisSources for_synthesis(const Cache& cache, const HdlSnapshot& hdl) {
  if (hdl.design().is_ours()) return {hdl.read_design()};
  SynthesisSources sources = as_plain_verilog(cache, hdl.read_design());
  drop_system_tasks(sources.hdl, reporting_tasks);
  return sources;
}

}  // namespace roundfold
