// A user's own algorithm, as a model in C: loading it, its faults, and the processors that run it.
#include <fmt/format.h>

#include "tests/helpers/shell.hpp"
#include "verif/mcu/target.hpp"
#include "verif/model/block_size.hpp"

namespace roundfold {
namespace {

// A tweakable cipher with two lengths of key, which is weak but easy to spoil.
constexpr const char* toy_cipher = R"(#include <roundfold/model.h>
#include <stdlib.h>
#include <string.h>
typedef struct { uint8_t key[12]; uint8_t tweak[2]; int length; } state;
const roundfold_model_info roundfold_model = {.name = "Toy", .block_bytes = 6, .key_bytes = {12, 5},
    .context_bytes = sizeof(state), .tweak_bytes = 2};
uint8_t first_value = 7;
static uint8_t mask(const state* s, int i) {
  static uint8_t local_value = 9;
  return s->key[i % s->length] + s->tweak[i % 2] + s->length + first_value + local_value;
}
void roundfold_model_set_key(void* context, const uint8_t* key, size_t key_bytes) {
  state* s = context;
  memcpy(s->key, key, key_bytes);
  s->length = (int)key_bytes; /* SET */
}
void roundfold_model_set_tweak(void* context, const uint8_t* tweak) {
  memcpy(((state*)context)->tweak, tweak, 2);
}
void roundfold_model_encrypt(const void* context, const uint8_t* in, uint8_t* out) {
  for (int i = 0; i < 6; ++i) out[i] = in[i] + mask(context, i); /* ENCRYPT */
}
#ifndef ONE_WAY
void roundfold_model_decrypt(const void* context, const uint8_t* in, uint8_t* out) {
  for (int i = 0; i < 6; ++i) out[i] = in[i] - mask(context, i); /* DECRYPT */
}
#endif
int main(void) { return 0; }
)";

class Model : public ShellTest {
 protected:
  void SetUp() override {
    fs::create_symlink(data_folder() / "examples", folder.path("examples"));
    folder.write("toy.c", toy_cipher);
  }

  void write_spoilt(const std::string& from, const std::string& to) const {
    ASSERT_THAT(toy_cipher, HasSubstr(from));
    folder.write("bad.c", replace_all(toy_cipher, from, to));
  }

  void expect_fault(const std::string& from, const std::string& to, int code,
                    const std::string& message) const {
    write_spoilt(from, to);
    expect_error("roundfold kat toy --model bad.c", code, message);
  }

  [[nodiscard]] Json json_of(const std::string& command) const {
    return Json::parse(output_of("roundfold " + command + " --json"));
  }

