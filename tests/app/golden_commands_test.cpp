// trace and vectors, which lend the reference to benches elsewhere.
#include "algorithms/registry.hpp"
#include "tests/helpers/kat_helpers.hpp"
#include "tests/helpers/shell.hpp"

namespace roundfold {
namespace {

class GoldenCommands : public ShellTest {
 protected:
  Json trace(const std::string& flags) const {
    return Json::parse(output_of("roundfold trace --json " + flags));
  }
};

std::string bytes_of(const Json& step) {
  std::string hex;
  for (const std::string word : step["words"]) {
    const Bytes bytes = parse_hex(word);
    hex += to_hex(Bytes(bytes.rbegin(), bytes.rend()));
  }
  return hex;
}

// The second listing of the Skein 1.3 submission, which counts rounds from 1.
TEST_F(GoldenCommands, ATraceHasEachSubkeyAndRound) {
  const Json steps =
      trace("threefish-256 --key " + to_hex(counting_bytes(32, 0x10)) + " --tweak " +
            to_hex(counting_bytes(16)) + " --input " + to_hex(counting_bytes(32, 0xff, -1)));
  EXPECT_EQ(steps["subkeys"].size(), 19);
  EXPECT_EQ(steps["states"].size(), 1 + 19 + 72);
  EXPECT_EQ(steps["states"][2]["label"], "after round 0");
  EXPECT_EQ(steps["output"], "e0d091ff0eea8fdfc98192e62ed80ad59d865d08588df476657056b5955e97df");
}

TEST_F(GoldenCommands, EveryTraceEndsInTheReferencesOutput) {
  for (const std::string flags :
       {"serpent --key 0102", "serpent --decrypt", "threefish-512 --revision 1.1",
        "threefish-1024 --decrypt", "hpc --spice 01 --revision 1998", "hpc --input 01",
        "hpc --block-bits 50", "hpc --block-bits 300 --decrypt", "hpc --block-bits 1024",
        "skein-1024", "skein-256 --key 01 --input $(printf %066d 7)"}) {
    const Json steps = trace(flags);
    EXPECT_THAT(bytes_of(steps["states"].back()), testing::StartsWith(steps["output"])) << flags;
  }
  EXPECT_EQ(trace("hpc")["states"].size(), 1 + 1 + 8 + 1);
  EXPECT_THAT(output_of("roundfold trace serpent"), HasSubstr("\nafter round 31  "));
  expect_error("roundfold trace serpent --input 00", 2, "not one block of 128 bits");
  expect_error("roundfold trace threefish-256 --key 00", 2, "keys of 32 bytes, not 1");
  expect_error("roundfold trace serpent --tweak 00", 2, "that of serpent has 0");
}

TEST_F(GoldenCommands, KatPassesTheVectorsOfEveryAlgorithm) {
  const auto expect_pass = [&](const std::string& algorithm, const std::string& flags) {
    output_of("rm -rf v; roundfold vectors " + algorithm + " --out v --cases 40 " + flags);
    EXPECT_EQ(kat({algorithm, "--on", "cpu", folder.path("v/" + algorithm + ".rsp")}), all_pass(40))
        << algorithm;
  };
  for (const std::string& algorithm : all_algorithms()) expect_pass(algorithm, "");
  expect_pass("hpc", "--block-bits 13 --key-bytes 3 --revision 1998");
  expect_pass("skein-256", "--digest-bits 600 --key-bytes 70");
}

TEST_F(GoldenCommands, ASeedGivesTheSameVectorsAndNoFolderIsOverwritten) {
  output_of(
      "for n in 1 2; do roundfold vectors serpent --out $n --seed $n; done;"
      "roundfold vectors serpent --out again --seed 1; diff -r 1 again && ! cmp -s 1/key.hex "
      "2/key.hex");
  expect_error("roundfold vectors serpent --out 1", 2, "1 is not empty");
}

TEST_F(GoldenCommands, ABenchInIcarusCanReadTheMemoryFiles) {
  REQUIRE_TOOL("iverilog");
  fs::copy(data_folder() / "examples/own-core", folder.path());
  folder.write("bench.sv", R"(module bench;
  logic [255:0] keys[20], inputs[20], outputs[20], result;
  logic [127:0] tweaks[20];
  logic clk = 0, rst_n = 0, in_valid = 0, out_valid;
  int n = 0, right = 0;
  wrapped_threefish dut(clk, rst_n, 1'b1, , keys[n], in_valid, , inputs[n], tweaks[n], out_valid, 1'b1, result);
  always #1 clk = !clk;
  initial begin
    $readmemh("v/key.hex", keys); $readmemh("v/tweak.hex", tweaks);
    $readmemh("v/input.hex", inputs); $readmemh("v/output.hex", outputs);
    #2 rst_n = 1;
    for (n = 0; n < 20; n++) begin
      #2 in_valid = 1;
      #2 in_valid = 0;
      while (!out_valid) #2;
      if (result === outputs[n]) right++;
    end
    $display("%0d right", right);
    $finish;
  end
endmodule
)");
  EXPECT_THAT(output_of("roundfold vectors threefish-256 --out v --cases 20 && "
                        "iverilog -g2012 -o bench *.sv && timeout 60 vvp bench"),
              HasSubstr("20 right"));
}

}  // namespace
}  // namespace roundfold
