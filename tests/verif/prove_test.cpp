// roundfold prove: what it proves of the real RTL, and that it claims no more than is true.
#include <fmt/format.h>

#include <ostream>

#include "fpga/devices/devices.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/formal/query.hpp"

namespace roundfold {
namespace {

using testing::Contains;
using testing::IsEmpty;

class Prove : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(yosys_spec);
    REQUIRE_TOOL(formal::z3_spec);
  }

  static Outcome prove(const std::string& design, const Strings& flags = {},
                       const Environment& environment = {}) {
    Strings arguments = {"prove", design, "--jobs", "1"};
    append(arguments, flags);
    return run_roundfold(arguments, environment);
  }

  // A cache of its own, and a shell script in place of z3.
  [[nodiscard]] Environment with_solver(const std::string& commands) const {
    const std::string path =
        sandbox.write("z3", "#!/bin/sh\n[ \"$1\" = --version ] && echo mock && exit\n" + commands);
    fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
    return {{"ROUNDFOLD_Z3", path}, {"ROUNDFOLD_CACHE", sandbox.path("cache")}};
  }

  // A stall is ignored for one tweak, which random traffic never hits.
  [[nodiscard]] std::string rtl_with_rare_bug() const {
    return sandbox.faulty_rtl("threefish/rf_threefish_core.sv", "|| out_ready_i;",
                              "|| out_ready_i || in_tweak_i == 128'h5EED;");
  }

  Sandbox sandbox;
};

class LongProve : public Prove {};

Json properties_in(const Json& report) {
  Json properties = Json::object();
  for (const Json& proof : report.at("proofs")) {
    for (const Json& property : proof.at("properties")) {
      properties[property.at("name").get<std::string>()] = property;
    }
  }
  return properties;
}

Strings names_with(const Json& report, const std::string& status) {
  Strings names;
  for (const Json& property : properties_in(report)) {
    if (property.at("status") == status) names.push_back(property.at("name"));
  }
  return names;
}

