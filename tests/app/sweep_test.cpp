// Sweeps as a user runs them. Verification is real; the FPGA tools are stand-ins, except in the
// last.
#include <algorithm>
#include <csignal>
#include <future>

#include "app/measure/checkpoint.hpp"
#include "app/measure/results_file.hpp"
#include "app/measure/results_folder.hpp"
#include "app/report/figure.hpp"
#include "fpga/devices/devices.hpp"
#include "tests/helpers/helpers.hpp"
#include "tests/helpers/sample_rows.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

class Sweeping : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    REQUIRE_TOOL(gnuplot_spec);
    // Each test has its own cache, but need not Verilate the design again.
    ASSERT_EQ(run_roundfold({"sim", "threefish-256:unroll=4", "--cases", "1"}).code, 0);
    fs::create_directories(sandbox.path("cache/verilated"));
    const fs::path built = cache_folder() / "verilated";
    for (const auto& entry : fs::directory_iterator(built)) {
      fs::create_directory_symlink(entry,
                                   sandbox.path("cache/verilated") / entry.path().filename());
    }
  }

  [[nodiscard]] Strings command(const std::string& out = "out") const {
    return {roundfold_program(), "sweep", plan, "--out", sandbox.path(out), "--jobs", "2"};
  }

  Outcome sweep(const Strings& more = {}) {
    Strings arguments = command();
    append(arguments, more);
    return run_program(arguments, environment);
  }

  [[nodiscard]] Json rows(const std::string& out = "out") const {
    return Json::parse(read_file(sandbox.path(out + "/results.json")))["rows"];
  }

  [[nodiscard]] Strings statuses() const {
    Strings found;
    for (const Json& row : rows()) found.push_back(row["status"]);
    return found;
  }

  [[nodiscard]] std::ptrdiff_t calls(std::string_view tool) const {
    const std::string log = read_file(sandbox.path("calls"));
    return std::ranges::count(split(log, '\n'), tool);
  }

  void expect_clean_stop_and_resume(const std::string& signal, int number);

  Sandbox sandbox;
  std::string plan = sandbox.write("my plan.toml", R"(devices = ["ice40-hx8k", "ice40-up5k"]
                                                     seeds = 3
                                                     [[hardware]]
                                                     algorithm = "threefish-256"
                                                     unroll = 4)");
  Environment environment{{"ROUNDFOLD_CACHE", sandbox.path("cache")},
                          {"ROUNDFOLD_YOSYS", data_folder() / "tests/mocks/yosys"},
                          {"ROUNDFOLD_NEXTPNR_ICE40", data_folder() / "tests/mocks/nextpnr"},
                          {"MOCK_CALLS", sandbox.write("calls", "")},
                          {"MOCK_PIDS", sandbox.write("pids", "")}};
};

TEST_F(Sweeping, NoSeedsGiveTheAreaAlone) {
  sandbox.write("my plan.toml", replace_all(read_file(plan), "seeds = 3", "seeds = 0"));
  ASSERT_EQ(sweep().code, 0);
  EXPECT_THAT(statuses(), ElementsAre("synthesized", "synthesized"));
  EXPECT_EQ(rows()[0]["logic_cells"], 1200);
  EXPECT_EQ(rows()[0]["fmax_mhz"], nullptr);
  EXPECT_EQ(calls("route"), 0);
}

