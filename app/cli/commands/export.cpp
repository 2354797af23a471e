// roundfold export
#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "app/integrate/export/core_export.hpp"
#include "app/integrate/export/figures.hpp"
#include "app/integrate/export/sources.hpp"
#include "app/measure/engine_names.hpp"
#include "support/json.hpp"
#include "support/locations.hpp"
#include "verif/buses/accelerator.hpp"
#include "verif/record/design.hpp"

namespace roundfold {
namespace {

Json manifest_of(const EngineChoice& engine, const mcu::Kernel& kernel, const mcu::Files& files) {
  Strings names;
  for (const auto& [name, content] : files) names.push_back(name);
  return document({{"algorithm", kernel.algorithm->name},
                   {"engine", engine.name},
                   {"revision", kernel.revision},
                   {"device", engine.target->device()},
                   {"top", nullptr},
                   {"files", names},
                   {"sources_sha256", mcu::sha256_of(files)}});
}

void export_kernel(const Arguments& arguments) {
  for (const auto& [flag, value] : arguments.given) {
    if (flag != "--on") throw InputError(flag + " is for a core, and --on names an 8-bit kernel");
  }
  const EngineChoice engine = at_place("--on", [&] {
    require_known("8-bit engine", lower(arguments.text("--on")), mcu_engine_names());
    return parse_engine(arguments.text("--on"));
  });
  const mcu::Kernel kernel =
      mcu_kernel(engine, algorithm_named(arguments.subject), arguments.revision);

  mcu::Files files = kernel.files();
  const std::string manifest = to_text(manifest_of(engine, kernel, files));
  files["manifest.json"] = manifest;
  files["LICENSE"] = read_file(data_folder() / "LICENSE");
  write_folder(arguments.out_folder, files, arguments.force);
  if (arguments.json) {
    fmt::print("{}", manifest);
  } else {
    fmt::print("Wrote {} for the {}. To build its example: make -C {}\n", kernel.algorithm->name,
               engine.target->device(), shell_quote(arguments.out_folder));
  }
}

CoreExport chosen_core(const Arguments& arguments) {
  if (!arguments.revision.empty()) {
    throw InputError("--revision is for --on; a core that has revisions takes one as a parameter");
  }
  CoreExport exported{.design = parse_design(arguments.subject)};
  if (arguments.has("--bus")) {
    exported.bus = at_place("--bus", [&] { return parse_bus(arguments.text("--bus")); });
  }
  exported.prefix = arguments.has("--prefix") ? arguments.text("--prefix")
                                              : default_prefix(exported.design, exported.bus);
  at_place("--prefix", [&] { check_prefix(exported.prefix); });
  return exported;
}

const Device* chosen_device(const Arguments& arguments) {
  if (!arguments.has("--device")) return nullptr;
  const Device* device =
      at_place("--device", [&] { return &routed_device_named(arguments.text("--device")); });
  require_tools(*device);
  return device;
}

void export_core(const Arguments& arguments) {
  CoreExport exported = chosen_core(arguments);
  const Design& design = exported.design;
  const Device* device = chosen_device(arguments);
  // Better to learn of a full folder now than after minutes of routing.
  std::error_code absent;
  if (fs::exists(arguments.out_folder, absent)) {
    write_folder(arguments.out_folder, {}, arguments.force);
  }

  const HardwareOptions options{.simulation = {.rtl_folder = arguments.text("--rtl-dir")}};
  const HdlSnapshot core = read_rtl(design, options.simulation.rtl_folder);
  const HdlSnapshot whole(accelerator_rtl(design, exported.bus, options.simulation.rtl_folder));
  exported.core_rows = fresh_rows(design, core, arguments.text("--results"));

  const Cache cache(cache_folder());
  exported.timing = verify(cache, design, core, options.simulation);
  exported.rtl = exported_rtl(whole, exported.prefix);
  if (device != nullptr) {
    fmt::print(stderr, "Synthesizing and routing for {}\n", device->name);
    exported.top_row = measure_top(cache, design, exported.rtl, *device, options);
    if (const auto& note = exported.top_row->note) {
      fmt::print(stderr, "roundfold: {}: {}\n", exported.top_row->status, *note);
    }
  }

  const FolderContent files = files_of(exported);
  write_folder(arguments.out_folder, files, arguments.force);
  if (arguments.json) {
    fmt::print("{}", files.at("manifest.json"));
  } else {
    fmt::print("Wrote {}, with the top {}. Start with {}\n", design.name, exported.rtl.top,
               (fs::path(arguments.out_folder) / "datasheet.md").string());
  }
}

}  // namespace

ExitCode export_command(const Arguments& arguments) {
  if (arguments.has("--on")) {
    export_kernel(arguments);
  } else {
    export_core(arguments);
  }
  return ExitCode::done;
}

}  // namespace roundfold
