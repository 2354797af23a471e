#include "fpga/sources/vhdl_conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "fpga/sources/ghdl_latches.hpp"
#include "fpga/sources/ghdl_verilog.hpp"
#include "fpga/sources/vhdl_check.hpp"
#include "fpga/sources/vhdl_tools.hpp"
#include "support/digest.hpp"
#include "support/hdl_tokens.hpp"

namespace roundfold {
namespace {

constexpr const char* converted_file = "converted.sv";

// The digits of a Verilog number in binary, as many as its size says.
std::string binary_of(const std::string& size, char base, const std::string& digits) {
  std::string bits;
  if (base == 'd') {
    bits = fmt::format("{:b}", parse_number(digits, 0, std::numeric_limits<std::uint64_t>::max()));
  } else {
    const int each = base == 'h' ? 4 : (base == 'o' ? 3 : 1);
    for (const char digit : digits)
      bits += fmt::format("{:0{}b}", std::stoi(std::string(1, digit), nullptr, 16), each);
  }
  if (size.empty()) return bits;
  constexpr std::size_t most_bits = 65536;
  const std::size_t count = parse_number(size, 1, most_bits);
  bits.insert(0, count, '0');
  return bits.substr(bits.size() - count);
}

std::string as_vhdl_value(const VhdlElement& generic, const std::string& value) {
  static const std::regex number(R"((?:(\d*)'s?([bodh]))?([0-9a-f]+))");
  const std::string text = replace_all(lower(value), "_", "");
  std::smatch parts;
  const bool is_word =
      !value.empty() && std::isalpha(static_cast<unsigned char>(value.front())) != 0;
  if (is_word && generic.scalar_type == "string") return '"' + value + '"';
  if (is_word && !is_among(generic.scalar_type, "bit integer")) return value;
  if (is_word || !std::regex_match(text, parts, number)) {
    throw InputError(
        fmt::format("the generic {} needs a plain number, not {}", generic.name, excerpt(value)));
  }
  const std::string bits =
      binary_of(parts[1], parts[2].matched ? parts.str(2).front() : 'd', parts[3]);
  const bool is_set = bits.find('1') != std::string::npos;
  if (generic.scalar_type == "boolean") return is_set ? "true" : "false";
  if (generic.scalar_type != "bit") return std::to_string(std::strtoull(bits.c_str(), nullptr, 2));
  if (generic.dimensions == 0) return is_set ? "'1'" : "'0'";
  return '"' + bits + '"';
}

Generics in_vhdl(const VhdlEntity& entity, const Generics& generics) {
  Generics values;
  for (const auto& given : generics) {
    const auto generic = std::ranges::find_if(entity.generics, [&](const VhdlElement& any) {
      return lower(any.name) == lower(given.first);
    });
    if (generic == entity.generics.end()) {
      throw InputError(fmt::format("{} has no generic {}", entity.name, given.first));
    }
    values[generic->name] = as_vhdl_value(*generic, given.second);
  }
  return values;
}

// VHDL does not tell CLK_I from clk_i, so a core with our ports may spell them in capitals.
Strings respell_ports(ghdl::Module& top, const VhdlEntity& entity) {
  const auto has = [&](const char* name) {
    return std::ranges::any_of(entity.ports,
                               [&](const VhdlElement& port) { return lower(port.name) == name; });
  };
  const bool has_our_ports = has("clk_i") && has("in_valid_i") && has("out_ready_i");
  Strings names;
  for (const VhdlElement& declared : entity.ports) {
    names.push_back(has_our_ports ? lower(declared.name) : declared.name);
    for (auto* side : {&top.inputs, &top.outputs}) {
      for (ghdl::Port& port : *side) {
        if (lower(port.name) == lower(declared.name)) port.name = names.back();
      }
    }
  }
  return names;
}

class Converter {
 public:
  Converter(Job& job, const VhdlEntity& entity, const Generics& generics)
      : job_(job), entity_(entity), generics_(generics) {}

  Json convert(const FolderContent& original, const std::string& module) {
    const Strings original_names = write_all(original);
    choose_standard(original_names);
    const FolderContent edited =
        with_an_entity_for_each_architecture(with_initial_values(original));
    ghdl::Netlist netlist = synthesize(write_all(edited));
    write_all(original);

    const Strings ports = respell_ports(netlist.front(), entity_);
    job_.write(converted_file, ghdl::as_verilog(netlist, module, ports));
    Strings arguments = flags_;
    append(arguments, original_names);
    const Strings latches = ghdl::latches_of(netlist);
    if (Strings lost = lost_latches(netlist, original); !lost.empty()) {
      append(lost, latches);
      throw unconvertible(lost);
    }
    try {
      check_conversion(job_, {entity_, generics_, arguments, netlist, module, converted_file});
    } catch (const ToolError&) {
      if (latches.empty()) throw;
      throw unconvertible(latches);
    }
    return {{"ports", ports}, {"latches", latches}};
  }

