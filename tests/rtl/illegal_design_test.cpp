// A design that no core can be is refused with the legal values: by its name, and by its RTL.
#include "fpga/devices/devices.hpp"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

TEST(IllegalName, IsRefusedWithTheLegalValues) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"serpent:unroll=16", "unroll must be 1, 2, 4, 8 or all"},
      {"serpent:unroll=8,stages=3", "stages must be 1, 2, 4 or 8 with unroll=8"},
      {"serpent:unroll=all,stages=8", "stages must be 32 with unroll=all"},
      {"serpent:width=64", "width must be 8, 16, 32 or 128"},
      {"serpent:unroll=8,width=8", "width must be 128 with unroll=8"},
      {"serpent:keys=host", "keys must be live or stored"},
      {"hpc:block=256", "block must be 128, 512 or any"},
      {"hpc:stages=3", "stages must be 1, 2 or 4 with block=128"},
      {"hpc:block=any,stages=2", "stages must be 1 with block=any"},
      {"hpc:keys=live", "keys must be stored or host"},
      {"hpc:block=any,keys=host", "keys must be stored with block=any"},
      {"hpc:revision=2000", "revision must be 1999 or 1998"},
      {"hpc:buffer=4096", "buffer must be 128 with block=128"},
      {"hpc:block=any,buffer=5000", "buffer must be 1024, 2048, 4096"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { parse_design(refusal.first); },
                ThrowsMessage<InputError>(HasSubstr(refusal.second)));
  }
}

class Elaboration : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    REQUIRE_TOOL(yosys_spec);
    REQUIRE_TOOL("iverilog");
  }

  // Each set of parameters must stop every tool with its message.
  static void expect_refused(const std::string& design,
                             const std::vector<std::pair<Parameters, std::string>>& refusals) {
    for (const auto& [parameters, message] : refusals) {
      const HdlDesign hdl = rtl_with(design, parameters);
      for (const Outcome& outcome :
           {lint(hdl), compile_with_icarus(hdl, "unused"), elaborate_with_yosys(hdl)}) {
        EXPECT_NE(outcome.code, 0) << design << ": " << message;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << design;
      }
    }
  }
};

TEST_F(Elaboration, RefusesIllegalParametersOfThreefish) {
  expect_refused("threefish-256", {{{{"BlockBits", 128}}, "BlockBits_must_be_256_512_or_1024"},
                                   {{{"Unroll", 3}}, "Unroll_must_be_1_2_4_8_or_0_for_all"},
                                   {{{"BothDirections", 2}}, "BothDirections_must_be_0_or_1"},
                                   {{{"MaskOutput", 2}}, "MaskOutput_must_be_0_or_1"},
                                   {{{"Stages", 3}}, "Stages_must_be_1_to_2_"},
                                   {{{"Unroll", 2}, {"Stages", 0}}, "Stages_must_be_1_to_3_"},
                                   {{{"Unroll", 4}, {"Stages", 6}}, "Stages_must_be_1_to_5_"},
                                   {{{"Unroll", 8}, {"Stages", 11}}, "Stages_must_be_1_to_10_"},
                                   {{{"Unroll", 0}, {"Stages", 92}}, "Stages_must_be_1_to_91_"},
                                   {{{"BlockBits", 1024}, {"Unroll", 0}, {"Stages", 102}},
                                    "Stages_must_be_1_to_101_"}});
  expect_refused(
      "threefish-256:width=16",
      {{{{"BlockBits", 128}}, "BlockBits_must_be_256_512_or_1024"},
       {{{"Width", 32}}, "Width_must_be_8_or_16"},
       {{{"BothDirections", 2}}, "BothDirections_must_be_0_or_1"},
       {{{"AllMixes", 2}}, "AllMixes_must_be_0_or_1"},
       {{{"AllMixes", 1}, {"BothDirections", 1}}, "BothDirections_must_be_0_with_AllMixes"}});
}

TEST_F(Elaboration, RefusesIllegalParametersOfSkein) {
  expect_refused("skein-256",
                 {{{{"StateBits", 128}}, "StateBits_must_be_256_512_or_1024"},
                  {{{"Unroll", 0}}, "Unroll_must_be_1_2_4_or_8"},
                  {{{"Unroll", 4}, {"Stages", 6}}, "Stages_must_be_1_to_2_3_5_or_10_"},
                  {{{"DigestBits", 100}}, "DigestBits_must_be_a_multiple_of_8_up_to_StateBits"},
                  {{{"DigestBits", 264}}, "DigestBits_must_be_a_multiple_of_8_up_to_StateBits"},
                  {{{"Mac", 2}}, "Mac_must_be_0_or_1"}});
  expect_refused("skein-256:width=16",
                 {{{{"StateBits", 384}}, "StateBits_must_be_256_512_or_1024"},
                  {{{"Width", 4}}, "Width_must_be_8_or_16"},
                  {{{"Mac", 2}}, "Mac_must_be_0_or_1"},
                  {{{"AllMixes", 2}}, "AllMixes_must_be_0_or_1"},
                  {{{"DigestBits", 0}}, "DigestBits_must_be_a_multiple_of_8_up_to_"},
                  {{{"DigestBits", 100}}, "DigestBits_must_be_a_multiple_of_8_up_to_"},
                  {{{"DigestBits", 264}}, "DigestBits_must_be_a_multiple_of_8_up_to_"}});
}

TEST_F(Elaboration, RefusesIllegalParametersOfSerpent) {
  expect_refused("serpent",
                 {{{{"Unroll", 32}}, "Unroll_must_be_1_2_4_8_or_0_for_all"},
                  {{{"Stages", 2}}, "Stages_must_be_1_2_4_or_8_and_at_most_Unroll"},
                  {{{"Unroll", 8}, {"Stages", 3}}, "Stages_must_be_1_2_4_or_8_and_at_most_Unroll"},
                  {{{"Unroll", 0}, {"Stages", 8}}, "Stages_must_be_32_for_the_full_pipeline"},
                  {{{"BothDirections", 2}}, "BothDirections_must_be_0_or_1"},
                  {{{"StoredKeys", 2}}, "StoredKeys_must_be_0_or_1"}});
  expect_refused("serpent:width=8", {{{{"Width", 64}}, "Width_must_be_8_16_or_32"},
                                     {{{"BothDirections", 2}}, "BothDirections_must_be_0_or_1"},
                                     {{{"StoredKeys", 2}}, "StoredKeys_must_be_0_or_1"}});
}

TEST_F(Elaboration, RefusesIllegalParametersOfHpc) {
  expect_refused("hpc", {{{{"BlockBits", 256}}, "BlockBits_must_be_128_or_512"},
                         {{{"Stages", 3}}, "Stages_must_be_1_2_or_4"},
                         {{{"BothDirections", 2}}, "BothDirections_must_be_0_or_1"},
                         {{{"HostKeys", 2}}, "HostKeys_must_be_0_or_1"},
                         {{{"Revision", 2000}}, "Revision_must_be_1999_or_1998"}});
  expect_refused("hpc:block=any", {{{{"Revision", 2000}}, "Revision_must_be_1999_or_1998"},
                                   {{{"BufferBits", 5000}}, "BufferBits_must_be_a_power_of_two"},
                                   {{{"BufferBits", 512}}, "BufferBits_must_be_a_power_of_two"},
                                   {{{"BothDirections", 2}}, "BothDirections_must_be_0_or_1"}});
}

}  // namespace
}  // namespace roundfold
