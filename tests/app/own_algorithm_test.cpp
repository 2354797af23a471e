// A user's core for an algorithm of their own, with a model or with vectors alone.
#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

class OwnAlgorithmCore : public ShellTest {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    fs::copy(data_folder() / "examples", folder.path("examples"), fs::copy_options::recursive);
  }

  // With stand-ins for the FPGA tools.
  [[nodiscard]] Outcome run(const std::string& command) const {
    const std::string mocks = shell_quote((data_folder() / "tests/mocks").string());
    return shell("MOCK_CALLS=/dev/null ROUNDFOLD_YOSYS=" + mocks +
                 "/yosys ROUNDFOLD_NEXTPNR_ICE40=" + mocks + "/nextpnr roundfold " + command);
  }

  [[nodiscard]] Json json_of(const std::string& command) const {
    const Outcome outcome = run(command + " --json");
    EXPECT_EQ(outcome.code, 0) << command << "\n" << outcome.err;
    return outcome.json();
  }

  const std::string aes_core =
      " --rtl examples/aes-128/aes128.v --top aes128 --ports examples/aes-128/ports.toml";
  const std::string sha_core =
      " --rtl examples/sha-256/sha256.v --top sha256 --ports examples/sha-256/ports.toml";
  const std::string aes_model = " --model examples/aes-128/aes128.c";
  const std::string device = " --device ice40-hx8k";
};

TEST_F(OwnAlgorithmCore, IsHeldToItsModelAndPlacedBesideOurs) {
  REQUIRE_TOOL("gnuplot");
  const Json row = json_of("synth aes-128" + aes_model + aes_core + device + " --out mine");
  EXPECT_EQ(row["status"], "routed");
  EXPECT_EQ(row["provenance"]["model"]["sha256"].get<std::string>() + "\n",
            output_of("sha256sum examples/aes-128/aes128.c | cut -c 1-64"));
  EXPECT_EQ(json_of("pick aes-128 --results mine")["rows"][0]["stale"], false);

  EXPECT_EQ(run("synth serpent:width=8" + device + " --out mine").code, 0);
  output_of("roundfold report mine");
  const std::string plot = read_file(folder.path("mine/area-time-serpent-ice40-hx8k.svg"));
  EXPECT_THAT(plot, AllOf(HasSubstr("aes-128:top=aes128"), HasSubstr("your core")));

  // The verdict in the cache was for the earlier model.
  output_of("sed -i 's/constant = 1;/constant = 2;/' examples/aes-128/aes128.c");
  EXPECT_EQ(json_of("pick aes-128 --results mine")["rows"][0]["stale"], true);
  const Outcome outcome = run("synth aes-128" + aes_model + aes_core + device);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("--model"));
}

TEST_F(OwnAlgorithmCore, VectorsAloneAreEnoughAndTheRowSaysSo) {
  // A name of its own, since what kat has seen stays in the cache.
  const std::string name = "cipher" + lower(folder.path().substr(folder.path().size() - 7, 6));
  expect_error("roundfold synth " + name + aes_core + device, 2, "--model FILE or --vectors FILE");
  EXPECT_EQ(json_of("kat " + name + " examples/aes-128/fips197.rsp" + aes_core)["passed"], 2);
  const Json row = json_of("synth " + name + aes_core + device);
  EXPECT_EQ(row["status"], "routed");
  EXPECT_THAT(row["note"].get<std::string>(), HasSubstr("known answers in fips197.rsp"));

  output_of("sed -i 's/= 3925/= 3926/' examples/aes-128/fips197.rsp");
  expect_error("roundfold synth " + name + aes_core + device, 1, "does not pass its vectors");
}

TEST_F(OwnAlgorithmCore, AHashWithVectorsAloneHasTheFiguresThatItsModelGives) {
  output_of("roundfold vectors sha-256 --cases 5 --out v && sed 1d v/sha-256.rsp >some.rsp");
  const Json alone = json_of("synth my-hash --vectors some.rsp" + sha_core + device);
  const Json modelled =
      json_of("synth sha-256 --model examples/sha-256/sha256.c" + sha_core + device);
  EXPECT_EQ(alone["block_bits"], 512);
  EXPECT_EQ(alone["cycles_per_block"], modelled["cycles_per_block"]);
}

TEST_F(OwnAlgorithmCore, ItsBlockKeyAndTweakMayHaveAnyNumberOfBytes) {
  folder.write("odd.c", R"(#include <roundfold/model.h>
#include <string.h>
const roundfold_model_info roundfold_model = {
    .name = "odd", .block_bytes = 6, .key_bytes = {10}, .context_bytes = 13, .tweak_bytes = 3};
void roundfold_model_set_key(void* state, const uint8_t* key, size_t n) { memcpy(state, key, n); }
void roundfold_model_set_tweak(void* state, const uint8_t* t) { memcpy((char*)state + 10, t, 3); }
void roundfold_model_encrypt(const void* state, const uint8_t* in, uint8_t* out) {
  const uint8_t* mask = state;
  for (int i = 0; i < 6; ++i) out[i] = in[i] ^ mask[i] ^ mask[4 + i] ^ mask[10 + i % 3];
})");
  folder.write("odd.v", R"(module odd (
    input clk_i, rst_ni, key_valid_i, in_valid_i, out_ready_i,
    input [79:0] key_data_i, input [47:0] in_data_i, input [23:0] in_tweak_i,
    output key_ready_o, in_ready_o, output reg out_valid_o, output reg [47:0] out_data_o);
  reg [79:0] key;
  assign {key_ready_o, in_ready_o} = {1'b1, !out_valid_o};
  always @(posedge clk_i) begin
    if (key_valid_i) key <= key_data_i;
    if (in_ready_o) out_data_o <= in_data_i ^ key[47:0] ^ key[79:32] ^ {2{in_tweak_i}};
    out_valid_o <= rst_ni && (in_ready_o ? in_valid_i : !out_ready_i);
  end
endmodule)");
  EXPECT_EQ(json_of("sim odd --model odd.c --rtl odd.v --top odd")["ok"], true);
}

TEST_F(OwnAlgorithmCore, APlanKeepsTheRowsThatDoNotNeedABrokenModel) {
  REQUIRE_TOOL("gnuplot");
  output_of(
      "cd examples/aes-128 && echo oops >>aes128.c && "
      "printf '[[software]]\\nalgorithm = \"serpent\"\\n' >>plan.toml");
  const Outcome outcome = run("sweep examples/aes-128/plan.toml --json");
  EXPECT_EQ(outcome.code, 2);
  Strings outcomes;
  const Json results = outcome.json();
  for (const Json& row : results["rows"]) outcomes.push_back(row["status"]);
  EXPECT_THAT(outcomes, ElementsAre("measured", "failed", "failed", "failed", "failed"));
  EXPECT_EQ(results["rows"][1]["design"], "aes-128:top=aes128");
}

}  // namespace
}  // namespace roundfold