  const std::string aes = "aes-128 --model examples/aes-128/aes128.c ";
  const std::string sha = "sha-256 --model examples/sha-256/sha256.c ";
};

TEST_F(Model, TheExamplesPassPublishedAnswers) {
  for (const std::string engine : {"reference", "cpu"}) {
    EXPECT_EQ(json_of("kat " + aes + "examples/aes-128/fips197.rsp --on " + engine)["passed"], 2);
    const Json hashed = json_of("kat " + sha + "--on " + engine);
    EXPECT_GT(hashed["passed"], 0);
    EXPECT_EQ(hashed["files"][0]["file"], "built-in answers");
  }
}

TEST_F(Model, ItsOwnAnswersAreNotPassedOffAsPublished) {
  const Outcome outcome = shell("roundfold kat toy --model toy.c");
  EXPECT_THAT(outcome.out, HasSubstr("the model's own answers on reference: 6 passed"));
  EXPECT_THAT(outcome.err, HasSubstr("cannot show that the model is right"));
}

TEST_F(Model, ItsVectorsComeBackThroughKatAndShowAChange) {
  output_of("roundfold vectors toy --model toy.c --key-bytes 5 --cases 7 --out v");
  EXPECT_EQ(json_of("kat toy v/toy.rsp --model toy.c")["passed"], 7);
  write_spoilt("first_value = 7", "first_value = 8");
  expect_error("roundfold kat toy --model bad.c v/toy.rsp", 1, "7 records failed");
  expect_error("roundfold vectors toy --model toy.c --key-bytes 8 --out w", 2,
               "toy has keys of 5 or 12 bytes, not 8");
}

TEST_F(Model, OneThatOnlyEncryptsIsCheckedOnlySo) {
  output_of("roundfold vectors toy --model toy.c --cases 3 --out v");
  folder.write("one.c", "#define ONE_WAY\n#include \"toy.c\"\n");
  EXPECT_EQ(json_of("kat toy --model one.c v/toy.rsp")["encryption_only"], 3);
  expect_error("roundfold sim toy:direction=both --model one.c --rtl x.v --top x", 2,
               "has no roundfold_model_decrypt");
}

TEST_F(Model, IsReadAsUsersSaveAndArrangeIt) {
  output_of("roundfold vectors toy --model toy.c --cases 2 --out v");
  folder.write("my src/toy.c",
               "\xEF\xBB\xBF#include <value.h>\r\n" +
                   replace_all(replace_all(toy_cipher, "= 7", "= SEVEN"), "\n", "\r\n"));
  folder.write("my include/value.h", "#include \"../seven.inc\"\n");
  folder.write("seven.inc", "#define SEVEN 7");
  EXPECT_EQ(json_of("kat toy --model 'my src' 'my include/value.h' v/toy.rsp")["passed"], 2);
}

TEST_F(Model, OneThatCannotBeUsedSaysWhy) {
  expect_fault("/* SET */", "oops", 2, "the model bad.c does not compile");
  expect_error("roundfold kat toy --model bad.c", 2, folder.path("bad.c") + ":15:");
  expect_fault("/* SET */", "void gone(void); gone();", 2, "undefined reference to `gone'");
  expect_fault("roundfold_model = ", "info = ", 2, "defines no roundfold_model");
  expect_fault("void roundfold_model_encrypt", "void encrypt_it", 2, "no roundfold_model_encrypt");
  expect_fault(", .tweak_bytes = 2", "", 2, "both tweak_bytes and roundfold_model_set_tweak");
  expect_fault(".block_bytes = 6", ".block_bytes = 0", 2, "block_bytes = 0; it must be from 1");
  expect_error("roundfold kat other --model toy.c", 2, "is named 'Toy', not 'other'");
  expect_error("roundfold kat toy --model gone.c", 2, "cannot read");
  expect_error("roundfold bench toy", 2, "for an algorithm of your own");
}

TEST_F(Model, ItsFaultsAreNamed) {
  const std::string place = "/* ENCRYPT */";
  expect_fault(place, "*(volatile int*)0 = 1;", 1, "roundfold_model_encrypt crashes");
  expect_fault(place, "out[6] = 1;", 1,
               "roundfold_model_encrypt writes past the end of the output");
  expect_fault(place, "out[5000] = 1;", 1, "past the end of the output");
  expect_fault(place, "out[-1] = 1;", 1, "writes before the start of the output");
  expect_fault(place, "exit(0);", 1, "roundfold_model_encrypt ends its process");
  expect_fault("sizeof(state)", "8", 1, "is context_bytes too small?");
  expect_fault("i < 6; ++i) out[i] = in[i] +", "i < 5; ++i) out[i] = in[i] +", 1, "two answers");
  expect_fault("/* DECRYPT */", "out[0] ^= 1;", 1, "does not undo its encryption");
}

TEST_F(Model, OneThatHangsIsStopped) {
  expect_fault("/* SET */", "for (;;) continue;", 1, "roundfold_model_set_key hangs");
}

TEST_F(Model, WhatItPrintsStaysOutOfOurOutput) {
  write_spoilt("/* SET */", "int puts(const char*); puts(\"debugging\");");
  const Outcome outcome = shell("roundfold kat toy --model bad.c --json");
  EXPECT_EQ(outcome.json()["failed"], 0);
  EXPECT_THAT(outcome.err, HasSubstr("debugging"));
}

TEST_F(Model, OneWithOurNameMustBeThatAlgorithm) {
  output_of("sed 's/0x6a09e667/0x6a09e668/' examples/sha-256/sha256.c >wrong.c");
  expect_error("roundfold vectors sha-256 --model wrong.c --out v", 1,
               "the model wrong.c is not sha-256");
  write_spoilt("\"Toy\"", "\"serpent\"");
  expect_error("roundfold bench serpent --model bad.c", 2, "other sizes than roundfold's serpent");
}

TEST_F(Model, ASupercopFolderWorksAsItIs) {
  folder.write("s/crypto_hash/toy40/ref/api.h", "#define CRYPTO_BYTES 4\n");
  folder.write("s/crypto_hash/toy40/sse/hash.c", "#error not this one\n");
  folder.write("s/crypto_hash/toy40/ref/hash.c", R"(#include "crypto_hash.h"
#include "crypto_hashblocks_toy.h"
int crypto_hash(unsigned char* out, const unsigned char* in, unsigned long long inlen) {
  for (int i = 0; i < crypto_hash_BYTES; ++i) out[i] = 0;
  crypto_hashblocks_toy(out, in, inlen);
  return 0;
})");
  folder.write("s/crypto_hashblocks/toy/ref/api.h", "#define CRYPTO_BLOCKBYTES 40\n");
  folder.write("s/crypto_hashblocks/toy/ref/blocks.c", R"(#include "api.h"
#include "crypto_hashblocks.h"
#include "crypto_uint32.h"
crypto_uint32 CRYPTO_NAMESPACE(sum);
int crypto_hashblocks(unsigned char* state, const unsigned char* in, unsigned long long inlen) {
  CRYPTO_NAMESPACE(sum) = 1;
  for (; inlen >= CRYPTO_BLOCKBYTES; inlen -= CRYPTO_BLOCKBYTES)
    for (int i = 0; i < CRYPTO_BLOCKBYTES; ++i) CRYPTO_NAMESPACE(sum) += *in++;
  crypto_uint32_store_bigendian(state, CRYPTO_NAMESPACE(sum));
  return (int)inlen;
})");
  folder.write("toy.rsp", "Len = 320\nMsg = " + std::string(80, '1') + "\nMD = 000002a9\n");
  for (const std::string path : {"", "/toy40/", "/toy40/ref", "/toy40/ref/hash.c"}) {
    EXPECT_EQ(json_of("kat toy-40 toy.rsp --model s/crypto_hash" + path)["passed"], 1) << path;
  }
  EXPECT_EQ(json_of("bench toy-40 --model s/crypto_hash/toy40")["block_bits"], 320);
  output_of("rm -r s/crypto_hashblocks");
  expect_error("roundfold kat toy-40 --model s/crypto_hash", 2, "crypto_hashblocks/toy beside");
}

TEST_F(Model, ASupercopHashMayHaveACompressionFunctionOfItsOwn) {
  folder.write("ref/api.h", "#define CRYPTO_BYTES 1\n");
  folder.write("ref/hash.c", R"(#include "crypto_hash.h"
static int crypto_hashblocks(unsigned long long bytes) { return (int)bytes + 1; }
int crypto_hash(unsigned char* out, const unsigned char* in, unsigned long long inlen) {
  *out = (unsigned char)crypto_hashblocks(inlen);
  return 0;
})");
  folder.write("toy.rsp", "Len = 16\nMsg = 0000\nMD = 03\n");
  EXPECT_EQ(json_of("kat toy toy.rsp --model ref")["passed"], 1);
}

TEST(BlockSize, IsFoundThroughNoiseAndWorkForEachByte) {
  for (const std::size_t block : {8, 64, 72, 136, 168}) {
    Random random;
    const auto work = [&](std::size_t bytes) {
      return bytes / block * 900 + bytes / block % 2 * 90 + 3 * bytes + random() % 9;
    };
    EXPECT_EQ(block_bytes_by_work(work), block);
  }
  EXPECT_EQ(block_bytes_by_work([](std::size_t bytes) { return 3 * bytes; }), 64);
}

TEST_F(Model, ItsRowHasItsHashAndGoesStaleWithIt) {
  folder.write("toy.c", std::string("#include \"extra.h\"\n") + toy_cipher);
  folder.write("extra.h", "");
  const Json row = json_of("bench toy --model toy.c --mode ctr --out r");
  EXPECT_GT(row["throughput_mbps"], 0);
  EXPECT_EQ(row["provenance"]["model"]["sha256"].get<std::string>().size(), 64);
  const auto is_stale = [&] { return json_of("pick toy --results r --all")["rows"][0]["stale"]; };
  EXPECT_EQ(is_stale(), false);
  folder.write("extra.h", "/* changed */");
  EXPECT_EQ(is_stale(), true);
}

TEST_F(Model, ASweepKeepsItsOtherRowsAndResumesOnceItIsMended) {
  REQUIRE_TOOL("gnuplot");
  write_spoilt("/* ENCRYPT */", "abort();");
  folder.write("plan.toml", R"([[software]]
algorithm = "toy"
model = "bad.c"
[[software]]
algorithm = "toy"
model = "toy.c"
)");
  const Outcome broken = shell("roundfold sweep plan.toml --out r --json");
  EXPECT_EQ(broken.code, 1);
  const Json rows = broken.json()["rows"];
  EXPECT_EQ(rows[0]["status"], "measured");
  EXPECT_EQ(rows[1]["status"], "failed");
  EXPECT_THAT(rows[1]["note"].get<std::string>(),
              HasSubstr("bad.c: roundfold_model_encrypt crashes"));

  folder.write("bad.c", toy_cipher);
  EXPECT_THAT(shell("roundfold sweep plan.toml --out r --resume").err, HasSubstr("1 row kept"));
  const Json stored = Json::parse(read_file(folder.path("r/results.json")))["rows"];
  ASSERT_EQ(stored.size(), 2);
  for (const Json& row : stored) EXPECT_EQ(row["status"], "measured");
  EXPECT_THAT(read_file(folder.path("r/report.html")), HasSubstr("bench toy --on cpu"));
}

class ModelOnMcu : public Model, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    Model::SetUp();
    for (const mcu::Target* target : mcu::targets()) {
      for (const ToolSpec& tool : target->tools()) REQUIRE_TOOL(tool);
    }
  }

  const std::string on = " --on " + GetParam();
};