 private:
  static InputError unconvertible(const Strings& latches) {
    return InputError(join(latches, "\n  ") +
                      "\n  GHDL cannot convert such a latch; give the signal a value in every "
                      "branch, or a clock");
  }

  [[nodiscard]] Strings lost_latches(const ghdl::Netlist& netlist,
                                     const FolderContent& files) const {
    const std::string log = lower(job_.read("synthesize.out"));
    Strings latches;
    for (const ghdl::Gate* signal : ghdl::lost_signals(netlist)) {
      const std::string name = signal->signal_name();
      const auto place = split(signal->place, ':');
      const std::string file(place.front());
      if (!files.contains(file) ||
          log.find(lower(name) + "\" is never assigned") != std::string::npos)
        continue;
      const auto line =
          line_of_assignment(files.at(file), name, std::stoul(std::string(place.back())));
      if (line) latches.push_back(fmt::format("{}:{}: {} is a latch", file, *line, name));
    }
    return latches;
  }

  Strings write_all(const FolderContent& files) {
    Strings names;
    for (const auto& [name, text] : files) {
      job_.write(name, text);
      names.push_back(name);
    }
    return names;
  }

  // GHDL reads the files in any order, and analyses only what the top needs.
  void choose_standard(const Strings& files) {
    Strings refusals;
    for (const std::string standard : {"08", "93c"}) {
      flags_ = {"--std=" + standard, "-frelaxed", "-fsynopsys", "-fexplicit", "--mb-comments"};
      Step step{"analyse-" + standard, {"-c"}};
      append(step.arguments, flags_);
      append(step.arguments, files);
      append(step.arguments, {"-e", entity_.name});
      if (job_.try_run(ghdl_, step).succeeded()) return;
      refusals.push_back(ghdl_errors(job_, step));
    }
    if (refusals[0].find("GHDL crashed") != std::string::npos) throw ToolError(refusals[0]);
    if (refusals[0] == refusals[1]) throw InputError(refusals[0]);
    throw InputError(
        fmt::format("as VHDL-2008:\n  {}\nas VHDL-93:\n  {}", refusals[0], refusals[1]));
  }

  ghdl::Netlist synthesize(const Strings& files) {
    Step step{"synthesize", {"--synth", "--out=dump", "--no-formal", "--latches"}};
    append(step.arguments, flags_);
    for (const auto& [name, value] : generics_) {
      step.arguments.push_back(fmt::format("-g{}={}", name, replace_all(value, "\"", "")));
    }
    append(step.arguments, files);
    append(step.arguments, {"-e", entity_.name});
    if (!job_.try_run(ghdl_, step).succeeded()) throw ToolError(ghdl_errors(job_, step));
    ghdl::Netlist netlist = ghdl::parse_netlist(job_.read("synthesize.out"));
    for (const ghdl::Module& module : netlist) {
      if (module.has_body) continue;
      throw InputError(fmt::format(
          "the component {} has no entity among the sources; VHDL cannot use Verilog modules or a "
          "vendor's primitives here",
          module.name.substr(1)));
    }
    return netlist;
  }

  Job& job_;
  const VhdlEntity& entity_;
  const Generics& generics_;
  const Tool& ghdl_ = find_tool(ghdl_spec);
  Strings flags_;
};

}  // namespace

VhdlConversion convert_vhdl(const Cache& cache, const FolderContent& files,
                            const VhdlEntity& entity, const Generics& generics,
                            const std::string& module) {
  const Generics values = in_vhdl(entity, generics);
  Json inputs = {{"entity", entity.name},
                 {"generics", values},
                 {"module", module},
                 {"tools", {find_tool(ghdl_spec).version, find_tool(iverilog_spec).version}},
                 {"converter", sha256_of_this_program()}};
  for (const auto& [name, text] : files) inputs["files"][name] = sha256(text);

  const auto convert = [&](Job& job) {
    // As a JobFailure, it keeps its logs.
    try {
      return Converter(job, entity, values).convert(files, module);
    } catch (const ProcessFailure& failure) {
      throw JobFailure(failure.what(), failure.signal);
    } catch (const ToolError& error) {
      throw JobFailure(error.what());
    } catch (const std::out_of_range&) {
      throw JobFailure("GHDL's netlist is not in the form that GHDL 2.0 gives it");
    }
  };
  try {
    const CacheEntry entry = cache.obtain("vhdl", inputs, convert);
    return {read_file(entry.folder / converted_file), entry.result.at("ports"),
            entry.result.at("latches")};
  } catch (const JobFailure& failure) {
    // Callers would take a JobFailure for a tool's verdict on the sources.
    throw ProcessFailure(
        fmt::format("the conversion of {} from VHDL failed, so the core was not judged: {}",
                    entity.name, failure.what()),
        failure.signal);
  }
}

}  // namespace roundfold
