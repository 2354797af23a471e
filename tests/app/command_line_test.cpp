#include <algorithm>

#include "app/report/figure.hpp"
#include "fpga/devices/devices.hpp"
#include "fpga/sources/vhdl_tools.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/formal/query.hpp"
#include "verif/mcu/target.hpp"

namespace roundfold {
namespace {

TEST(CommandLine, BadUsageGetsOneLineThatSaysWhatIsValid) {
  const std::vector<std::pair<Strings, std::string>> refusals{
      {{}, "name a command: list, pick, kat"},
      {{"simulate"}, "unknown command 'simulate'; use list, pick, kat, sim"},
      {{"sim"}, "DESIGN is required; see roundfold sim --help"},
      {{"sim", "threefish-256", "--case", "3"}, "unexpected argument '--case'; sim takes"},
      {{"sim", "threefish-256", "--cases", "0"}, "--cases: expected a whole number from 1 to"},
      {{"sim", "threefish-256", "--seed", "-1"}, "--seed: expected a whole number from 0 to"},
      {{"sim", "threefish-256:stages=9"}, "stages must be 1 or 2 with unroll=1"},
      {{"sim", "threefish-256", "--wave", "absent/wave.fst"},
       "--wave: cannot write absent/wave.fst"},
      {{"sim", "threefish-256", "--rtl-dir", "absent"}, "cannot read absent/threefish/"},
      {{"list", "aes"}, "unknown algorithm 'aes'; use threefish-256"},
      {{"kat", "threefish", "--on", "gpu"}, "--on: unknown engine 'gpu'; use reference, cpu"},
      {{"kat", "threefish", "--on", "rtl:unroll=3"}, "unroll must be 1, 2, 4, 8 or all"},
      {{"kat", "threefish", "--revision", "1.2"}, "unknown revision '1.2'; use 1.3 or 1.1"},
      {{"kat", "serpent", "--mode", "gcm"}, "--mode: unknown mode 'gcm'; use ecb, cbc, ctr or xts"},
      {{"kat", "skein", "--mode", "cbc"}, "--mode: unknown mode 'cbc'; use single or tree"},
      {{"kat", "serpent", "--digest-bits", "256"}, "--digest-bits is for hashes"},
      {{"kat", "serpent", "a", "--byte-order", "big"}, "unknown byte order 'big'; use memory or"},
      {{"kat", "skein", "a", "--byte-order", "reversed"},
       "--byte-order is for the vector files of"},
      {{"kat", "serpent", "--sample", "all"}, "--sample: expected a whole number from 0 to"},
      {{"kat", "threefish", "--mode", "xts"}, "no built-in answer has this size, mode and"},
      {{"kat", "threefish", "absent.rsp"}, "cannot read absent.rsp: No such file"},
      {{"synth", "threefish-256"}, "--device is required; use ice40-up5k"},
      {{"synth", "threefish-256", "--device", "ice40"}, "--device: unknown device 'ice40'; use"},
      {{"bench", "threefish-512", "--bytes", "100"},
       "--bytes: threefish-512 takes a multiple of 64"},
      {{"bench", "threefish-512", "--on", "rtl"}, "unknown software engine 'rtl'"},
      {{"bench", "threefish-512", "--mode", "gcm"}, "--mode: unknown mode 'gcm'; use ecb"},
      {{"bench", "threefish-512", "--block-bits", "128"},
       "--block-bits: threefish-512 has blocks of 512 bits, not 128"},
      {{"bench", "hpc", "--block-bits", "0"}, "--block-bits: expected a whole number from 1 to"},
      {{"bench", "hpc", "--block-bits", "20", "--bytes", "16"}, "hpc takes a multiple of 3 bytes"},
      {{"bench", "hpc", "--mode", "cbc"}, "unknown mode 'cbc'; use ecb or spice-counter"},
      {{"kat", "hpc", "--revision", "1.1"}, "unknown revision '1.1'; use 1999 or 1998"},
      {{"kat", "serpent", "--block-bits", "128"}, "the block size of serpent cannot be chosen"},
      {{"sweep", "quik"}, "no plan quik; name a TOML file, or the built-in plan full or quick"},
      {{"report", "shipped"}, "--out: name a folder"},
      {{"sweep", "quick", "--out", "/dev/null/out"}, "cannot write to the folder /dev/null/out"},
      {{"report", "absent"}, "cannot read absent"}};
  for (const auto& [arguments, message] : refusals) {
    const Outcome outcome = run_roundfold(arguments);
    EXPECT_EQ(outcome.code, 2) << message;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }
}

TEST(CommandLine, HelpGoesToStandardOutput) {
  const Outcome outcome = run_roundfold({"sim", "--help"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("--wave"));
}

TEST(CommandLine, ListShowsTheCatalogueAndTheLegalValues) {
  const Json list = run_roundfold({"list", "threefish-512", "--json"}).json();
  EXPECT_EQ(list["format"], 1);
  const Json plain{{"design", "threefish-512"},
                   {"algorithm", "threefish-512"},
                   {"params",
                    {{"unroll", 1},
                     {"stages", 1},
                     {"width", 512},
                     {"mixes", "all"},
                     {"direction", "encrypt"},
                     {"mask", "yes"}}}};
  EXPECT_THAT(list["designs"], testing::Contains(plain));
  for (const Json& design : list["designs"]) EXPECT_EQ(design["algorithm"], "threefish-512");
  EXPECT_THAT(run_roundfold({"list"}).out,
              AllOf(HasSubstr("1 to 5 (default 1) with unroll=4"), HasSubstr("ecp5-85k")));
}

TEST(CommandLine, SimReportsItsCountsAndASeedRepeats) {
  REQUIRE_TOOL(verilator_spec);
  const auto sim = [](const char* seed) {
    return run_roundfold({"sim", "threefish-256:unroll=4,stages=5", "--cases", "300", "--seed",
                          seed, "--json"})
        .json();
  };
  const Json result = sim("5");
  EXPECT_EQ(result["format"], 1);
  EXPECT_EQ(result["ok"], true);
  EXPECT_EQ(result["cases"], 300);
  EXPECT_EQ(result["cycles_per_block"], 19);
  EXPECT_EQ(result["cycles"], sim("5")["cycles"]);
  EXPECT_NE(result["cycles"], sim("6")["cycles"]);
}

TEST(CommandLine, BenchGivesARowWhoseFiguresAgree) {
  for (const std::string engine : {"reference", "cpu:portable"}) {
    const Json row =
        run_roundfold({"bench", "threefish-512", "--on", engine, "--bytes", "640", "--json"})
            .json();
    EXPECT_EQ(row["status"], "measured");
    EXPECT_EQ(row["engine"], engine);
    EXPECT_EQ(row["message_bytes"], 640);
    EXPECT_EQ(row["luts"], nullptr);
    EXPECT_EQ(row["stale"], false);
    EXPECT_NEAR(8000 / row["ns_per_byte"].get<double>(), row["throughput_mbps"].get<double>(), 0.1);
  }
}

TEST(CommandLine, BenchCountsOnlyTheBitsOfABlockThatEndsInsideAByte) {
  const Json row =
      run_roundfold({"bench", "hpc", "--block-bits", "100", "--mode", "spice-counter", "--json"})
          .json();
  EXPECT_EQ(row["mode"], "spice-counter");
  EXPECT_EQ(row["block_bits"], 100);
  EXPECT_EQ(row["message_bytes"], 13 * 1260);
  EXPECT_EQ(row["stale"], false);
  const double ns_per_block = 13 * row["ns_per_byte"].get<double>();
  EXPECT_NEAR(100'000 / ns_per_block, row["throughput_mbps"].get<double>(), 0.1);
}

TEST(CommandLine, AReportKeepsBlockSizesApart) {
  REQUIRE_TOOL(gnuplot_spec);
  const Sandbox sandbox;
  const std::string plan =
      sandbox.write("plan.toml", "[[software]]\nalgorithm = 'hpc'\nblock_bits = [128, 512]\n");
  ASSERT_EQ(run_roundfold({"sweep", plan, "--out", sandbox.path("out")}).code, 0);
  const Json rows = run_roundfold({"report", sandbox.path("out"), "--json"}).json()["rows"];
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0]["block_bits"], 128);
  EXPECT_EQ(rows[1]["block_bits"], 512);
}

TEST(Doctor, FindsEveryTool) {
  for (const ToolSpec* spec : {&verilator_spec, &yosys_spec, &nextpnr_ice40_spec,
                               &nextpnr_ecp5_spec, &gnuplot_spec, &formal::z3_spec, &ghdl_spec}) {
    REQUIRE_TOOL(*spec);
  }
  for (const mcu::Target* target : mcu::targets()) {
    for (const ToolSpec& tool : target->tools()) REQUIRE_TOOL(tool);
  }
  const Outcome outcome = run_roundfold({"doctor"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("Verilator 5"), HasSubstr("Yosys 0."), Not(HasSubstr("MISSING"))));
}

TEST(Doctor, SaysWhatIsMissingAndHowToGetIt) {
  const Sandbox sandbox;
  const Environment bare{{"PATH", sandbox.path()},
                         {"ROUNDFOLD_TOOLS", sandbox.path()},
                         {"ROUNDFOLD_VERILATOR", ""},
                         {"ROUNDFOLD_YOSYS", ""}};
  const Outcome doctor = run_roundfold({"doctor"}, bare);
  EXPECT_EQ(doctor.code, 3);
  EXPECT_THAT(doctor.out, AllOf(HasSubstr("MISSING  yosys"), HasSubstr("doctor --install")));

  const Outcome sim = run_roundfold({"sim", "threefish-256"}, bare);
  EXPECT_EQ(sim.code, 3);
  EXPECT_THAT(sim.err, HasSubstr("verilator is missing"));
}

}  // namespace
}  // namespace roundfold