TEST_P(ModelOnMcu, IsCheckedAndMeasured) {
  const Json cipher = json_of("bench toy --model toy.c" + on);
  EXPECT_GT(cipher["cycles_per_block"], 50);
  EXPECT_GT(cipher["decrypt_cycles_per_block"], 50);
  // With the context's size there, where an int has two bytes.
  EXPECT_GE(cipher["ram_bytes"].get<int>() - cipher["stack_bytes"].get<int>(), 16 + 2 + 12);
  EXPECT_EQ(json_of("kat " + aes + "examples/aes-128/fips197.rsp" + on)["passed"], 2);
  EXPECT_GT(json_of("bench " + sha + on)["cycles_per_block"], 10'000);
}

TEST_P(ModelOnMcu, WhatGoesWrongOnlyThereIsNamed) {
  write_spoilt("+ first_value", "+ ((0x101u << 8) >> 16)");
  expect_error("roundfold bench toy --model bad.c" + on, 1, "an int has only 16 bits");
  write_spoilt("/* ENCRYPT */", "if (sizeof(int) == 2) out[6] = 1;");
  expect_error("roundfold bench toy --model bad.c" + on, 1, "its buffer");
  write_spoilt("<stdlib.h>", "<sys/mman.h>");
  expect_error("roundfold bench toy --model bad.c" + on, 2, "does not compile for");
}

// Such sums spill more than the 8052's internal RAM holds, unless they are compiled another way.
TEST_P(ModelOnMcu, WideArithmeticFits) {
  std::string values;
  std::string terms;
  for (int i = 0; i < 20; ++i) {
    values += fmt::format("const uint64_t v{0} = (uint64_t)in[{1}] << {0};", i, i % 6);
    terms += fmt::format(" + (v{} ^ sum)", i);
  }
  const std::string sums = fmt::format(
      "{} uint64_t sum = 0; for (int i = 0; i < 3; ++i) sum = (sum << 1){}; out[0] = sum >> 8;",
      values, terms);
  folder.write("wide.c", "#define ONE_WAY\n" + replace_all(toy_cipher, "/* ENCRYPT */", sums));
  const Json row = json_of("bench toy --model wide.c" + on);
  EXPECT_EQ(row["status"], "measured");
  EXPECT_NE(row["provenance"]["flags"]["compiler"], "--model-large");
}

INSTANTIATE_TEST_SUITE_P(Both, ModelOnMcu, testing::Values("avr:c", "mcs51:c"), test_name);

}  // namespace
}  // namespace roundfold