TEST_F(Sweeping, ARowJoinsTheToolsFiguresWithSimulatedCycles) {
  const Outcome outcome = sweep();
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const Json row = rows()[0];
  const Json expected = {{"design", "threefish-256:unroll=4"},
                         {"params",
                          {{"unroll", 4},
                           {"stages", 1},
                           {"width", 256},
                           {"mixes", "all"},
                           {"direction", "encrypt"},
                           {"mask", "yes"}}},
                         {"device", "ice40-hx8k"},
                         {"engine", nullptr},
                         {"status", "routed"},
                         {"luts", 1000},
                         {"ffs", 500},
                         {"logic_cells", 1200},
                         {"harness_cells", 100},
                         {"fmax_mhz", 40},
                         {"fmax_min_mhz", 10},
                         {"fmax_max_mhz", 90},
                         {"cycles_per_block", 19},
                         {"latency_cycles", 19},
                         {"throughput_mbps", 538.947}};
  for (const auto& [field, value] : expected.items()) EXPECT_EQ(row.at(field), value) << field;
  EXPECT_EQ(row["provenance"]["seeds"], Json({1, 2, 3}));
  EXPECT_EQ(row["provenance"]["tools"]["yosys"], "mock yosys");
  EXPECT_FALSE(row.contains("stale"));

  EXPECT_THAT(outcome.out, HasSubstr("40.0 (10.0-90.0)"));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("[2/2]"), Not(HasSubstr("\r"))));
  for (const char* file : {"results.csv", "report.html", "area-time.svg"}) {
    EXPECT_TRUE(fs::exists(sandbox.path("out") / fs::path(file))) << file;
  }
}

TEST_F(Sweeping, OnlyStepsWhoseInputsChangedRunAgain) {
  sweep();
  const Json first = rows();
  sweep();
  EXPECT_EQ(rows(), first);
  EXPECT_EQ(calls("yosys"), 4);
  EXPECT_EQ(calls("route"), 6);

  environment["MOCK_VERSION"] = "2";
  sweep();
  EXPECT_EQ(calls("yosys"), 4);
  EXPECT_EQ(calls("route"), 12);

  const std::string edited =
      sandbox.faulty_rtl("threefish/rf_threefish.sv", "endmodule", "endmodule\n");
  const Outcome outcome = sweep({"--rtl-dir", edited, "--json"});
  EXPECT_EQ(calls("yosys"), 8);
  EXPECT_EQ(outcome.json()["rows"][0]["stale"], true);
}

TEST_F(Sweeping, ADesignThatDoesNotFitKeepsItsArea) {
  environment["MOCK_HX8K"] = "small";
  EXPECT_EQ(sweep().code, 0);
  EXPECT_THAT(statuses(), ElementsAre("does_not_fit", "routed"));
  EXPECT_EQ(rows()[0]["logic_cells"], 1200);
  EXPECT_EQ(rows()[0]["fmax_mhz"], nullptr);
}

TEST_F(Sweeping, ADesignThatWillNotRouteIsARow) {
  environment["MOCK_HX8K"] = "unroutable";
  EXPECT_EQ(sweep().code, 0);
  EXPECT_THAT(statuses(), ElementsAre("unroutable", "routed"));
}

TEST_F(Sweeping, AStalledRouterMovesOnToTheNextSettingWhichIsRecorded) {
  environment["MOCK_HX8K"] = "stubborn";
  sweep();
  EXPECT_THAT(statuses(), ElementsAre("routed", "routed"));
  EXPECT_THAT(rows()[0]["provenance"]["routes"][0]["flags"].dump(), HasSubstr("router2"));
}

TEST_F(Sweeping, ATimeoutHasNoClockAndIsRetriedOnlyWithMoreTime) {
  environment["MOCK_HX8K"] = "hang";
  EXPECT_EQ(sweep({"--timeout", "1"}).code, 0);
  EXPECT_THAT(statuses(), ElementsAre("timeout", "routed"));
  EXPECT_EQ(rows()[0]["fmax_mhz"], nullptr);
  EXPECT_EQ(rows()[0]["luts"], 1000);

  environment["MOCK_HX8K"] = "";
  sweep({"--timeout", "1"});
  EXPECT_THAT(statuses(), ElementsAre("timeout", "routed"));
  sweep({"--timeout", "60"});
  EXPECT_THAT(statuses(), ElementsAre("routed", "routed"));
}

