#include "algorithms/registry.hpp"
#include "fpga/devices/devices.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

const std::string example =
    " --rtl plain_threefish.sv wrapped_threefish.sv --top wrapped_threefish";
const std::string sim = "roundfold sim threefish-256 --cases 300" + example;

class OwnCores : public ShellTest {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    fs::copy(data_folder() / "examples/own-core", folder.path());
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) {
    const std::string text = read_file(folder.path(file));
    ASSERT_THAT(text, HasSubstr(from));
    folder.write(file, replace_all(text, from, to));
  }

  void edit_wrapper(const std::string& from, const std::string& to) {
    edit("wrapped_threefish.sv", from, to);
  }

  // One of ours, named as if it were not.
  static std::string as_own(const std::string& name) {
    const HdlDesign hdl = parse_design(name).rtl(data_folder() / "rtl");
    std::string flags = " --top " + hdl.top + " --rtl";
    for (const fs::path& file : hdl.files) flags += " " + shell_quote(file.string());
    for (const auto& [parameter, value] : hdl.parameter_texts())
      flags.append(" -G ").append(parameter).append("=").append(value);
    return flags;
  }
};

class LongOwnCores : public OwnCores {};

TEST_F(OwnCores, TheExamplePassesAndIsTimed) {
  const Json result = Json::parse(output_of(sim + " --json"));
  EXPECT_EQ(result["design"], "threefish-256:top=wrapped_threefish");
  EXPECT_EQ(result["latency_cycles"], 93);
  EXPECT_EQ(result["cycles_per_block"], 94);
  EXPECT_GT(result["traffic"]["resets_in_flight"], 0);
  EXPECT_GT(result["traffic"]["key_changes_in_flight"], 0);
  EXPECT_THAT(output_of("roundfold kat threefish-256" + example), HasSubstr("2 passed, 0 failed"));
}

TEST_F(OwnCores, ReversedBytesAreNamedAndTheReplayWorksFromAnywhere) {
  const std::string cause = "has the bytes in reverse order, in its key, tweak, input and output";
  const Json failure = shell(sim + " --param SwapBytes=0 --json").json()["failure"];
  EXPECT_THAT(failure["cause"].get<std::string>(), HasSubstr(cause));
  expect_error("cd /; " + failure["replay"].get<std::string>(), 1, cause);
  expect_error("roundfold kat threefish-256 -G SwapBytes=0" + example, 1, cause);
}

TEST_F(OwnCores, EveryPortAtFaultIsNamed) {
  edit_wrapper("[127:0] in_tweak_i,",
               "[63:0] in_tweak_i, input logic scan_i, output logic busy_o,");
  edit_wrapper("out_ready_i", "out_ack_i");
  const Outcome outcome = shell("roundfold sim threefish-256:direction=both" + example);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("in_tweak_i has 64 bits; it needs 128 bits"),
                    HasSubstr("out_ready_i is missing"), HasSubstr("in_decrypt_i is missing"),
                    HasSubstr("scan_i is an input that"), Not(HasSubstr("busy_o"))));
}

TEST_F(OwnCores, BadSourcesAndFlagsAreExplained) {
  expect_error("roundfold sim threefish-256 --rtl plain_threefish.sv", 2, "--rtl needs --top");
  expect_error("roundfold sim threefish-256 --top a", 2, "go with --rtl");
  expect_error(sim + " --rtl absent.v", 2, "cannot read absent.v");
  expect_error(sim + " -G 'a=1; b'", 2, "a parameter such as WIDTH=8");
  expect_error(sim + " --key-bytes 16", 2, "threefish-256 has no key of 16 bytes");
  expect_error("roundfold kat threefish" + example, 2, "needs one algorithm");
  edit_wrapper("endmodule", "nonsense");
  expect_error(sim, 2, "wrapped_threefish.sv:");
}

TEST_F(LongOwnCores, IncludesDefinesWarningsDelaysAndPrintingAreTaken) {
  output_of("mkdir -p 'my includes/deep' && mv rotations.svh 'my includes/deep'");
  edit("plain_threefish.sv", "\"rotations.svh\"", "\"deep/rotations.svh\"");
  edit("plain_threefish.sv", "7'd72", "`ROUNDS");
  edit("plain_threefish.sv", "done <= 1'b0;", "done <= #1 0; if (start) $display(\"started\");");
  edit("plain_threefish.sv", "posedge clk", "posedge clk or posedge reset");
  edit_wrapper("posedge clk_i", "posedge clk_i or negedge rst_ni");
  const std::string flags = " -I 'my includes' -D ROUNDS=72 --json";
  EXPECT_EQ(Json::parse(output_of(sim + flags))["ok"], true);
  expect_error(sim + " -D ROUNDS=72", 2, "rotations.svh");

  // The cache must see an edit to an included file.
  edit("my includes/deep/rotations.svh", "6'd14", "6'd15");
  EXPECT_EQ(shell(sim + flags).json()["failure"]["cause"], nullptr);
}

