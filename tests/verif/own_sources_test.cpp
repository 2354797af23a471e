#include "fpga/devices/devices.hpp"
#include "fpga/sources/vhdl_tools.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

class OwnSources : public ShellTest {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    REQUIRE_TOOL(yosys_spec);
  }

  // The example, with its parity constant from a table and through primitives, and a $finish.
  void write_core_with_table() {
    fs::copy(data_folder() / "examples/own-core", folder.path("my rtl"));
    std::string text = read_file(folder.path("my rtl/plain_threefish.sv"));
    text = replace_all(text, "localparam logic [63:0] Parity = 64'h1BD11BDAA9FC1A22",
                       "wire [63:0] Parity = constant");
    text.insert(text.find(");", text.find("module")) + 2, R"(
  logic [63:0] table_q [2];
  wire [63:0] constant;
  initial $readmemh("../data/parity.hex", table_q);
  initial if (table_q[0] != 0) $finish;
  for (genvar i = 0; i < 64; i++) SB_LUT4 #(.LUT_INIT(2)) u (.O(constant[i]), .I0(table_q[1][i]));
)");
    folder.write("my rtl/plain_threefish.sv", text);
    folder.write("my rtl/all.f", "plain_threefish.sv\nwrapped_threefish.sv\n");
    fs::create_directory(folder.path("data"));
  }

  const std::string sim =
      "roundfold sim threefish-256 --cases 20 --top wrapped_threefish --rtl 'my rtl/all.f'";
};

class LongOwnSources : public OwnSources {};

TEST_F(OwnSources, TablesAndPrimitivesAreSimulated) {
  write_core_with_table();
  expect_error(sim, 2, "cannot find '../data/parity.hex', which the core reads with $readmemh");
  folder.write("data/parity.hex", "0\r\n1BD11BDAA9FC1A22");
  EXPECT_THAT(output_of(sim), HasSubstr(": ok"));
}

TEST_F(LongOwnSources, AFinishThatIsReachedNamesTheUsersFile) {
  write_core_with_table();
  folder.write("data/parity.hex", "1 1BD11BDAA9FC1A22");
  expect_error(sim, 1, "stopped at my rtl/plain_threefish.sv:");
}

TEST_F(LongOwnSources, AVhdlCoreIsCheckedAndMeasured) {
  REQUIRE_TOOL(ghdl_spec);
  REQUIRE_TOOL(iverilog_spec);
  fs::copy(data_folder() / "tests/fpga/sources/threefish.vhd", folder.path());
  const std::string core = " threefish-256 --rtl threefish.vhd --top threefish -G rounds=72";
  EXPECT_THAT(output_of("roundfold sim --four-state" + core), HasSubstr(": ok"));
  EXPECT_GT(Json::parse(output_of("roundfold synth --device xc7 --json" + core))["ffs"], 1024);
}

TEST_F(LongOwnSources, TheSharedCasesHaveTheirOutcomes) {
  const fs::path cases = vectors_folder().parent_path() / "cases";
  if (!fs::exists(cases / "core.v")) GTEST_SKIP() << "no folder of cases";
  const std::string synth =
      "cd " + shell_quote(cases.string()) +
      "; roundfold synth threefish-256 --device ice40-hx8k --seeds 0 --top core --rtl ";
  for (const char* files :
       {"core.v", "file-list.f", "twice-top.v twice-counts.v", "core.v bench.v", "readmem.v",
        "keywords.v", "finish.v", "primitive.v", "array-table.sv", "default-pattern.sv"}) {
    output_of(synth + files);
  }
  expect_error(synth + "latch.v", 2, "latch.v:15: rot is a latch");
  expect_error(synth + "no-stall.v", 1, "out_ready_i");
}

}  // namespace
}  // namespace roundfold
