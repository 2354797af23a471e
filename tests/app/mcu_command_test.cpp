// The 8-bit kernels as engines. Their own tests are avr_test.cpp and mcs51_test.cpp.
#include "app/measure/engine_names.hpp"
#include "tests/helpers/kat_helpers.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/mcu/target.hpp"

namespace roundfold {
namespace {

class McuCommands : public ShellTest {
 protected:
  void SetUp() override {
    for (const mcu::Target* target : mcu::targets()) {
      for (const ToolSpec& tool : target->tools()) REQUIRE_TOOL(tool);
    }
  }

  Json json_of(const std::string& command) const {
    return Json::parse(output_of("roundfold " + command + " --json"));
  }
};

class LongMcuCommands : public McuCommands {};

TEST_F(McuCommands, KatRunsWhatAKernelHasAndSaysWhatItLacks) {
  for (const std::string engine : {"avr:fast", "mcs51:small"}) {
    EXPECT_EQ(kat({"threefish", "--on", engine}), some_skipped(6, 2));
    EXPECT_EQ(kat({"threefish-256", "--on", engine, "--revision", "1.1"}), all_pass(1));
    EXPECT_EQ(kat({"hpc", "--on", engine, "--sample", "0"}), some_skipped(4, 30));
    EXPECT_EQ(kat({"skein", "--on", engine, "--sample", "0"}), some_skipped(17, 27));
  }
  EXPECT_THAT(run_kat({"serpent", "--on", "mcs51:fast", "--mode", "ecb"}).out,
              HasSubstr("--sample N runs N of them"));
  expect_error("roundfold kat serpent --on avr:balanced", 2, "avr:balanced has no serpent");
  expect_error("roundfold kat serpent --on avr", 2, "avr:fast");
  expect_error("ROUNDFOLD_SDCC=absent roundfold kat serpent --on mcs51:fast", 3, "absent");
}

TEST_F(McuCommands, BenchGivesTheCountsAndARateAtTheStatedClock) {
  const Json row = json_of("bench serpent --on mcs51:fast --clock-mhz 11.0592");
  const mcu::Figures figures =
      mcu::mcs51_target()
          .load(Cache(cache_folder()),
                mcu_kernel(parse_engine("mcs51:fast"), algorithm_named("serpent"), "1"))
          ->measure();
  EXPECT_EQ(row["cycles_per_block"], figures.cycles_per_block);
  EXPECT_EQ(row["key_setup_cycles"], figures.key_setup_cycles.value());
  EXPECT_EQ(row["flash_bytes"], figures.flash_bytes);
  EXPECT_EQ(row["ram_bytes"], figures.ram_bytes);
  EXPECT_EQ(row["cycle_unit"], "machine_cycle");
  EXPECT_NEAR(row["throughput_mbps"], 128 * 11.0592 / (12 * figures.cycles_per_block), 1e-6);
  EXPECT_EQ(row["stale"], false);

  expect_error("roundfold bench serpent --on avr:fast --mode ctr", 2, "only in the mode ecb");
  expect_error("roundfold bench hpc --on avr:fast --block-bits 64", 2, "blocks of 128 bits");
  expect_error("roundfold bench serpent --on avr:fast --clock-mhz 0", 2, "expected megahertz");
  expect_error("roundfold bench serpent --clock-mhz 8", 2, "for the 8-bit engines");
  expect_error("roundfold bench threefish-512 --on avr:fast --revision 1.1", 2,
               "only in revision 1.3");
}

TEST_F(McuCommands, ASweepKeepsClocksAndRevisionsApartThroughAMerge) {
  REQUIRE_TOOL("gnuplot");
  folder.write("plan.toml", R"([[software]]
algorithm = "threefish-256"
engines = ["avr:small", "cpu"]
revision = ["1.3", "1.1"]
clock_mhz = [8, 14.7456]
)");
  output_of("roundfold sweep plan.toml --out a");
  const Json rows = json_of("report a a --out b")["rows"];
  ASSERT_EQ(rows.size(), 6);
  EXPECT_EQ(rows[1]["clock_mhz"], 14.7456);
  EXPECT_EQ(rows[2]["params"]["revision"], "1.1");
  EXPECT_GT(rows[2]["cycles_per_block"], rows[0]["cycles_per_block"]);
  for (const Json& row : rows) EXPECT_EQ(row["stale"], false);
  EXPECT_THAT(output_of("cat b/report.html"), HasSubstr("8-bit software"));
}

TEST_F(McuCommands, AnExportedFolderBuildsAndIsNeverOverwrittenUnasked) {
  for (const std::string engine : {"avr:small", "mcs51:small"}) {
    const std::string command = "export skein-256 --on " + engine + " --out 'my kernel'";
    const Json manifest = json_of(command);
    EXPECT_EQ(manifest["engine"], engine);
    for (const std::string file : manifest["files"]) output_of("test -s 'my kernel'/" + file);
    output_of("make -C 'my kernel' && echo mine > 'my kernel/example.c'");

    expect_error("roundfold " + command, 2, "my kernel is not empty");
    EXPECT_EQ(output_of("cat 'my kernel/example.c'"), "mine\n");
    output_of("roundfold " + command + " --force && grep main 'my kernel/example.c' && rm -r my*");
  }
  expect_error("roundfold export serpent --on cpu --out x", 2, "unknown 8-bit engine");
}

TEST_F(McuCommands, AnAvrImageIsAlwaysThatOfTheLastMake) {
  output_of("roundfold export serpent --on avr:small --out . && make && cp example.hex usual");
  output_of("make --question");
  for (const std::string setting :
       {"MCU=atmega328p", "CFLAGS=-O1", "LDFLAGS=-mrelax", "CC='avr-gcc -mrelax'"}) {
    output_of(fmt::format("make {0} && ! cmp example.hex usual && make --question {0}", setting));
    output_of("make && cmp example.hex usual");
  }
  expect_error("mv rf_avr.inc aside && make", 2, "rf_avr.inc");
}

TEST_F(McuCommands, AnAvrThatCannotRunTheExampleGetsNoImage) {
  const auto expect_refused = [&](const std::string& kernel, const std::string& device,
                                  const std::string& cause) {
    output_of("roundfold export " + kernel + " --out . --force && make");
    expect_error("make MCU=" + device, 2, cause);
    EXPECT_FALSE(fs::exists(folder.path("example.hex"))) << device;
  };
  expect_refused("hpc --on avr:small", "atmega328p", "too little RAM");
  expect_refused("serpent --on avr:small", "atmega2560", "need an ATmega with 16 to 128 KiB");
  // Its variables fit, and its stack does not.
  expect_refused("skein-512 --on avr:c", "atmega8515", "too little RAM");
}

TEST_F(McuCommands, An8052ImageIsAlwaysThatOfTheLastMake) {
  output_of("roundfold export skein-256 --on mcs51:c --out . --force");
  output_of("roundfold export skein-256 --on mcs51:small --out . --force");
  output_of("make && cp example.ihx usual && make --question && test -f rf51_skein256.asm");
  for (const std::string setting : {"MODEL=--model-large", "LINK_FLAGS='--code-loc 0x100'"}) {
    output_of(fmt::format("make {0} && ! cmp example.ihx usual && make --question {0}", setting));
    output_of("make && cmp example.ihx usual");
  }
  expect_error("make MODEL=--xstack", 2, "do not work with --xstack");
  EXPECT_FALSE(fs::exists(folder.path("example.ihx")));
}

TEST_F(LongMcuCommands, TheShippedRowsComeOutTheSameAgain) {
  const Json shipped = Json::parse(read_file(data_folder() / "fpga/results/results.json"));
  int repeated = 0;
  for (const Json& row : shipped["rows"]) {
    // The 8052 takes minutes over the known answers in C.
    if (row["flash_bytes"].is_null() || row["engine"] == "mcs51:c") continue;
    std::string command = "bench " + row["algorithm"].get<std::string>() + " --on " +
                          row["engine"].get<std::string>();
    if (!row["params"].is_null()) command += " --revision " + row["params"].value("revision", "");
    const Json again = json_of(command);
    for (const char* field : {"cycles_per_block", "decrypt_cycles_per_block", "key_setup_cycles",
                              "flash_bytes", "ram_bytes", "stack_bytes"}) {
      EXPECT_EQ(again[field], row[field]) << command << ": " << field;
    }
    ++repeated;
  }
  EXPECT_GE(repeated, 37);
}

TEST_F(LongMcuCommands, TheAssemblyPassesVectorFiles) {
  REQUIRE_VECTORS();
  for (const std::string engine : {"avr:fast", "mcs51:small"}) {
    const auto run = [&](const char* algorithm, const char* file) {
      return kat({algorithm, "--on", engine, vectors_folder() / file});
    };
    EXPECT_EQ(run("threefish-256", "threefish/threefish256.rsp"), all_pass(64)) << engine;
    EXPECT_EQ(run("threefish-512", "threefish/threefish512.rsp"), all_pass(64)) << engine;
    EXPECT_EQ(run("serpent", "serpent/serpent_keylen.rsp"), all_pass(128)) << engine;
    EXPECT_EQ(run("skein-512", "skein/ShortMsgKAT_512.txt"), some_skipped(256, 1792)) << engine;
  }
}

}  // namespace
}  // namespace roundfold
