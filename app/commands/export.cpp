// roundfold export
#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "support/json.hpp"
#include "support/locations.hpp"
#include "verif/engines/engine.hpp"

namespace roundfold {
namespace {

Json manifest_of(const EngineChoice& engine, const mcu::KernelName& kernel,
                 const mcu::Files& files) {
  Strings names;
  for (const auto& [name, content] : files) names.push_back(name);
  return document({{"algorithm", kernel.algorithm},
                   {"engine", engine.name},
                   {"revision", kernel.revision},
                   {"device", engine.target->device()},
                   {"top", nullptr},
                   {"files", names},
                   {"sources_sha256", mcu::sha256_of(files)}});
}

}  // namespace

ExitCode export_command(const Arguments& arguments) {
  const EngineChoice engine = at_place("--on", [&] {
    require_known("8-bit engine", lower(arguments.engine), mcu::engine_names());
    return parse_engine(arguments.engine);
  });
  const mcu::KernelName kernel =
      mcu_kernel(engine, parse_algorithm(arguments.subject), arguments.revision);

  mcu::Files files = engine.target->files(kernel);
  const std::string manifest = to_text(manifest_of(engine, kernel, files));
  files["manifest.json"] = manifest;
  files["LICENSE"] = read_file(data_folder() / "LICENSE");
  write_folder(arguments.out_folder, files, arguments.force);
  if (arguments.json) {
    fmt::print("{}", manifest);
  } else {
    fmt::print("Wrote {} for the {}. To build its example: make -C {}\n", kernel.algorithm,
               engine.target->device(), shell_quote(arguments.out_folder));
  }
  return ExitCode::done;
}

}  // namespace roundfold
