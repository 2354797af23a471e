#include "verif/mcu/avr_image.hpp"

#include <fmt/format.h>

#include <sstream>

#include "support/template.hpp"

namespace roundfold::mcu::avr {
namespace {

constexpr const char* remedy = "install gcc-avr and avr-libc";

const Tool& compiler() { return find_tool(toolchain()[0]); }
const Tool& copier() { return find_tool(toolchain()[1]); }
const Tool& symbol_lister() { return find_tool(toolchain()[2]); }

Strings counted_functions(const Kernel& kernel) {
  if (kernel.algorithm->is_hash()) return {"init", "update", "final"};
  if (!kernel.has_set_key) return {"encrypt"};
  return {"set_key", "encrypt"};
}

Strings all_functions(const Kernel& kernel) {
  Strings functions = counted_functions(kernel);
  functions.emplace_back(kernel.algorithm->is_hash() ? "init_mac" : "decrypt");
  return functions;
}

Json compile_and_link(Job& job, const Kernel& kernel, const Strings& sources,
                      const Strings& flags) {
  Strings arguments = flags;
  arguments.emplace_back("-c");
  append(arguments, sources);
  job.run(compiler(), {"compile", arguments});

  const auto link = [&](const std::string& name, const Strings& functions) {
    Strings command = flags;
    append(command, {"-Wl,--gc-sections", "-u", "start_timer", "-o", name + ".elf"});
    for (const auto& function : functions) {
      append(command, {"-u", kernel.prefix + "_" + function});
    }
    for (const auto& source : sources) command.push_back(fs::path(source).replace_extension(".o"));
    job.run(compiler(), {"link-" + name, command});
    return read_image(job, name + ".elf");
  };
  const Image bare = link("bare", {});
  const Image counted = link("counted", counted_functions(kernel));
  const Image whole = link("whole", all_functions(kernel));
  return {{"flash", to_hex(whole.flash)},
          {"symbols", whole.symbols},
          {"flash_bytes", counted.flash.size() - bare.flash.size()},
          {"static_bytes", counted.free_ram() - bare.free_ram()}};
}

}  // namespace

std::uint32_t Image::symbol(const std::string& name) const {
  const auto found = symbols.find(name);
  if (found == symbols.end()) throw CheckFailure("the AVR program lacks " + name);
  return found->second;
}

// The linker tells RAM from flash by the bits above 16.
std::uint16_t Image::free_ram() const { return static_cast<std::uint16_t>(symbol("_end")); }

const std::vector<ToolSpec>& toolchain() {
  static const std::vector<ToolSpec> tools{
      {"avr-gcc", "avr-gcc", "ROUNDFOLD_AVR_GCC", remedy},
      {"avr-objcopy", "avr-objcopy", "ROUNDFOLD_AVR_OBJCOPY", remedy},
      {"avr-nm", "avr-nm", "ROUNDFOLD_AVR_NM", remedy}};
  return tools;
}

Image read_image(Job& job, const std::string& name) {
  const std::string binary = name + ".bin";
  job.run(copier(), {binary, {"-O", "binary", "-j", ".text", "-j", ".data", name, binary}});
  const std::string flash = job.read(binary);
  Image image{{flash.begin(), flash.end()}, {}};

  job.run(symbol_lister(), {name + ".symbols", {"--extern-only", "--defined-only", name}});
  std::istringstream lines(job.read(name + ".symbols.out"));
  std::uint32_t value = 0;
  for (std::string kind, symbol; lines >> std::hex >> value >> kind >> symbol;) {
    image.symbols[symbol] = value;
  }
  return image;
}

Build build_kernel(const Cache& cache, const Kernel& kernel, const Files& files,
                   const std::string& device) {
  Files folder = files;
  folder["harness.c"] = fill_template("verif/mcu/avr_harness.c.in",
                                      {{"prefix", kernel.prefix}, {"interrupt", timer_interrupt}});
  Strings flags{"-mmcu=" + device};
  append(flags, compiler_flags());
  const Json inputs = {{"files", folder},
                       {"flags", flags},
                       {"counted", counted_functions(kernel)},
                       {"compiler", compiler().version},
                       {"binutils", copier().version}};
  const CacheEntry entry = cache.obtain("avr", inputs, [&](Job& job) {
    for (const auto& [name, content] : folder) job.write(name, content);
    return compile_and_link(job, kernel, sources_in(folder), flags);
  });
  const Json& result = entry.result;
  const Image image{parse_hex(result.at("flash").get<std::string>()), result.at("symbols")};
  return {image, image.symbol("context_bytes"), result.at("flash_bytes"),
          result.at("static_bytes")};
}

}  // namespace roundfold::mcu::avr
