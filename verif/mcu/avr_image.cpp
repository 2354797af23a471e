#include "verif/mcu/avr_image.hpp"

#include <fmt/format.h>

#include <sstream>

namespace roundfold::mcu::avr {
namespace {

constexpr const char* remedy = "install gcc-avr and avr-libc";

const Tool& compiler() { return find_tool(toolchain()[0]); }
const Tool& copier() { return find_tool(toolchain()[1]); }
const Tool& symbol_lister() { return find_tool(toolchain()[2]); }

// The interrupt is an ordinary one: it saves registers on the stack, and changes the flags.
constexpr const char* harness = R"(#include <avr/interrupt.h>
#include "{0}.h"

ISR(TIMER0_COMPA_vect) {{
  __asm__(".global {1}\n{1}:");
  ++GPIOR0;
}}

void start_timer(uint8_t period) {{
  TCCR0A = 1 << WGM01;
  TCCR0B = 1 << CS00;
  OCR0A = period - 1;
  TIMSK0 = 1 << OCIE0A;
}}

int main(void) {{
  __asm__(".global context_bytes\n.set context_bytes, %0" : : "n"(sizeof({0}_context)));
  for (;;) {{
  }}
}}
)";

Strings counted_functions(Family family) {
  if (family == Family::skein) return {"init", "update", "final"};
  if (family == Family::threefish) return {"encrypt"};
  return {"set_key", "encrypt"};
}

Strings all_functions(Family family) {
  Strings functions = counted_functions(family);
  functions.emplace_back(family == Family::skein ? "init_mac" : "decrypt");
  return functions;
}

Json compile_and_link(Job& job, const Algorithm& algorithm, const Strings& sources,
                      const Strings& flags) {
  Strings arguments = flags;
  arguments.emplace_back("-c");
  append(arguments, sources);
  job.run(compiler(), {"compile", arguments});

  const auto link = [&](const std::string& name, const Strings& functions) {
    Strings command = flags;
    append(command, {"-Wl,--gc-sections", "-u", "start_timer", "-o", name + ".elf"});
    for (const auto& function : functions) {
      append(command, {"-u", algorithm.prefix + "_" + function});
    }
    for (const auto& source : sources) command.push_back(fs::path(source).replace_extension(".o"));
    job.run(compiler(), {"link-" + name, command});
    return read_image(job, name + ".elf");
  };
  const Image bare = link("bare", {});
  const Image counted = link("counted", counted_functions(algorithm.family));
  const Image whole = link("whole", all_functions(algorithm.family));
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

Build build_kernel(const Cache& cache, const Algorithm& algorithm, const Files& files,
                   const std::string& device) {
  Files folder = files;
  folder["harness.c"] = fmt::format(harness, algorithm.prefix, timer_interrupt);
  Strings flags{"-mmcu=" + device};
  append(flags, compiler_flags());
  const Json inputs = {{"files", folder},
                       {"flags", flags},
                       {"counted", counted_functions(algorithm.family)},
                       {"compiler", compiler().version},
                       {"binutils", copier().version}};
  const CacheEntry entry = cache.obtain("avr", inputs, [&](Job& job) {
    for (const auto& [name, content] : folder) job.write(name, content);
    return compile_and_link(job, algorithm, sources_in(folder), flags);
  });
  const Json& result = entry.result;
  const Image image{parse_hex(result.at("flash").get<std::string>()), result.at("symbols")};
  return {image, image.symbol("context_bytes"), result.at("flash_bytes"),
          result.at("static_bytes")};
}

}  // namespace roundfold::mcu::avr
