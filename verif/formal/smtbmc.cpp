#include "verif/formal/smtbmc.hpp"

#include <fmt/format.h>

#include "support/locations.hpp"

namespace roundfold::formal {
namespace {

std::string all_high(const Strings& wires) {
  std::string lines;
  for (const std::string& wire : wires) lines += fmt::format("assert [{}]\n", wire);
  return lines;
}

std::optional<std::string_view> text_after(std::string_view line, std::string_view mark) {
  const std::size_t place = line.find(mark);
  if (place == std::string_view::npos) return std::nullopt;
  return line.substr(place + mark.size());
}

}  // namespace

Tool smtbmc_for(const Job& job, const Tool& yosys, const Tool& z3) {
  Tool smtbmc = find_tool({.name = "yosys-smtbmc",
                           .program = yosys.path.string() + "-smtbmc",
                           .variable = "ROUNDFOLD_SMTBMC",
                           .remedy = "install it beside Yosys",
                           .version_flag = ""});
  // A script and not a link, which the cache would follow when it checks the job's files.
  fs::create_directory(job.folder() / "solver");
  job.write("solver/z3", fmt::format("#!/bin/sh\nexec {} \"$@\"\n", shell_quote(z3.path.string())));
  fs::permissions(job.folder() / "solver/z3",
                  fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
  smtbmc.environment = yosys.environment;
  smtbmc.environment["PATH"] = "./solver:" + environment_variable("PATH").value_or("/usr/bin:/bin");
  return smtbmc;
}

Question from_reset(const Strings& wires, std::size_t clocks) {
  return {"state 0\nassume (not [rst_ni])\nstate 1:*\n" + all_high(wires),
          {"-t", fmt::format("1:{}", clocks + 1)}};
}

Question induction_step(const Strings& wires) {
  return {"always\n" + all_high(wires), {"-i", "-t", "1:1"}};
}

Question given(const std::string& assumption, const Strings& wires) {
  return {fmt::format("state 0\nassume {}\n{}", assumption, all_high(wires)), {"-t", "1"}};
}

Strings smtbmc_arguments(const std::string& name, const Question& question) {
  // Registers start at any value, even if the RTL gives them one.
  Strings arguments{"-s", "z3", "--noprogress", "--noinit"};
  // z3 is many times faster if it turns the question into gates, and leaves trees of XORs alone.
  append(arguments, {"--unroll", "--logic", "QF_BV", "-S", "rewriter.flat=false", "-S",
                     "tactic.default_tactic=(then simplify solve-eqs simplify bit-blast aig sat)"});
  append(arguments, question.flags);
  append(arguments, {"--smtc", name + ".smtc", "--dump-vcd", name + ".vcd", "circuit.smt2"});
  return arguments;
}

std::optional<Answer> read_answer(std::string_view output) {
  Answer answer;
  for (const auto line : split(output, '\n')) {
    if (const auto reply = text_after(line, "Unexpected response from solver: ")) {
      throw JobFailure("z3 answered " + excerpt(*reply));
    }
    if (const auto step = text_after(line, "Checking assertions in step ")) {
      answer.clock = std::stoul(std::string(*step));
    }
    if (const auto wire = text_after(line, " failed: [")) {
      answer.low_wires.emplace_back(wire->substr(0, wire->rfind(']')));
    }
    if (line.ends_with(answer.low_wires.empty() ? "Status: PASSED" : "Status: FAILED")) {
      return answer;
    }
  }
  return std::nullopt;
}

}  // namespace roundfold::formal
