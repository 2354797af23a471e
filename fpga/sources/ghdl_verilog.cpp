#include "fpga/sources/ghdl_verilog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/hdl_tokens.hpp"
#include "support/verilog_keywords.hpp"

namespace roundfold::ghdl {
namespace {

// With the inputs as a, b and c, and the first two as signed numbers sa and sb.
const std::map<std::string_view, std::string_view> gate_expressions{
    {"$and", "{a} & {b}"},
    {"$or", "{a} | {b}"},
    {"$xor", "{a} ^ {b}"},
    {"$nand", "~({a} & {b})"},
    {"$nor", "~({a} | {b})"},
    {"$xnor", "~({a} ^ {b})"},
    {"$not", "~{a}"},
    {"$neg", "-{a}"},
    {"$abs", "{sa} < 0 ? -{a} : {a}"},
    {"$add", "{a} + {b}"},
    {"$sub", "{a} - {b}"},
    {"$umul", "{a} * {b}"},
    {"$smul", "{sa} * {sb}"},
    {"$udiv", "{a} / {b}"},
    {"$sdiv", "{sa} / {sb}"},
    {"$umod", "{a} % {b}"},
    {"$srem", "{sa} % {sb}"},
    {"$smod", "{sa} % {sb} != 0 && ({sa} < 0) != ({sb} < 0) ? {sa} % {sb} + {sb} : {sa} % {sb}"},
    {"$umin", "{a} < {b} ? {a} : {b}"},
    {"$umax", "{a} > {b} ? {a} : {b}"},
    {"$smin", "{sa} < {sb} ? {a} : {b}"},
    {"$smax", "{sa} > {sb} ? {a} : {b}"},
    {"$lsl", "{a} << {b}"},
    {"$lsr", "{a} >> {b}"},
    {"$asr", "{sa} >>> {b}"},
    {"$eq", "{a} == {b}"},
    {"$ne", "{a} != {b}"},
    {"$ult", "{a} < {b}"},
    {"$ule", "{a} <= {b}"},
    {"$ugt", "{a} > {b}"},
    {"$uge", "{a} >= {b}"},
    {"$slt", "{sa} < {sb}"},
    {"$sle", "{sa} <= {sb}"},
    {"$sgt", "{sa} > {sb}"},
    {"$sge", "{sa} >= {sb}"},
    {"$red_or", "|{a}"},
    {"$red_and", "&{a}"},
    {"$red_xor", "^{a}"},
    {"$utrunc", "{a}"},
    {"$strunc", "{a}"},
    {"$uextend", "{a}"},
    {"$sextend", "{sa}"},
    {"$mux2", "{a} ? {c} : {b}"},
    {"$tri", "{a} ? {b} : 'z"}};

std::string as_identifier(std::string_view name) {
  std::string plain(name.substr(name.starts_with('\\') ? 1 : 0));
  std::ranges::replace_if(
      plain, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return plain;
}

std::string range_of(std::size_t bits) { return fmt::format("[{}:0]", bits - 1); }
std::string literal_of(std::string_view bits) { return fmt::format("{}'b{}", bits.size(), bits); }

// Verilog passes over a choice that is unknown, and so would give values that are not earned.
std::string if_unknown(const std::string& condition, const std::string& statement) {
  return fmt::format("`ifdef __ICARUS__\n    if ({}) {}\n`endif\n", condition, statement);
}

std::string inner_name(const std::string& top, const Module& module) {
  return top + "__" + as_identifier(module.name);
}

// Writes only the gates that an output needs.
class ModuleWriter {
 public:
  ModuleWriter(const Netlist& netlist, const Module& module, const std::string& top)
      : netlist_(netlist), module_(module), top_(top) {}

  std::string text(const std::string& name, const Strings& port_order) {
    std::multimap<std::ptrdiff_t, std::string> ports;
    const auto add_port = [&](const Port& port, const char* direction) {
      ports.emplace(std::ranges::find(port_order, port.name) - port_order.begin(),
                    fmt::format("{} wire {} {}", direction, range_of(port.net.bits),
                                verilog_name(port.name)));
    };
    for (const Port& port : module_.inputs) {
      if (port.net.bits == 0) continue;
      add_port(port, "input");
      names_[port.net.id] = verilog_name(port.name);
    }
    for (const Port& port : module_.outputs) {
      if (port.net.bits == 0) continue;
      add_port(port, "output");
      body_ += fmt::format("  assign {} = {};\n", verilog_name(port.name), use(port.net));
    }
    while (!todo_.empty()) {
      const Gate& gate = *todo_.back();
      todo_.pop_back();
      write(gate);
    }
    Strings lines;
    for (const auto& port : ports) lines.push_back("    " + port.second);
    return fmt::format("module {} (\n{}\n);\n{}{}endmodule\n\n", name, join(lines, ",\n"),
                       declarations_, body_);
  }

 private:
  // A name of VHDL has no two underscores in a row, so these are nobody's.
  std::string use(Net net) {
    if (net.bits == 0) return "1'b0";
    if (names_.contains(net.id)) return names_.at(net.id);
    const Gate* gate = module_.driver(net);
    if (gate == nullptr) throw ToolError("a net of GHDL's netlist has no driver");
    const std::string stem = gate->is_wire() ? as_identifier(gate->name) : "n";
    std::string name = names_[net.id] = fmt::format("{}__{}", stem, net.id);
    if (const auto bits = module_.constant(net)) {
      declarations_ +=
          fmt::format("  localparam {} {} = {};\n", range_of(net.bits), name, literal_of(*bits));
      return name;
    }
    const bool is_variable =
        gate->type.ends_with("dff") || is_among(gate->type, "$pmux $mux4 $mem_rd_sync");
    declarations_ +=
        fmt::format("  {} {} {};\n", is_variable ? "reg" : "wire", range_of(net.bits), name);
    if (seen_.insert(gate).second) todo_.push_back(gate);
    return name;
  }

  std::string input(const Gate& gate, std::size_t index) { return use(gate.inputs.at(index)); }

  static ToolError unknown_gate(const Gate& gate, std::string_view what) {
    return ToolError(fmt::format("{}{}{} has no Verilog here", gate.place,
                                 gate.place.empty() ? "" : ": ", what));
  }

  void write(const Gate& gate) {
    if (gate.type.starts_with('\\')) return write_instance(gate);
    if (is_among(gate.type, "$dff $idff $adff $iadff")) return write_register(gate);
    if (is_among(gate.type, "$mem_rd $mem_rd_sync")) return write_memory_read(gate);
    if (is_among(gate.type, "$pmux $mux4")) return write_choice(gate);
    const std::string value = expression(gate);
    body_ += fmt::format("  assign {} = {};\n", use(gate.outputs.at(0)), value);
  }

  std::string expression(const Gate& gate) {
    if (gate.is_wire()) {
      if (gate.inputs.at(0).id != 0) return input(gate, 0);
      return gate.inputs.size() > 1 ? input(gate, 1) : "'x";  // its initial value, for ever
    }
    if (gate.type == "$extract") {
      return fmt::format("{}[{} +: {}]", input(gate, 0), gate.parameters.at(0),
                         gate.outputs.at(0).bits);
    }
    Strings inputs;
    if (gate.is_concatenation()) {
      for (const Net net : gate.inputs) {
        if (net.bits > 0) inputs.push_back(use(net));
      }
      return "{" + join(inputs, ",\n      ") + "}";
    }
    const auto form = gate_expressions.find(gate.type);
    if (form == gate_expressions.end()) throw unknown_gate(gate, "GHDL's gate " + gate.type);
    for (const Net net : gate.inputs) inputs.push_back(use(net));
    inputs.resize(3);
    return fmt::format(fmt::runtime(form->second), fmt::arg("a", inputs[0]),
                       fmt::arg("b", inputs[1]), fmt::arg("c", inputs[2]),
                       fmt::arg("sa", "$signed(" + inputs[0] + ")"),
                       fmt::arg("sb", "$signed(" + inputs[1] + ")"));
  }

  void write_instance(const Gate& gate) {
    const Module& inner = module_of(netlist_, gate);
    Strings pins;
    const auto connect = [&](const std::vector<Port>& ports, const std::vector<Net>& nets) {
      for (std::size_t i = 0; i < ports.size(); ++i) {
        if (ports[i].net.bits == 0 || nets.at(i).id == 0) continue;
        pins.push_back(fmt::format(".{}({})", verilog_name(ports[i].name), use(nets.at(i))));
      }
    };
    connect(inner.inputs, gate.inputs);
    connect(inner.outputs, gate.outputs);
    body_ += fmt::format("  {} {}__u{} (\n      {});\n", inner_name(top_, inner),
                         as_identifier(gate.name), ++instances_, join(pins, ",\n      "));
  }

  std::string edge(const Gate& clocked, std::size_t index) {
    const Gate* gate = module_.driver(clocked.inputs.at(index));
    if (gate == nullptr || !is_among(gate->type, "$posedge $negedge")) {
      throw unknown_gate(clocked, "a register without a plain clock edge");
    }
    return gate->type.substr(1) + " " + input(*gate, 0);
  }

  std::string initial_bits(const Gate& gate) {
    Net net = gate.inputs.back();
    for (const Gate* wire = module_.driver(net); wire != nullptr && wire->is_wire();) {
      net = wire->inputs.back();
      wire = module_.driver(net);
    }
    if (const auto bits = module_.constant(net)) return *bits;
    throw unknown_gate(gate, "an initial value that is no constant");
  }

  // VHDL's register follows a value that changes during its reset, and a simulation of Verilog's
  // does not. Returns the name for the register itself.
  std::string behind_load(const Gate& gate, const std::string& output) {
    std::string held = output + "_held";
    const std::string reset = input(gate, 2);
    const std::string value = input(gate, 3);
    declarations_ += fmt::format("  reg {} {};\n", range_of(gate.outputs.at(0).bits), held);
    body_ +=
        fmt::format("  always_comb {} =\n`ifndef SYNTHESIS\n      {} ? {} :\n`endif\n      {};\n",
                    output, reset, value, held);
    return held;
  }

  void write_register(const Gate& gate) {
    std::string q = use(gate.outputs.at(0));
    const std::string d = input(gate, 1);
    const std::string clock = edge(gate, 0);
    if (gate.type.ends_with("adff") && !module_.constant(gate.inputs.at(3)))
      q = behind_load(gate, q);
    if (gate.type.starts_with("$i")) {
      body_ += fmt::format("  initial {} = {};\n", q, literal_of(initial_bits(gate)));
    }
    if (gate.type.ends_with("adff")) {
      const std::string reset = input(gate, 2);
      body_ += fmt::format("  always @({0} or posedge {1}) if ({1}) {2} <= {3}; else {2} <= {4};\n",
                           clock, reset, q, input(gate, 3), d);
    } else {
      body_ += fmt::format("  always @({}) {} <= {};\n", clock, q, d);
    }
  }

  // As the case statement that it was, since Yosys makes a table of that.
  void write_choice(const Gate& gate) {
    const bool is_binary = gate.type == "$mux4";
    const auto cases = is_binary ? Cases{gate.inputs.at(0), {{"00"}, {"01"}, {"10"}, {"11"}}, true}
                                 : module_.cases(gate);
    const std::string output = use(gate.outputs.at(0));
    const std::string subject = use(cases ? cases->subject : gate.inputs.at(0));
    const std::size_t first = is_binary ? 1 : 2;
    std::string arms;
    for (std::size_t arm = 0; first + arm < gate.inputs.size(); ++arm) {
      Strings labels{fmt::format("{}[{}]", subject, arm)};
      if (cases) {
        labels = cases->labels.at(arm);
        std::ranges::transform(labels, labels.begin(), literal_of);
      }
      arms +=
          fmt::format("      {}: {} = {};\n", join(labels, ", "), output, input(gate, first + arm));
    }
    const std::string otherwise = cases && cases->is_full ? "'x" : input(gate, 1);
    body_ += fmt::format(
        "  always_comb begin\n    {}\n{}      default: {} = {};\n    endcase\n{}  end\n",
        cases ? "case (" + subject + ")" : "(* parallel_case *) case (1'b1)", arms, output,
        otherwise, if_unknown("^" + subject + " === 1'bx", output + " = 'x;"));
  }

  // A memory's ports make a ring through it, by their first inputs. These are the gates before
  // `port`, from the nearest to the memory itself.
  [[nodiscard]] std::vector<const Gate*> ports_before(const Gate& port) const {
    std::vector<const Gate*> ports;
    do {
      ports.push_back(module_.driver((ports.empty() ? port : *ports.back()).inputs.at(0)));
      if (ports.back() == nullptr || !ports.back()->type.starts_with("$mem") ||
          ports.back()->type == "$mem_multiport") {
        throw unknown_gate(port, "a memory that several processes write");
      }
    } while (!ports.back()->type.starts_with("$memory"));
    return ports;
  }

  void write_memory_read(const Gate& port) {
    const Net data = port.outputs.at(1);
    const std::string memory = write_memory(*ports_before(port).back(), data.bits);
    const std::string output = use(data);
    const std::string address = input(port, 1);
    // A variable is read with what has been written before, in the same cycle.
    std::string word;
    for (const Gate* earlier : ports_before(port)) {
      if (earlier->type != "$mem_wr_sync") continue;
      const std::string enable = input(*earlier, 3);
      const std::string written_at = input(*earlier, 1);
      word +=
          fmt::format("{} && {} == {} ? {} : ", enable, written_at, address, input(*earlier, 4));
    }
    word += fmt::format("{}[{}]", memory, address);
    if (port.type == "$mem_rd") {
      body_ += fmt::format("  assign {} = {};\n", output, word);
    } else {
      const std::string clock = edge(port, 2);
      const std::string enable = input(port, 3);
      body_ += fmt::format("  always @({}) begin\n    if ({}) {} <= {};\n{}  end\n", clock, enable,
                           output, word, if_unknown(enable + " === 1'bx", output + " <= 'x;"));
    }
  }

  // Returns its name.
  std::string write_memory(const Gate& memory, std::size_t word_bits) {
    const Net whole = memory.outputs.at(0);
    std::string name = fmt::format("memory__{}", whole.id);
    const auto [known, is_new] = memory_word_bits_.try_emplace(&memory, word_bits);
    if (known->second != word_bits) throw unknown_gate(memory, "a memory with ports of two widths");
    if (!is_new) return name;

    const std::size_t depth = whole.bits / word_bits;
    declarations_ += fmt::format("  reg {} {} [0:{}];\n", range_of(word_bits), name, depth - 1);
    const std::string bits = memory.type == "$memory_init" ? initial_bits(memory) : "";
    for (std::size_t word = 0; word < bits.size() / word_bits; ++word) {
      body_ += fmt::format("  initial {}[{}] = {};\n", name, word,
                           literal_of(bits.substr((depth - 1 - word) * word_bits, word_bits)));
    }
    std::map<std::string, std::string> writes_by_clock;
    for (const Gate* port : ports_before(memory)) {
      if (port->type != "$mem_wr_sync") continue;
      write_memory(memory, port->inputs.at(4).bits);
      writes_by_clock[edge(*port, 2)].insert(0, memory_write(*port, name, depth));
    }
    for (const auto& [clock, writes] : writes_by_clock) {
      body_ += fmt::format("  always @({}) begin\n{}  end\n", clock, writes);
    }
    return name;
  }

  std::string memory_write(const Gate& port, const std::string& memory, std::size_t depth) {
    const std::string address = input(port, 1);
    const std::string enable = input(port, 3);
    return fmt::format("    if ({}) {}[{}] <= {};\n", enable, memory, address, input(port, 4)) +
           if_unknown(
               fmt::format("{0} !== 0 && ^{{{0}, {1}}} === 1'bx", enable, address),
               fmt::format("for (int i__ = 0; i__ < {}; i__++) {}[i__] <= 'x;", depth, memory));
  }

  const Netlist& netlist_;
  const Module& module_;
  const std::string& top_;
  std::map<std::uint64_t, std::string> names_;
  std::set<const Gate*> seen_;
  std::vector<const Gate*> todo_;
  std::map<const Gate*, std::size_t> memory_word_bits_;
  int instances_ = 0;
  std::string declarations_;
  std::string body_;
};

}  // namespace

std::string verilog_name(std::string_view name) {
  const std::string plain = as_identifier(name);
  return is_hdl_keyword(plain) ? "\\" + plain + " " : plain;
}

std::string as_verilog(const Netlist& netlist, const std::string& top, const Strings& port_order) {
  std::string text;
  for (const Module& module : netlist) {
    const bool is_top = &module == &netlist.front();
    text += ModuleWriter(netlist, module, top)
                .text(is_top ? top : inner_name(top, module), is_top ? port_order : Strings{});
  }
  return text;
}

}  // namespace roundfold::ghdl