TEST_F(LongOwnCores, TheConstantsOf2008AreNamed) {
  edit("plain_threefish.sv", "1BD11BDAA9FC1A22", "5555555555555555");
  folder.write("rotations.svh",
               R"(function automatic logic [11:0] rotations(input logic [2:0] round);
  logic [7:0][5:0] first = {6'd59, 6'd11, 6'd53, 6'd26, 6'd58, 6'd13, 6'd36, 6'd5};
  logic [7:0][5:0] second = {6'd50, 6'd42, 6'd35, 6'd20, 6'd44, 6'd46, 6'd28, 6'd56};
  rotations = {second[round], first[round]};
endfunction
)");
  expect_error(sim, 1, "cause: the core has the constants of 2008");
}

TEST_F(LongOwnCores, TheScheduleOf1998IsNamed) {
  expect_error("roundfold sim hpc --cases 20" + as_own("hpc:revision=1998"), 1,
               "has the key schedule of 1998");
}

TEST_F(LongOwnCores, BrokenHandshakesAndHangsAreReported) {
  const std::string wrapper = read_file(folder.path("wrapped_threefish.sv"));
  const auto expect_caught = [&](const std::string& from, const std::string& to,
                                 const std::string& message) {
    folder.write("wrapped_threefish.sv", wrapper);
    edit_wrapper(from, to);
    expect_error(sim, 1, message);
  };
  expect_caught("(out_valid_o && out_ready_i)", "out_valid_o", "a stalled output must hold still");
  expect_caught("if (done) out_valid_o <= 1'b1;", "", "the core hangs");
  expect_caught("if (start) occupied_q <= 1'b1;", "if (start) $finish;", "Verilog $finish");
  expect_caught("if (start) occupied_q <= 1'b1;", "while (start) $c(\"asm volatile(\\\"\\\");\");",
                "hangs within one clock");

  folder.write("wrapped_threefish.sv", wrapper);
  edit_wrapper("logic occupied_q,",
               "logic held_q; assign out_valid_o = held_q && out_ready_i; logic occupied_q,");
  edit_wrapper("out_valid_o <= 1'b1", "held_q <= 1'b1");
  edit_wrapper("occupied_q, out_valid_o}", "occupied_q, held_q}");
  expect_error(sim, 1, "valid must not wait for ready");
}

TEST_F(LongOwnCores, OurCoresOfEveryShapePassAsIfTheyWereNotOurs) {
  for (const auto& [kind, ours] : std::vector<std::pair<std::string, std::string>>{
           {"serpent:direction=both", "serpent:width=8,direction=both"},
           {"threefish-256", "threefish-256:width=16"},
           {"skein-256:unroll=4,stages=5,mac=yes,digest=160",
            "skein-256:unroll=4,stages=5,mac=yes,digest=160"},
           {"hpc:keys=host", "hpc:stages=4,keys=host"},
           {"hpc:block=any", "hpc:block=any"}}) {
    const auto cycles = [&](const std::string& subject) {
      return Json::parse(
          output_of("roundfold sim --cases 60 --json " + subject))["cycles_per_block"];
    };
    const Json own = cycles(kind + as_own(ours));
    if (kind != "hpc:block=any") {
      EXPECT_EQ(own, cycles(ours)) << ours;
    }
  }
}

TEST_F(LongOwnCores, APlanPutsItInTheReportAndAnEditMakesItStale) {
  REQUIRE_TOOL(yosys_spec);
  REQUIRE_TOOL("gnuplot");
  const auto rows = [&](const std::string& command) {
    return Json::parse(
        output_of("mkdir -p elsewhere; cd elsewhere; roundfold " + command + " --json"))["rows"];
  };
  const Json own = rows("sweep ../plan.toml --out out").front();
  EXPECT_EQ(own["status"], "routed");
  EXPECT_EQ(own["stale"], false);
  EXPECT_THAT(output_of("cat elsewhere/out/area-time.svg"), HasSubstr("top=wrapped_threefish"));
  const Json alone =
      Json::parse(output_of("roundfold synth threefish-256 --device ecp5-25k --json" + example));
  EXPECT_EQ(alone["logic_cells"], own["logic_cells"]);
  edit("rotations.svh", "counts", "amounts");
  EXPECT_EQ(rows("report out").front()["stale"], true);
}

}  // namespace
}  // namespace roundfold
