// `roundfold study`. Of the timings, only the form is checked.
#include <numeric>

#include "app/analysis/studies/claims.hpp"
#include "app/analysis/studies/diffusion.hpp"
#include "app/analysis/studies/trials.hpp"
#include "app/report/figure.hpp"
#include "tests/helpers/csv.hpp"
#include "tests/helpers/shell.hpp"

namespace roundfold::studies {
namespace {

class StudyCommand : public ShellTest {
 protected:
  void SetUp() override { REQUIRE_TOOL(gnuplot_spec); }

  // Checks that it wrote its three files, and returns the JSON.
  Json study(const std::string& name, const std::string& flags = "") {
    text = output_of("roundfold study " + name + " " + flags);
    const std::string stem = folder.path("results/" + name + "/" + name);
    EXPECT_EQ(read_file(stem + ".txt"), text);
    EXPECT_THAT(read_file(stem + ".svg"), AllOf(HasSubstr("(b) "), HasSubstr("</svg>")));
    Json report = Json::parse(read_file(stem + ".json"));
    EXPECT_EQ(report["format"], 1);
    return report;
  }

  std::string text;
};

TEST_F(StudyCommand, RandomnessReproducesTheNumbersAndSkipsTheRestVisibly) {
  const Json report = study("randomness");
  EXPECT_EQ(report["blake_table"][0]["reproduced"], 23);
  EXPECT_TRUE(report["blake_table"][1]["reproduced"].is_null());
  EXPECT_EQ(report["results"].size(), (6 + 5) * 188U);
  EXPECT_THAT(text,
              AllOf(HasSubstr("Numbers: 23 of 23"), HasSubstr("SKIPPED kat: no --messages"),
                    HasSubstr("SKIPPED windows-100kb: no --document"), HasSubstr("Chance alone")));
  for (const Json& sequence : report["sequences"]) {
    EXPECT_EQ(sequence["bits"], 1'024'000);
    EXPECT_LT(sequence["failed"], 12) << sequence;
  }
}

TEST_F(StudyCommand, RandomnessAgreesWithNistsProgramOnTheKnownAnswerMessages) {
  REQUIRE_VECTORS();
  const Json report = study(
      "randomness", "--messages " + shell_quote((vectors_folder() / "sha3/messages.txt").string()));
  std::map<std::string, std::vector<Json>> results;
  for (const Json& result : report["results"]) {
    const std::string hash =
        replace_all(replace_all(result["algorithm"].get<std::string>(), "-round2", ""), "-", "");
    results[hash + "-" + result["input"].get<std::string>()].push_back(result);
  }
  const CsvRows rows = read_csv(vectors_folder() / "sts/expected-blake.csv");
  ASSERT_EQ(rows.size(), 3 * 188U);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    expect_result(results.at(rows[i].at("sequence")).at(i % 188), rows[i]);
  }
  EXPECT_THAT(text, HasSubstr("KAT: 3 of 23"));
}

using LongStudyCommand = StudyCommand;

TEST_F(LongStudyCommand, RandomnessTakesADocumentAndRepeatsForASeed) {
  output_of("seq 22000 > document");
  const Json first = study("randomness", "--document document --jobs 1");
  EXPECT_EQ(first["sequences"].size(), 3 * 6 + 5U);
  EXPECT_EQ(first["blake_table"][3]["cells"][20]["recomputed"], 256 * 185);
  EXPECT_TRUE(first == study("randomness", "--document document --jobs 3 --force"));

  const Json wide = Json::parse(
      output_of("roundfold study randomness --digest-bits 512 --seed 2 --out w --json"));
  EXPECT_EQ(wide["sequences"][0]["bits"], 2'048'000);
  EXPECT_NE(wide["sequences"].back()["ones"], first["sequences"].back()["ones"]);
}

TEST_F(StudyCommand, WindowsHaveThePublishedCountsAndShortOrRepetitiveDocumentsAreNamed) {
  Flags flags;
  flags.document.is_given = true;
  flags.document.text = folder.write("short", std::string(20'000, 'a'));
  const std::vector<MessageSet> sets = message_sets(flags);
  EXPECT_THAT(sets.at(3).note, HasSubstr("9 of its 10 messages repeat"));
  EXPECT_THAT(sets.at(4).skipped_because, HasSubstr("the document has 20000 bytes"));

  flags.document.text = folder.write("long", std::string(6'718'000, 'a'));
  const std::vector<MessageSet> published = message_sets(flags);
  EXPECT_EQ(256 * published.at(3).messages.size(), 1'677'056U);
  EXPECT_EQ(256 * published.at(4).messages.size(), 16'936'192U);
}

TEST_F(StudyCommand, AvalancheIsCompleteByTheDesignersRounds) {
  const Json report = study("avalanche", "--samples 256");
  for (const Json& cipher : report["ciphers"]) {
    ASSERT_TRUE(cipher["complete_round"].is_number()) << cipher;
    EXPECT_GE(cipher["complete_round"], cipher["full_dependence_round"]);
    if (!cipher["algorithm"].get<std::string>().starts_with("threefish")) continue;
    EXPECT_THAT(cipher["published_round"].get<int>() - cipher["complete_round"].get<int>(),
                testing::AnyOf(0, 1, 2))
        << cipher;
  }
  EXPECT_NEAR(report["results"].back()["flipped_share"].get<double>(), 0.5, 0.001);
}

// Its first round changes nothing, its second is ideal but for one bit, and its third is ideal.
RoundCipher planted_cipher(std::size_t rounds) {
  const auto random_key = [](Random& random) -> Trajectory {
    return [key = random()](auto plaintext, auto states) {
      const std::uint64_t ideal = Random(Random(plaintext[0] ^ key)())();
      const std::array<std::uint64_t, 3> all{
          plaintext[0], (ideal & ~1ULL) | (ideal >> 1 & ideal >> 2 & ideal >> 3 & 1), ideal};
      std::copy_n(all.begin(), states.size(), states.begin());
    };
  };
  return {"planted", 64, rounds, rounds, random_key};
}

TEST(Diffusion, OneBiasedBitDelaysTheCompleteRound) {
  const Diffusion diffusion = measure_diffusion(planted_cipher(3), 1000, 1, 1);
  EXPECT_EQ(diffusion.rounds[0].flipped_share, 1 / 64.0);
  EXPECT_EQ(diffusion.rounds[0].worst_bias, 0.5);
  EXPECT_NEAR(diffusion.rounds[1].worst_bias, 0.5 - 14 / 64.0, 0.06);
  EXPECT_EQ(diffusion.full_dependence_round(), 2U);
  EXPECT_EQ(diffusion.complete_round(), 3U);
  EXPECT_FALSE(measure_diffusion(planted_cipher(2), 1000, 1, 1).complete_round());
}

TEST(Diffusion, DependsOnTheSeedAndNotOnTheThreads) {
  const auto share = [](std::uint64_t seed, int jobs) {
    return measure_diffusion(planted_cipher(3), 300, seed, jobs).rounds[2].flipped_share;
  };
  EXPECT_EQ(share(1, 1), share(1, 3));
  EXPECT_NE(share(1, 1), share(2, 1));
}

TEST(Claims, AVerdictNeedsTheWholeInterval) {
  const auto verdict = [](double low, double high) {
    return Claim{"", "", 1, 2, {low, (low + high) / 2, high}}.verdict();
  };
  EXPECT_EQ(verdict(1.1, 1.9), "holds");
  EXPECT_EQ(verdict(1.9, 2.1), "inconclusive");
  EXPECT_EQ(verdict(2.1, 2.2), "does_not_hold");
  EXPECT_EQ(verdict(0.8, 0.9), "does_not_hold");

  // The tables of the sign test give the 6th and the 15th of 20.
  Times times(20);
  std::iota(times.rbegin(), times.rend(), 1.0);
  const Estimate estimate = ratio_of(times, Times(20, 1));
  EXPECT_EQ(std::tie(estimate.low, estimate.median, estimate.high), std::tuple(6, 10.5, 15));
}

TEST_F(StudyCommand, HashSpeedRanksEachSizeBesideThePublishedRanks) {
  const Json results = study("hash-speed", "--samples 6")["results"];
  ASSERT_EQ(results.size(), 12 * 3U);
  for (const Json& a : results) {
    const std::string name = a["algorithm"];
    EXPECT_EQ(a["kind"],
              name.starts_with("sha") || name.starts_with("skein") ? "tuned" : "portable");
    if (name == "sha-256") {
      EXPECT_EQ(a["published_rank"], 1);
    }
    for (const Json& b : results) {
      if (a["digest_bits"] != b["digest_bits"] || a["message_bytes"] != b["message_bytes"])
        continue;
      EXPECT_TRUE(a["megabytes_per_second"] <= b["megabytes_per_second"] || a["rank"] < b["rank"]);
    }
  }
}

TEST_F(StudyCommand, HpcTimingCoversTheTableAndJudgesBothClaims) {
  const Json report = study("hpc-timing", "--samples 6");
  ASSERT_EQ(report["results"].size(), 30U);
  EXPECT_EQ(report["results"][0]["block_bits"], 1);
  EXPECT_EQ(report["results"][29]["block_bits"], 10'000'000);
  EXPECT_EQ(report["results"][29]["published_block_ns"], 149'800'000);
  EXPECT_EQ(report["claims"].size(), 2U);
  EXPECT_THAT(text,
              AllOf(HasSubstr("key setup"), HasSubstr("Wagner"), HasSubstr("own table 0.370")));
}

TEST_F(StudyCommand, BadInputTouchesNoFile) {
  output_of("mkdir mine; echo kept > mine/avalanche.txt; echo 'Len = 8' > bad");
  expect_error("roundfold study avalanche --out mine", 2, "mine is not empty");
  expect_error("roundfold study speed", 2, "use randomness, hash-speed, avalanche or hpc-timing");
  expect_error("roundfold study avalanche --document bad", 2, "does not apply to avalanche");
  expect_error("roundfold study avalanche --samples 1", 2, "--samples");
  expect_error("roundfold study randomness --document absent", 2, "--document: cannot read absent");
  expect_error("roundfold study randomness --document bad", 2, "bad has 8 bytes, and the smallest");
  expect_error("roundfold study randomness --messages bad", 2, "--messages: bad:1");
  expect_error("roundfold study randomness --messages /dev/null", 2, "no messages");
  expect_error("ROUNDFOLD_GNUPLOT=absent roundfold study hash-speed", 3, "gnuplot");
  EXPECT_EQ(output_of("cat mine/*; ls"), "kept\nbad\nmine\n");
}

}  // namespace
}  // namespace roundfold::studies
