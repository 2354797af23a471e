// The hashes that Skein is compared with, and the commands that take them.
#include <bit>

#include "app/measure/plan.hpp"
#include "models/reference/finalists/groestl.hpp"
#include "models/reference/finalists/hash.hpp"
#include "support/digest.hpp"
#include "support/locations.hpp"
#include "tests/helpers/csv.hpp"
#include "tests/helpers/kat_helpers.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/vectors/hash_file.hpp"

namespace roundfold::finalists {
namespace {

Bytes digest_of(const Hash& hash, ByteView message, std::uint64_t bits) {
  Bytes digest(hash.digest_bits / 8);
  hash.make()->finish_with(message, bits, digest);
  return digest;
}

TEST(Finalists, PassTheirBuiltInAnswers) {
  for (const Hash& hash : all_hashes()) {
    EXPECT_EQ(kat({hash.name, "--on", "cpu"}), all_pass(hash.is_ours() ? 3 : 1)) << hash.name;
  }
}

TEST(Finalists, PassAllTheCompetitionsShortMessages) {
  REQUIRE_VECTORS();
  const fs::path folder = vectors_folder() / "sha3";
  const std::string text = read_file(folder / "messages.txt");
  const std::vector<HashInput> messages = read_sha3_messages(VectorText(text, "messages.txt"));
  std::size_t checked = 0;
  for (const CsvRow& row : read_csv(folder / "all-2048.csv")) {
    const Hash* hash = find(fs::path(row.at("file")).stem().string());
    if (hash == nullptr) continue;
    std::string digests;
    for (const HashInput& message : messages) {
      const Bytes digest = digest_of(*hash, message.data, message.bits);
      digests.append(digest.begin(), digest.end());
    }
    EXPECT_EQ(sha256(digests), row.at("sha256_of_all_2048_digests")) << hash->name;
    EXPECT_EQ(kat({hash->name, folder / row.at("file"), "--strict"}), all_pass(84)) << hash->name;
    ++checked;
  }
  EXPECT_EQ(checked, std::ranges::count_if(all_hashes(), &Hash::is_ours));
}

TEST(Finalists, GiveOneDigestHoweverAMessageIsCutAndStartAfresh) {
  const Bytes message = counting_bytes(300);
  for (const Hash& hash : all_hashes()) {
    const Bytes expected = digest_of(hash, message, 8 * message.size());
    const auto hasher = hash.make();
    Bytes digest(expected.size());
    for (std::size_t cut = 0; cut <= message.size(); ++cut) {
      hasher->update(std::span(message).first(cut));
      hasher->finish_with(std::span(message).subspan(cut), 8 * (message.size() - cut), digest);
      ASSERT_EQ(digest, expected) << hash.name << " cut at " << cut;
    }
  }
}

TEST(Finalists, IgnoreTheSurplusBitsOfAPartialByte) {
  for (const Hash& hash : all_hashes()) {
    if (!hash.is_ours()) continue;
    EXPECT_EQ(digest_of(hash, Bytes{0x4F}, 5), digest_of(hash, Bytes{0x48}, 5)) << hash.name;
  }
}

using Matrix = std::vector<Bytes>;

bool is_singular(Matrix rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::size_t pivot = i;
    while (pivot < rows.size() && rows[pivot][i] == 0) ++pivot;
    if (pivot == rows.size()) return true;
    std::swap(rows[i], rows[pivot]);
    for (std::size_t below = i + 1; below < rows.size(); ++below) {
      const std::uint8_t factor = rows[below][i];
      for (std::size_t j = i; j < rows.size(); ++j) {
        rows[below][j] =
            groestl::multiply(rows[below][j], rows[i][i]) ^ groestl::multiply(rows[i][j], factor);
      }
    }
  }
  return false;
}

Matrix submatrix(const Matrix& matrix, unsigned rows, unsigned columns) {
  Matrix part;
  for (std::size_t i = 0; i < 8; ++i) {
    if ((rows >> i & 1) == 0) continue;
    part.emplace_back();
    for (std::size_t j = 0; j < 8; ++j) {
      if ((columns >> j & 1) != 0) part.back().push_back(matrix[i][j]);
    }
  }
  return part;
}

// One active byte in gives at most 8 out, so 9 is the most. A linear map reaches it just when every
// square part of its matrix is invertible.
TEST(Groestl, MixBytesHasBranchNumberNine) {
  Matrix images;
  for (std::size_t i = 0; i < 8; ++i) {
    groestl::Column unit{};
    unit[i] = 1;
    const groestl::Column image = groestl::mix_bytes(unit);
    images.emplace_back(image.begin(), image.end());
  }
  const auto singular_parts = [&] {
    std::size_t count = 0;
    for (unsigned rows = 1; rows < 256; ++rows) {
      for (unsigned columns = 1; columns < 256; ++columns) {
        if (std::popcount(rows) != std::popcount(columns)) continue;
        count += is_singular(submatrix(images, rows, columns)) ? 1 : 0;
      }
    }
    return count;
  };
  EXPECT_EQ(singular_parts(), 0U);

  images[0][2] = 2;
  EXPECT_GT(singular_parts(), 0U) << "the check missed a planted fault";
}

TEST(Groestl, LargestDifferentialProbabilityIsTwoToTheMinusSix) {
  Bytes sbox = counting_bytes(256);
  std::ranges::transform(sbox, sbox.begin(), groestl::substitute);
  int most = 0;
  for (std::size_t difference = 1; difference < 256; ++difference) {
    std::array<int, 256> counts{};
    for (std::size_t x = 0; x < 256; ++x)
      most = std::max(most, ++counts[sbox[x] ^ sbox[x ^ difference]]);
  }
  EXPECT_EQ(most / 256.0, 1 / 64.0);
}

using FinalistCommands = ShellTest;

TEST_F(FinalistCommands, HashFollowsSha256sum) {
  put("long", counting_bytes(5'000'001));
  for (const std::string flags : {"", "--tag"}) {
    EXPECT_EQ(output_of("roundfold hash sha-256 long " + flags),
              output_of("sha256sum long " + flags));
    EXPECT_EQ(output_of("sha512sum long " + flags + " | roundfold hash sha-512 --check"),
              "long: OK\n");
  }
  EXPECT_THAT(output_of("roundfold hash blake-256 long"),
              HasSubstr(to_hex(digest_of(*find("blake-256"), get("long"), 40'000'008))));
  EXPECT_THAT(output_of("printf H | roundfold hash jh-256 --message-bits 5"),
              HasSubstr(std::string(find("jh-256")->answers[1].digest)));
  expect_error("roundfold hash jh-256 long | roundfold hash keccak-256 --check", 1,
               "did NOT match");
  expect_error("roundfold hash jh-256 long | roundfold hash jh-512 --check", 2,
               "no properly formatted");
}

TEST_F(FinalistCommands, KatFailsAWrongDigestAndSkipsWhatTheHashLacks) {
  const std::string digest(find("jh-256")->answers[1].digest);
  const std::string file = folder.write("five.txt", "Len = 5\nMsg = 48\nMD = " + digest + "\n");
  EXPECT_EQ(kat({"jh-256", file}), all_pass(1));
  EXPECT_EQ(kat({"keccak-256", file}), all_fail(1));
  EXPECT_EQ(kat({"jh-512", file}), all_skipped(1));
  EXPECT_THAT(run_kat({"sha-256", file}).err, HasSubstr("whole bytes only"));

  // FIPS 180's million letters.
  const std::string repeated =
      folder.write("a.txt",
                   "Repeat = 100000\nText = aaaaaaaaaa\n"
                   "MD = cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0\n");
  EXPECT_EQ(kat({"sha-256", repeated}), all_pass(1));
}

TEST_F(FinalistCommands, BenchListAndPlansTakeThem) {
  const Json row = Json::parse(output_of("roundfold bench groestl-512 --bytes 1000 --json"));
  EXPECT_EQ(row["status"], "measured");
  EXPECT_EQ(row["engine"], "cpu:portable");
  EXPECT_EQ(row["message_bytes"], 1000);
  EXPECT_EQ(row["stale"], false);
  EXPECT_EQ(Json::parse(output_of("roundfold list --json"))["other_hashes"], Json(names()));
  const std::string plan =
      folder.write("plan.toml", "[[software]]\nalgorithm = ['jh-256', 'sha-512']\n");
  EXPECT_EQ(load_plan(plan).software.size(), 2U);
}

TEST_F(FinalistCommands, AUsersCoreIsCheckedAgainstTheReference) {
  REQUIRE_TOOL(verilator_spec);
  fs::copy(data_folder() / "examples/keccak", folder.path());
  const std::string core = " keccak-256 --rtl plain_keccak.sv --top plain_keccak";
  EXPECT_EQ(Json::parse(output_of("roundfold sim --cases 200 --json" + core))["cycles_per_block"],
            25);
  output_of("roundfold vectors keccak-256 --out cases");
  EXPECT_THAT(output_of("roundfold kat" + core), HasSubstr("2 passed, 0 failed, 1 skipped"));
  EXPECT_THAT(
      output_of(
          "roundfold kat keccak-256 cases/keccak-256.rsp --rtl plain_keccak.sv --top plain_keccak"),
      HasSubstr("100 passed"));

  expect_error("roundfold sim" + core + " --param PadByte=6", 1, "out_data_o");
  expect_error("roundfold kat sha-256 --rtl plain_keccak.sv --top plain_keccak", 1,
               "in_data_i has 1088 bits");
}

TEST_F(FinalistCommands, OtherCommandsAndFlagsSayWhyTheyRefuse) {
  folder.write("plan.toml", "devices = ['ice40-hx8k']\n[[hardware]]\nalgorithm = 'jh-256'\n");
  for (const std::string command :
       {"sim blake-256", "synth jh-512:unroll=2 --device ice40-hx8k", "prove keccak-256",
        "kat blake-256 --on rtl", "sweep plan.toml"}) {
    expect_error("roundfold " + command, 2, "has no cores");
  }
  expect_error("roundfold trace sha-256", 2, "has no tracer");
  expect_error("roundfold export blake-256 --on avr:fast --out new", 2,
               "avr:fast has no blake-256");
  expect_error("roundfold bench blake-256 --on avr:c", 2, "avr:c has no blake-256");
  expect_error("roundfold hash blake-256 --on cpu:avx2", 2, "has no engine 'cpu:avx2'");
  expect_error("roundfold hash blake-256 --on avr:fast", 2, "unknown engine");
  expect_error("roundfold vectors blake-256 --key-bytes 16 --out new", 2, "takes no key");
  expect_error("roundfold hash blake-256 --key 00", 2, "--key is for Skein");
  expect_error("roundfold hash blake-256 --derive-key", 2, "--derive-key is for Skein");
  expect_error("roundfold hash blake-256 --digest-bits 224", 2, "has digests of 256 bits");
  expect_error("roundfold hash sha-256 --message-bits 5", 2, "whole bytes only");
  expect_error("roundfold kat blake-256 --revision 1.1", 2, "has no revisions");
  expect_error("roundfold bench blake-256 --mode tree", 2, "use single");
  expect_error("roundfold kat blake", 2, "blake-256");
}

}  // namespace
}  // namespace roundfold::finalists