TEST_F(Sweeping, AToolThatBreaksFailsItsRowAndIsTriedAgainNextTime) {
  environment["MOCK_HX8K"] = "crash";
  EXPECT_EQ(sweep().code, 3);
  EXPECT_THAT(statuses(), ElementsAre("failed", "routed"));
  EXPECT_THAT(rows()[0]["note"].get<std::string>(), HasSubstr("Assertion failure"));
  environment["MOCK_HX8K"] = "";
  EXPECT_EQ(sweep().code, 0);
}

TEST_F(Sweeping, ADesignThatFailsVerificationIsNeverSynthesized) {
  const std::string faulty =
      sandbox.faulty_rtl("threefish/rf_threefish_pkg.sv", "{8'd46, 8'd12}", "{8'd46, 8'd13}");
  EXPECT_EQ(sweep({"--rtl-dir", faulty}).code, 1);
  EXPECT_THAT(statuses(), ElementsAre("failed", "failed"));
  EXPECT_THAT(rows()[0]["note"].get<std::string>(), HasSubstr("round 5"));
  EXPECT_EQ(calls("yosys"), 0);
}

TEST_F(Sweeping, AMissingToolStopsItBeforeAnyWork) {
  environment["ROUNDFOLD_NEXTPNR_ICE40"] = sandbox.path("absent");
  const Outcome outcome = sweep();
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("nextpnr-ice40 is missing"));
  EXPECT_EQ(calls("yosys"), 0);
}