TEST_F(Prove, ProvesAWideCoreAndSaysWhatItLeftOut) {
  const Outcome outcome = prove("threefish-256", {"--json", "--strict"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const Json report = outcome.json();
  EXPECT_EQ(report.at("format"), 1);
  EXPECT_EQ(report.at("proved"), true);
  EXPECT_THAT(names_with(report, "proved"),
              ElementsAre("stall", "order", "latency", "refusal", "secrecy", "assertions",
                          "definition", "inverse"));

  const Json& control = report.at("proofs").at(0);
  EXPECT_EQ(control.at("bound_cycles"), 73);
  EXPECT_GT(control.at("cover").at("depth"), 73);
  EXPECT_THAT(read_file(control.at("cover").at("trace")), HasSubstr(" out_valid_o $end"));

  EXPECT_THAT(prove("threefish-256").out,
              AllOf(HasSubstr("a result comes 73 clocks after"), HasSubstr("Assumed: rst_ni"),
                    HasSubstr("on their outputs: rf_threefish_round"),
                    HasSubstr("threefish-256: all proved")));
}

TEST_F(Prove, NamesWhatItDidNotAttempt) {
  const Outcome outcome = prove("hpc:block=any");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(
      outcome.out,
      AllOf(HasSubstr("not attempted"), HasSubstr("A read of a RAM"),
            HasSubstr("proved: stall, secrecy, assertions; not proved: order, latency, refusal")));
  EXPECT_EQ(prove("hpc:block=any", {"--json"}).json().at("proved"), false);
}

TEST_F(Prove, ABugBeyondTheSearchIsOnlyCheckedToADepth) {
  const std::string folder = rtl_with_rare_bug();
  const Outcome outcome = prove("threefish-256", {"--rtl-dir", folder});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("stall is not proved: checked to depth 12"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("checked to depth 12  stall"),
                                 HasSubstr("not proved: stall, order, latency")));

  const Outcome strict = prove("threefish-256", {"--rtl-dir", folder, "--strict", "--json"});
  EXPECT_EQ(strict.code, 1);
  EXPECT_EQ(strict.json().at("proved"), false);
  EXPECT_THAT(names_with(strict.json(), "bounded"),
              ElementsAre("stall", "order", "latency", "refusal", "secrecy", "assertions"));

  const std::string step = read_file(strict.json().at("proofs").at(0).at("induction_trace"));
  EXPECT_THAT(step, HasSubstr(fmt::format("b{:0128b} ", 0x5EED)));
}

TEST_F(LongProve, TheSolverFindsARareBugNearReset) {
  const Outcome outcome =
      prove("threefish-256:unroll=all,stages=2", {"--rtl-dir", rtl_with_rare_bug(), "--json"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(names_with(outcome.json(), "failed"), Not(IsEmpty()));
}

TEST_F(Prove, ACoreThatTakesNoBlockFailsItsCover) {
  const std::string folder =
      sandbox.faulty_rtl("hpc/rf_hpc_core.sv", "keyed_q <= word_last;", "keyed_q <= 1'b0;");
  const Outcome outcome = prove("hpc:keys=host", {"--rtl-dir", folder, "--json"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.json().at("proved"), false);
  EXPECT_THAT(outcome.err, HasSubstr("no run was found in which"));
}

TEST_F(Prove, ATimeoutIsNoProofAndIsKeptOnlyUntilTheLimitIsRaised) {
  const Outcome slow =
      prove("hpc:block=any", {"--timeout", "1", "--json"}, with_solver("exec sleep 60\n"));
  EXPECT_EQ(slow.code, 1);
  EXPECT_EQ(slow.json().at("ok"), false);
  EXPECT_THAT(slow.err, HasSubstr("stall is not proved: timed out; raise --timeout"));
  EXPECT_THAT(names_with(slow.json(), "timeout"), ElementsAre("stall", "secrecy", "assertions"));

  const Environment real =
      with_solver("exec " + shell_quote(find_tool(formal::z3_spec).path.string()) + " \"$@\"\n");
  EXPECT_EQ(prove("hpc:block=any", {"--timeout", "1", "--strict"}, real).code, 1);
  EXPECT_EQ(prove("hpc:block=any", {"--strict"}, real).code, 0);
  EXPECT_EQ(prove("hpc:block=any", {"--strict"}, with_solver("exit 1\n")).code, 0) << "not cached";
}

TEST_F(Prove, ASolverThatIsMissingOrUnsureIsAToolFailure) {
  const Outcome missing = prove("hpc:block=any", {}, {{"ROUNDFOLD_Z3", sandbox.path("absent")}});
  EXPECT_EQ(missing.code, 3);
  EXPECT_THAT(missing.err, HasSubstr("z3 is missing"));

  const Outcome unsure =
      prove("hpc:block=any", {}, with_solver("grep -q check-sat; echo unknown; cat >/dev/null\n"));
  EXPECT_EQ(unsure.code, 3);
  EXPECT_THAT(unsure.err, HasSubstr("z3 answered 'unknown'"));
}

TEST_F(Prove, RefusesRtlThatTheCheckerCannotFollow) {
  const std::string file = "hpc/rf_hpc_engine.sv";
  const std::string folder =
      sandbox.faulty_rtl(file, "posedge clk_i) begin\n    if (clear_i) begin",
                         "negedge clk_i) begin\n    if (clear_i) begin");
  const Outcome other_edge = prove("hpc:block=any", {"--rtl-dir", folder});
  EXPECT_EQ(other_edge.code, 3);
  EXPECT_THAT(other_edge.err, HasSubstr("DFF"));

  const std::string original = read_file(data_folder() / "rtl" / file);
  sandbox.write("rtl/" + file, replace_all(original, "second_q", "late_q"));
  const Outcome renamed = prove("hpc:block=any", {"--rtl-dir", folder});
  EXPECT_EQ(renamed.code, 3);
  EXPECT_THAT(renamed.err, HasSubstr("hierconn"));
}

TEST_F(Prove, BadUsageIsExitCodeTwo) {
  EXPECT_EQ(prove("threefish-256:stages=9").code, 2);
  EXPECT_EQ(prove("serpent", {"--rtl-dir", "absent"}).code, 2);
  EXPECT_EQ(prove("serpent", {"--timeout", "0"}).code, 2);
}

class ProveDesign : public Prove, public testing::WithParamInterface<std::string> {};

TEST_P(ProveDesign, EveryPropertyThatIsAttemptedIsProved) {
  const Outcome outcome = prove(GetParam(), {"--strict", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(
      names_with(outcome.json(), "proved"),
      testing::IsSupersetOf({"stall", "order", "latency", "refusal", "secrecy", "assertions"}));
}

INSTANTIATE_TEST_SUITE_P(
    LongSample, ProveDesign,
    testing::Values("threefish-256:stages=2", "threefish-256:unroll=all,stages=2",
                    "threefish-256:width=16,direction=both", "skein-256:stages=2,mac=yes",
                    "skein-256:width=16,mac=yes", "skein-256:width=16,mixes=all",
                    "serpent:keys=stored", "serpent:width=8",
                    "serpent:width=32,direction=both,keys=stored", "hpc:stages=4,direction=both"),
    test_name);

struct PlantedBug {
  std::string name;
  std::string design;
  std::string property;  // which it breaks
  std::string file;
  std::string from;
  std::string to;
};

std::ostream& operator<<(std::ostream& out, const PlantedBug& bug) { return out << bug.name; }

class PlantedBugs : public Prove, public testing::WithParamInterface<PlantedBug> {};

TEST_P(PlantedBugs, BreakTheirPropertyAndLeaveATrace) {
  const PlantedBug& bug = GetParam();
  const std::string folder = sandbox.faulty_rtl(bug.file, bug.from, bug.to);
  const Outcome outcome = prove(bug.design, {"--rtl-dir", folder, "--json"});
  ASSERT_EQ(outcome.code, 1) << outcome.out << outcome.err;
  EXPECT_EQ(outcome.json().at("ok"), false);
  ASSERT_THAT(names_with(outcome.json(), "failed"), Contains(bug.property));

  const std::string trace = properties_in(outcome.json()).at(bug.property).at("trace");
  EXPECT_THAT(outcome.err, HasSubstr(trace));
  EXPECT_THAT(read_file(trace), HasSubstr(fmt::format(" {}_o $end", bug.property)));
}

std::string bug_name(const testing::TestParamInfo<PlantedBug>& info) { return info.param.name; }

std::vector<PlantedBug> quick_bugs() {
  return {{"ThreefishOverwritesABlock", "threefish-256", "order", "threefish/rf_threefish_core.sv",
           "loading ? in_data_i", "(loading || in_valid_i) ? in_data_i"},
          {"ThreefishLoadsAKeyOverABlock", "threefish-256", "assertions",
           "threefish/rf_threefish_core.sv", "key_valid_i && key_ready_o;", "key_valid_i;"},
          {"MicrocodeIgnoresAStall", "hpc:block=any", "stall", "hpc/rf_hpc_engine.sv",
           "else if (!stalled) begin", "else begin"}};
}

std::vector<PlantedBug> wide_bugs() {
  return {{"ThreefishLetsOneBitMove", "threefish-256", "stall",
           "threefish/rf_threefish_datapath.sv", "if (advance_i || clear_i) begin",
           "if (!advance_i && !clear_i) state_q[200] <= state_d[200]; else begin"},
          {"ThreefishAdmitsOnTheSecondLap", "threefish-256:stages=2", "latency",
           "threefish/rf_threefish_loop.sv", "admits_o = lap_q == '0", "admits_o = lap_q <= 1"},
          {"ThreefishShowsItsKey", "threefish-256", "secrecy", "threefish/rf_threefish.sv",
           "out_valid_o ? result : '0", "result"},
          {"SkeinForgetsAShortBeat", "skein-256", "refusal", "skein/rf_skein_beat_check.sv",
           ": is_partial;", ": 1'b0;"},
          {"PipelineInventsABlock", "threefish-256:unroll=all,stages=2", "order",
           "threefish/rf_threefish_core.sv", "entry_valid   = accept", "entry_valid = in_valid_i"},
          {"SkeinNamesTheWrongStream", "skein-256:stages=2", "order", "skein/rf_skein_core.sv",
           "out_id_o   = id_q", "out_id_o = id"},
          {"SkeinDropsADigest", "skein-256", "latency", "skein/rf_skein_core.sv",
           "phase = rf_skein_pkg::Digest;", "phase = in_valid_i ? 3'd0 : rf_skein_pkg::Digest;"},
          {"SerpentAdmitsOneTooMany", "serpent", "latency", "serpent/rf_serpent_loop.sv",
           "6'(Stages + 1)", "6'(Stages + 2)"},
          {"HpcReadsItsTableInAStall", "hpc:direction=both", "stall", "hpc/rf_hpc_core.sv",
           ".read_i    (advance)", ".read_i(1'b1)"},
          {"HpcAdmitsOverAReturningBlock", "hpc:stages=4", "latency", "hpc/rf_hpc_ring.sv",
           "has_room_o = !returning &&", "has_room_o ="}};
}

std::vector<PlantedBug> folded_bugs() {
  return {
      {"ThreefishOverrunsItsOutput", "threefish-256:width=16", "stall",
       "threefish/rf_threefish_folded_engine.sv", "fetch || (emitting && out_valid)", "fetch"},
      {"ThreefishNeverEmits", "threefish-256:width=16", "latency",
       "threefish/rf_threefish_folded_core.sv", "step_q <= rf_threefish_folded_pkg::Emit",
       "step_q <= rf_threefish_folded_pkg::Cipher"},
      {"SkeinEmitsAChainingValue", "skein-256:width=16", "order", "skein/rf_skein_folded_core.sv",
       "if (phase_q == Output) next_step", "if (phase_q >= Message) next_step"},
      {"AllMixesSkipsABeat", "threefish-256:width=16,mixes=all", "order",
       "threefish/rf_threefish_folded_parallel.sv", "SliceBits'(Slices - 2)",
       "SliceBits'(Slices - 3)"},
      {"SerpentTakesAKeyThatIsTooLong", "serpent:width=32", "refusal",
       "serpent/rf_serpent_folded_core.sv", "(illegal_beat || key_is_full)", "illegal_beat"},
      {"SerpentRepeatsItsResult", "serpent:width=32", "order", "serpent/rf_serpent_folded_core.sv",
       "Filling) ? Between : Filling;", "Filling) ? Between : Draining;"}};
}

std::vector<PlantedBug> folded_round_bugs() {
  return {{"SerialMixXorsBothWords", "threefish-256:width=16", "mix",
           "threefish/rf_threefish_folded_datapath.sv", "mixes_q ? sum_q : combined", "combined"},
          {"SerialSubtractionDropsItsCarry", "threefish-256:width=16", "unmix",
           "threefish/rf_threefish_folded_datapath.sv", "combining_q && total[Width]", "1'b0"},
          {"SerialRotationOfTheWrongRound", "threefish-256:width=16", "constants",
           "threefish/rf_threefish_folded_sequencer.sv", "7 - row", "row"},
          {"AllMixesTurnsItsTwinInAPause", "threefish-256:width=16,mixes=all", "definition",
           "threefish/rf_threefish_folded_state.sv", "else if (moves_i) twin_q", "else twin_q"},
          {"SerpentSubstitutesAfterItsLastKey", "serpent:width=32", "sbox",
           "serpent/rf_serpent_folded_core.sv", "on_block ? subkey_q[5] :", "on_block ? 1'b0 :"},
          {"SerpentUndoesATransformTooMany", "serpent:width=32,direction=both", "inverse",
           "serpent/rf_serpent_folded_core.sv", "decrypt ? !subkey_q[5] :", "decrypt ? 1'b1 :"}};
}

std::vector<PlantedBug> round_bugs() {
  return {
      {"WrongRotation", "threefish-256", "definition", "threefish/rf_threefish_pkg.sv",
       "{8'd46, 8'd12}", "{8'd46, 8'd13}"},
      {"SubtractionIsWrongForOneWord", "threefish-256", "inverse",
       "threefish/rf_threefish_round.sv", "64'(decrypt)", "64'(decrypt && restored != 64'h5EED)"},
      {"WrongLinearShift", "serpent", "definition", "serpent/rf_serpent_pkg.sv",
       "x3 ^ (x1 << 7), 22)", "x3 ^ (x1 << 6), 22)"},
      {"InverseSboxOfTheWrongRound", "serpent", "sbox_inverse", "serpent/rf_serpent_round.sv",
       "? ~round_i", "? -round_i"},
      {"SwappedSboxEntries", "serpent", "sbox", "serpent/rf_serpent_pkg.sv", "F52B_4A9C",
       "F52B_4AC9"},
      {"WrongInverseShift", "serpent", "inverse", "serpent/rf_serpent_pkg.sv",
       "32 - 22) ^ x3 ^ (x1 << 7)", "32 - 22) ^ x3 ^ (x1 << 6)"}};
}

INSTANTIATE_TEST_SUITE_P(Quick, PlantedBugs, testing::ValuesIn(quick_bugs()), bug_name);
INSTANTIATE_TEST_SUITE_P(LongWide, PlantedBugs, testing::ValuesIn(wide_bugs()), bug_name);
INSTANTIATE_TEST_SUITE_P(LongFolded, PlantedBugs, testing::ValuesIn(folded_bugs()), bug_name);
INSTANTIATE_TEST_SUITE_P(LongRounds, PlantedBugs, testing::ValuesIn(round_bugs()), bug_name);
INSTANTIATE_TEST_SUITE_P(LongFoldedRounds, PlantedBugs, testing::ValuesIn(folded_round_bugs()),
                         bug_name);

}  // namespace
}  // namespace roundfold