TEST_F(Sweeping, AMissingSlurmOrABadOptionStopsItBeforeAnyWork) {
  environment["ROUNDFOLD_SBATCH"] = sandbox.path("absent");
  const Outcome outcome = sweep({"--executor", "slurm"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("sbatch is missing"));
  EXPECT_THAT(sweep({"--partition", "long"}).err, HasSubstr("go with --executor slurm"));
  for (const char* option : {"--sbatch-option=long", "--sbatch-option=--array=1-2"}) {
    EXPECT_EQ(sweep({"--executor", "slurm", option}).code, 2) << option;
  }
  EXPECT_EQ(calls("yosys"), 0);
  EXPECT_TRUE(fs::is_empty(sandbox.path("cache/unfinished")));
}

TEST_F(Sweeping, TwoSweepsShareOneCacheAndDoEachJobOnce) {
  environment["MOCK_HX8K"] = "slow";
  auto other =
      std::async(std::launch::async, [&] { return run_program(command("other"), environment); });
  EXPECT_EQ(sweep().code, 0);
  EXPECT_EQ(other.get().code, 0);
  EXPECT_EQ(rows("other"), rows());
  EXPECT_EQ(calls("yosys"), 4);
  EXPECT_EQ(calls("route"), 6);
}

TEST_F(Sweeping, TwoSweepsAtOnceIntoOneFolderKeepTheRowsOfBoth) {
  environment["MOCK_HX8K"] = "slow";
  Strings second = command();
  second[2] = sandbox.write("other.toml", "[[software]]\nalgorithm = 'serpent'\nbytes = [32, 64]");
  auto other = std::async(std::launch::async, [&] { return run_program(second, environment); });
  EXPECT_EQ(sweep().code, 0);
  EXPECT_EQ(other.get().code, 0);
  EXPECT_THAT(statuses(),
              testing::UnorderedElementsAre("routed", "routed", "measured", "measured"));
  EXPECT_EQ(read_file(sandbox.path("out/results.csv")),
            results_csv(read_results(sandbox.path("out"))));
}

TEST_F(Sweeping, ARunThatFailsOrHasFewerSeedsLeavesTheBetterRows) {
  sweep();
  const Json good = rows();
  environment["MOCK_VERSION"] = "2";
  environment["MOCK_HX8K"] = "crash";
  write_file(plan, replace_all(read_file(plan), "seeds = 3", "seeds = 1"));
  const Outcome outcome = sweep({"--json"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.json()["rows"][0]["status"], "failed");
  EXPECT_THAT(outcome.err, HasSubstr("threefish-256:unroll=4 (ice40-up5k) stays"));
  EXPECT_EQ(rows(), good);
}

TEST_F(Sweeping, StepsWhoseFilesWereCutAreDoneAgain) {
  sweep();
  const Json first = rows();
  for (const std::string name : {"netlist/*/ports.json", "routed/*/report.json"}) {
    const std::string cut = "truncate --size=5 " + shell_quote(sandbox.path("cache/")) + name;
    ASSERT_EQ(run_program({"sh", "-c", cut}).code, 0);
  }
  fs::remove_all(sandbox.path("out"));
  EXPECT_EQ(sweep().code, 0);
  EXPECT_EQ(rows(), first);
  EXPECT_EQ(calls("yosys"), 2 * 4);
  EXPECT_EQ(calls("route"), 2 * 6);
}

void Sweeping::expect_clean_stop_and_resume(const std::string& signal, int number) {
  environment["MOCK_UP5K"] = "hang";
  // The shell notes its process id and then becomes the sweep.
  Strings arguments{"sh", "-c", R"(echo $$ >"$0" && exec "$@")", sandbox.path("sweep pid")};
  append(arguments, command());
  auto running =
      std::async(std::launch::async, [&] { return run_program(arguments, environment); });

  // Both workers hang, each in a tool that has a child. By then the other device is done.
  EXPECT_TRUE(
      eventually([&] { return std::ranges::count(read_file(sandbox.path("pids")), '\n') == 4; }));
  run_program({"sh", "-c", "kill -s " + signal + " " + read_file(sandbox.path("sweep pid"))});
  EXPECT_EQ(running.get().code, -number);

  const std::string pids = read_file(sandbox.path("pids"));
  for (const auto pid : split(trim(pids), '\n')) {
    EXPECT_TRUE(eventually([&] { return !process_is_running(std::stoi(std::string(pid))); }));
  }
  for (const auto& entry : fs::directory_iterator(sandbox.path("cache/routed"))) {
    EXPECT_TRUE(fs::exists(entry.path() / "report.json"));
  }
  EXPECT_FALSE(fs::exists(sandbox.path("out/report.html")));

  environment["MOCK_UP5K"] = "";
  EXPECT_EQ(sweep().code, 0);
  EXPECT_THAT(statuses(), ElementsAre("routed", "routed"));
  EXPECT_EQ(calls("yosys"), 4);
  EXPECT_EQ(calls("route"), 6 + 2);
  EXPECT_TRUE(fs::is_empty(sandbox.path("cache/unfinished")));
}

TEST_F(Sweeping, InterruptedItLeavesNoToolRunningAndResumes) {
  expect_clean_stop_and_resume("INT", SIGINT);
}

TEST_F(Sweeping, KilledItLeavesNoToolRunningAndResumes) {
  expect_clean_stop_and_resume("KILL", SIGKILL);
}

class Resuming : public Sweeping {
 protected:
  Strings reasons(Strings more = {}) {
    append(more, {"--resume", "--dry-run", "--json"});
    const Json listing = sweep(more).json();
    Strings found;
    for (const Json& point : listing["points"]) found.push_back(point["reason"]);
    return found;
  }

  void store(const Json& edited) const {
    sandbox.write("out/results.json", to_text({{"format", results_format}, {"rows", edited}}));
  }

  void set_seeds(int seeds) const {
    const std::string text = read_file(plan);
    write_file(plan,
               std::string(text).replace(text.find("seeds = ") + 8, 1, std::to_string(seeds)));
  }
};

TEST_F(Resuming, OnlyPointsWithoutAGoodRowRunEvenWithAnEmptyCache) {
  EXPECT_THAT(reasons(), ElementsAre("new", "new"));
  environment["MOCK_HX8K"] = "crash";
  EXPECT_EQ(sweep({"--resume"}).code, 3);
  const Json good = rows()[1];
  EXPECT_THAT(reasons(), ElementsAre("failed"));

  for (const char* kind : {"netlist", "packed", "routed"})
    fs::remove_all(sandbox.path("cache") / fs::path(kind));
  environment["MOCK_HX8K"] = "";
  EXPECT_THAT(sweep({"--resume"}).err, HasSubstr("1 row kept, 1 point to run"));
  EXPECT_THAT(statuses(), ElementsAre("routed", "routed"));
  EXPECT_EQ(rows()[1], good);
  EXPECT_EQ(calls("yosys"), 4 + 2);

  environment["ROUNDFOLD_YOSYS"] = sandbox.path("absent");
  EXPECT_EQ(sweep({"--resume"}).code, 0);
}

TEST_F(Resuming, AKilledSweepHasStoredItsFinishedRows) {
  environment["MOCK_UP5K"] = "hang";
  const auto has_stored = [&] { return fs::exists(sandbox.path("out/results.json")); };
  const Completion completion =
      run_process({.arguments = {roundfold_program(), "sweep", plan, "--out", sandbox.path("out"),
                                 "--jobs", "1"},
                   .environment = environment,
                   .time_limit = std::chrono::minutes(2),
                   .should_stop = has_stored});
  EXPECT_EQ(completion.ending, Completion::Ending::stopped);
  EXPECT_THAT(statuses(), ElementsAre("routed"));
  EXPECT_THAT(reasons(), ElementsAre("new"));
}

TEST_F(Resuming, OtherSourcesOrMoreSeedsRepeatAPoint) {
  environment["MOCK_HX8K"] = "small";
  sweep();
  set_seeds(2);
  EXPECT_THAT(reasons(), ElementsAre());
  set_seeds(4);
  EXPECT_THAT(reasons(), ElementsAre("seeds"));
  set_seeds(3);

  const std::string edited =
      sandbox.faulty_rtl("threefish/rf_threefish.sv", "endmodule", "endmodule\n");
  EXPECT_THAT(reasons({"--rtl-dir", edited}), ElementsAre("stale", "stale"));
  Json aged = rows();
  aged[0]["provenance"]["flow_sha256"] = "older";
  store(aged);
  EXPECT_THAT(reasons(), ElementsAre("stale"));
}

TEST_F(Resuming, ATimeoutIsRepeatedOnlyWithMoreTime) {
  environment["MOCK_HX8K"] = "hang";
  set_seeds(1);
  sweep({"--timeout", "1"});
  EXPECT_THAT(reasons({"--timeout", "1"}), ElementsAre());
  EXPECT_THAT(reasons({"--timeout", "2"}), ElementsAre("timeout"));

  Json one_seed_late = rows();
  one_seed_late[0]["status"] = "routed";
  store(one_seed_late);
  EXPECT_THAT(reasons({"--timeout", "2"}), ElementsAre("timeout"));
}

TEST_F(Resuming, SoftwareRowsAreKeptAndSoAreOtherPlansRows) {
  sweep();
  write_file(plan, "[[software]]\nalgorithm = 'serpent'\nbytes = 64");
  EXPECT_EQ(sweep({"--resume", "--json"}).json()["rows"].size(), 1);
  EXPECT_THAT(statuses(), ElementsAre("routed", "routed", "measured"));
  write_file(plan, "[[software]]\nalgorithm = 'serpent'\nbytes = [32, 64]");
  EXPECT_THAT(reasons(), ElementsAre("new"));
}

TEST_F(Resuming, ADamagedFileIsRefusedAndLeftAlone) {
  sandbox.write("out/results.json", "{\"rows");
  EXPECT_EQ(sweep({"--resume"}).code, 2);
  EXPECT_EQ(sweep().code, 2);
  EXPECT_EQ(read_file(sandbox.path("out/results.json")), "{\"rows");
}

TEST(Checkpoints, KeepEarlierRowsUntilBetterOnesCome) {
  const Sandbox sandbox;
  const auto row = [](const char* design, const char* status) {
    Row made;
    made.algorithm = "serpent";
    made.design = design;
    made.status = status;
    return made;
  };
  ResultsFolder(sandbox.path()).add({row("a", "timeout"), row("b", "routed"), row("c", "routed")});
  {
    Checkpoint checkpoint(sandbox.path());
    for (const Row& fresh : {row("d", "failed"), row("b", "failed"), row("a", "routed")})
      checkpoint.add(fresh);
  }
  Strings stored;
  for (const Row& found : read_results(sandbox.path()))
    stored.push_back(found.subject() + " " + found.status);
  EXPECT_THAT(stored,
              testing::UnorderedElementsAre("a routed", "b routed", "c routed", "d failed"));
}

TEST(Checkpoints, OfSeveralSweepsLoseNoRow) {
  const Sandbox sandbox;
  const auto save_rows = [&](const std::string& name) {
    for (int i = 0; i < 10; ++i) {
      Checkpoint(sandbox.path()).add(routed(name + std::to_string(i), 1000, 200));
    }
  };
  auto other = std::async(std::launch::async, save_rows, "a");
  save_rows("b");
  other.get();
  EXPECT_EQ(read_results(sandbox.path()).size(), 20);
}

TEST(DryRun, ListsThePointsWithoutToolsAndWritesNothing) {
  const Sandbox sandbox;
  const Environment bare{{"ROUNDFOLD_CACHE", sandbox.path("cache")},
                         {"ROUNDFOLD_TOOLS", sandbox.path("tools")},
                         {"PATH", sandbox.path("bin")}};
  const auto list = [&](const std::string& file, Strings more) {
    append(more, {"--dry-run", "--out", sandbox.path("out")});
    more.insert(more.begin(), {"sweep", file});
    return run_roundfold(more, bare);
  };
  const Sandbox plans;
  const std::string plan = plans.write("plan.toml", R"(devices = ["ecp5-25k", "xc7"]
                                                       [[hardware]]
                                                       algorithm = "threefish-256"
                                                       unroll = [1, 2]
                                                       [[software]]
                                                       algorithm = "serpent"
                                                       engines = ["cpu", "avr:fast"])");
  EXPECT_THAT(list(plan, {}).out, AllOf(HasSubstr("threefish-256 on ecp5-25k, 1 seed\n"),
                                        HasSubstr("threefish-256 on xc7, area only\n"),
                                        HasSubstr("4 of hardware and 2 of software")));
  const Json own = list(data_folder() / "examples/own-core/plan.toml", {"--json"}).json();
  EXPECT_EQ(own["format"], 1);
  EXPECT_THAT(own["points"].dump(), HasSubstr(":top="));
  EXPECT_TRUE(fs::is_empty(sandbox.path()));
}

class LongRealTools : public testing::Test {
 protected:
  void SetUp() override {
    for (const ToolSpec* spec :
         {&verilator_spec, &yosys_spec, &nextpnr_ice40_spec, &nextpnr_ecp5_spec, &gnuplot_spec}) {
      REQUIRE_TOOL(*spec);
    }
  }
};

TEST_F(LongRealTools, AShippedRowComesOutTheSameAgain) {
  const Json shipped =
      run_roundfold({"pick", "skein-256", "--device", "ecp5-25k", "--max-luts", "500", "--json"})
          .json()["rows"]
          .at(0);
  if (shipped["stale"]) GTEST_SKIP() << "the shipped row is stale";
  const Outcome outcome =
      run_roundfold({"synth", shipped["design"], "--device", "ecp5-25k", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  for (const char* field : {"logic_cells", "luts", "ffs", "brams", "fmax_mhz", "throughput_mbps"}) {
    EXPECT_EQ(outcome.json()[field], shipped[field]) << field;
  }
}

TEST_F(LongRealTools, ACoreThatIsTooLargeStillGetsItsArea) {
  const Outcome outcome = run_roundfold(
      {"synth", "threefish-512:unroll=4,stages=5", "--device", "ice40-up5k", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["status"], "does_not_fit");
  EXPECT_GT(outcome.json()["logic_cells"], 5280);
  EXPECT_GT(outcome.json()["ffs"], 5 * (512 + 128) + 512);
  EXPECT_EQ(outcome.json()["fmax_mhz"], nullptr);
}

}  // namespace
}  // namespace roundfold
