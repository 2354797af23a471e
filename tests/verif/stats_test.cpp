// SP 800-22: the tests themselves, and `roundfold stats`.
#include <fmt/format.h>
#include <openssl/bn.h>

#include <algorithm>
#include <complex>
#include <numbers>

#include "tests/helpers/csv.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/record/random.hpp"
#include "verif/stats/series.hpp"
#include "verif/stats/tests.hpp"

namespace roundfold::stats {
namespace {

constexpr double rounding = 1e-6;

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

Number number(std::uint64_t value) {
  Number made(BN_new(), BN_free);
  BN_set_word(made.get(), value);
  return made;
}

// The numerator and denominator of 1/(a+1) + 1/((a+1)(a+2)) + ..., up to the factor b.
std::pair<Number, Number> factorial_series(std::uint64_t a, std::uint64_t b, BN_CTX* context) {
  if (b == a + 1) return {number(1), number(b)};
  auto [p, q] = factorial_series(a, (a + b) / 2, context);
  const auto [r, s] = factorial_series((a + b) / 2, b, context);
  BN_mul(p.get(), p.get(), s.get(), context);
  BN_add(p.get(), p.get(), r.get());
  BN_mul(q.get(), q.get(), s.get(), context);
  return {std::move(p), std::move(q)};
}

// The first million, with the integer part.
Bytes bits_of_e() {
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
  const auto [p, q] = factorial_series(0, 69'000, context.get());
  BN_add(p.get(), p.get(), q.get());
  BN_lshift(p.get(), p.get(), 1'000'000 - 2);
  BN_div(p.get(), nullptr, p.get(), q.get(), context.get());
  Bytes bytes(BN_num_bytes(p.get()));
  BN_bn2bin(p.get(), bytes.data());
  return bytes;
}

Bytes noise(std::size_t size) {
  Random random(size);
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

Sequence sequence_of(std::string_view digits) {
  Bytes bytes(digits.size() / 8 + 1);
  for (std::size_t i = 0; i < digits.size(); ++i) {
    bytes[i / 8] |= static_cast<std::uint8_t>((digits[i] - '0') << (7 - i % 8));
  }
  return {bytes, 0, digits.size()};
}

std::string digits_of(const Bytes& bytes) { return fmt::format("{:08b}", fmt::join(bytes, "")); }

const Json& result_in(const Json& report, const std::string& test, std::size_t index = 0) {
  for (const Json& result : report.at("results")) {
    if (result["test"] == test && result["index"] == index) return result;
  }
  throw std::runtime_error("no result for " + test);
}

void expect_p_value(const Json& report, const std::string& test, std::size_t index, double value) {
  EXPECT_NEAR(result_in(report, test, index)["p_value"].get<double>(), value, rounding) << test;
}

// From the sections of SP 800-22 revision 1a that describe each test.
TEST(Sp80022, GivesTheWorkedExamples) {
  const auto expect = [](stats::Test* test, std::string_view digits, const Parameters& parameters,
                         std::size_t index, double p_value) {
    EXPECT_NEAR(*test(sequence_of(digits), parameters).at(index).p_value, p_value, rounding)
        << digits;
  };
  const std::string pi =
      "11001001000011111101101010100010001000010110100011"
      "00001000110100110001001100011001100010100010111000";
  expect(frequency, "1011010101", {}, 0, 0.527089);
  expect(frequency, pi, {}, 0, 0.109599);
  expect(block_frequency, "0110011010", {.frequency_block_bits = 3}, 0, 0.801252);
  expect(block_frequency, pi, {.frequency_block_bits = 10}, 0, 0.706438);
  expect(runs, "1001101011", {}, 0, 0.147232);
  expect(runs, pi, {}, 0, 0.500798);
  expect(serial, "0011011101", {.serial_bits = 3}, 0, 0.808792);
  expect(serial, "0011011101", {.serial_bits = 3}, 1, 0.670320);
  expect(approximate_entropy, "0100110101", {.entropy_bits = 3}, 0, 0.261961);
  expect(approximate_entropy, pi, {.entropy_bits = 2}, 0, 0.235301);
  expect(cumulative_sums, "1011010111", {}, 0, 0.411659);
  expect(cumulative_sums, pi, {}, 0, 0.219194);
  expect(cumulative_sums, pi, {}, 1, 0.114866);
  expect(longest_run,
         "1100110000010101011011000100110011100000000000100100110101010001"
         "0001001111010110100000001101011111001100111001101101100010110010",
         {}, 0, 0.180609);
  EXPECT_EQ(complexity_of(sequence_of("1101011110001"), 0, 13), 4U);
}

// Berlekamp and Massey's algorithm as the textbooks have it.
std::size_t plain_complexity(std::string_view digits) {
  std::vector<int> current(digits.size() + 1);
  current[0] = 1;
  std::vector<int> earlier = current;
  std::size_t length = 0;
  for (std::size_t n = 0, shift = 1; n < digits.size(); ++n, ++shift) {
    int discrepancy = 0;
    for (std::size_t i = 0; i <= length; ++i) discrepancy ^= current[i] & (digits[n - i] - '0');
    if (discrepancy == 0) continue;
    const std::vector<int> before = current;
    for (std::size_t i = shift; i < current.size(); ++i) current[i] ^= earlier[i - shift];
    if (2 * length > n) continue;
    length = n + 1 - length;
    earlier = before;
    shift = 0;
  }
  return length;
}

TEST(Sp80022, LinearComplexityIsTheTextbooksAtEveryWordBoundary) {
  for (const std::string& digits :
       {digits_of(noise(40)), std::string(130, '0') + digits_of(noise(20)),
        digits_of(Bytes(30, 0x35))}) {
    for (const std::size_t size : {1, 2, 63, 64, 65, 127, 128, 129, 193}) {
      EXPECT_EQ(complexity_of(sequence_of(digits), 5, size),
                plain_complexity(digits.substr(5, size)));
    }
  }
}

TEST(Sp80022, SpectralTestCountsThePeaksOfAPlainTransformAtOddAndEvenLengths) {
  const std::string digits = digits_of(noise(300));
  for (const std::size_t size : {101, 202, 1009, 2054}) {
    const double n = real(size);
    double low_peaks = 0;
    for (std::size_t k = 0; k < size / 2; ++k) {
      std::complex<double> sum;
      for (std::size_t j = 0; j < size; ++j) {
        sum += std::polar(1.0, 2 * std::numbers::pi * real(j * k) / n) *
               (digits[j] == '1' ? 1.0 : -1.0);
      }
      low_peaks += std::norm(sum) < n * std::log(20) ? 1 : 0;
    }
    const double z = (low_peaks - 0.475 * n) / std::sqrt(0.0475 * n / 4);
    const Results results = spectral(sequence_of(digits.substr(0, size)), {});
    EXPECT_NEAR(*results[0].p_value, two_sided_normal_tail(z), 1e-9) << size;
  }
}

TEST(Sp80022, EveryLengthGivesAPValueOrAReason) {
  const Bytes bytes = noise(200);
  for (const std::size_t size :
       {1, 2, 3, 10, 11, 15, 16, 64, 71, 72, 127, 128, 499, 500, 1023, 1024, 1032}) {
    const Results results = run_tests(Sequence(bytes, 3, size));
    ASSERT_EQ(results.size(), 188U);
    for (const Result& result : results) {
      const bool has_value = result.p_value >= 0.0 && result.p_value <= 1.0;
      EXPECT_EQ(has_value, result.status == Status::ok) << size << " " << result.test;
      EXPECT_EQ(has_value, result.reason.empty()) << size << " " << result.test;
    }
  }
}

Series series_of(std::size_t passes, std::size_t failures, bool corrected = false) {
  Series series({.status = Status::not_applicable}, corrected);
  for (std::size_t i = 0; i < passes; ++i) series.add({.p_value = 0.05 + 0.1 * real(i % 10)});
  for (std::size_t i = 0; i < failures; ++i) series.add({.p_value = 0.0});
  return series;
}

TEST(Sp80022, ProportionsHaveNistsLimits) {
  EXPECT_FALSE(series_of(96, 4).is_proportion_flagged());
  EXPECT_TRUE(series_of(95, 5).is_proportion_flagged());
  EXPECT_FALSE(series_of(980, 20).is_proportion_flagged());
  EXPECT_TRUE(series_of(1000, 0).is_proportion_flagged());
}

TEST(Sp80022, UniformityNeedsTenSequencesAndCorrectsItsExpectedCount) {
  EXPECT_FALSE(series_of(9, 0).uniformity());
  EXPECT_EQ(series_of(20, 0).uniformity(), 1.0);
  EXPECT_TRUE(series_of(0, 20).is_uniformity_flagged());
  EXPECT_EQ(series_of(15, 0).uniformity(), chi_square_tail(5, 9));
  EXPECT_NEAR(*series_of(15, 0, true).uniformity(), chi_square_tail(2.5 / 1.5, 9), 1e-12);
}

class StatsCommand : public ShellTest {
 protected:
  Json stats(const std::string& arguments) const {
    return Json::parse(output_of("roundfold stats --json " + arguments));
  }

  static std::string shared(const std::string& name) {
    return shell_quote((vectors_folder() / "sts" / name).string());
  }
};

// Appendix B of SP 800-22, but for the forward sum, which NIST's program prints one lower.
TEST_F(StatsCommand, GivesNistsValuesForE) {
  put("e", bits_of_e());
  const Json report = stats("e");
  EXPECT_EQ(report["results"].size(), 188U);
  const std::vector<std::tuple<std::string, std::size_t, double>> expected{
      {"Frequency", 0, 0.953749},
      {"BlockFrequency", 0, 0.211072},
      {"CumulativeSums", 0, 0.669886},
      {"CumulativeSums", 1, 0.724265},
      {"Runs", 0, 0.561917},
      {"LongestRun", 0, 0.718945},
      {"Rank", 0, 0.306156},
      {"FFT", 0, 0.847187},
      {"NonOverlappingTemplate", 0, 0.078790},
      {"OverlappingTemplate", 0, 0.110434},
      {"Universal", 0, 0.282568},
      {"ApproximateEntropy", 0, 0.700073},
      {"RandomExcursions", 4, 0.786868},
      {"RandomExcursionsVariant", 8, 0.826009},
      {"Serial", 0, 0.766182},
      {"LinearComplexity", 0, 0.826335}};
  for (const auto& [test, index, value] : expected) expect_p_value(report, test, index, value);
  EXPECT_EQ(report["decisive_failures"], 0);

  const Json corrected = stats("e --corrected");
  expect_p_value(corrected, "OverlappingTemplate", 0, 0.159032);
  expect_p_value(corrected, "LinearComplexity", 0, 0.826194);
  expect_p_value(corrected, "Rank", 0, 0.306156);

  // Sections 2.10.8 and 2.11.8.
  const Json other = stats("e --complexity-block-bits 1000 --serial-bits 2");
  expect_p_value(other, "LinearComplexity", 0, 0.845406);
  expect_p_value(other, "Serial", 0, 0.843764);
  expect_p_value(other, "Serial", 1, 0.561915);
}

TEST_F(StatsCommand, GivesEveryValueOfNistsProgram) {
  REQUIRE_VECTORS();
  std::map<std::string, Json> reports{{"e", stats(shared("e.txt") + " --sequences 1")}};
  const CsvRows rows = read_csv(vectors_folder() / "sts/expected.csv");
  ASSERT_EQ(rows.size(), 5 * 188U);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string& name = rows[i].at("sequence");
    if (!reports.contains(name)) reports[name] = stats(shared(name + ".bin"));
    expect_result(reports[name]["results"][i % 188], rows[i]);
  }
}

TEST_F(StatsCommand, GivesEverySummaryOfNistsProgram) {
  REQUIRE_VECTORS();
  std::map<std::string, Json> reports;
  for (const CsvRow& row : read_csv(vectors_folder() / "sts/second-level.csv")) {
    const std::string& name = row.at("sequence");
    SCOPED_TRACE(name + " " + row.at("test") + " " + row.at("index"));
    if (!reports.contains(name)) {
      reports[name] =
          stats(shared(name + ".bin") + " --sequence-bits " + row.at("bits_per_stream"));
    }
    const Json& ours = result_in(reports[name], row.at("test"), std::stoul(row.at("index")));
    for (std::size_t bin = 0; bin < Series::bins; ++bin) {
      EXPECT_EQ(ours["histogram"][bin].dump(), row.at(fmt::format("c{}", bin + 1)));
    }
    EXPECT_EQ(ours["sequences_passed"].dump(), row.at("passed"));
    EXPECT_EQ(ours["sequences_counted"].dump(), row.at("counted"));
    EXPECT_EQ(ours["proportion_flagged"], row.at("proportion_flag") == "1");
    EXPECT_EQ(ours["uniformity_flagged"], row.at("uniformity_flag") == "1");
    ASSERT_EQ(ours["p_value"].is_null(), row.at("uniformity_p").empty());
    if (ours["p_value"].is_null()) continue;
    EXPECT_NEAR(ours["p_value"].get<double>(), std::stod(row.at("uniformity_p")), rounding);
  }
  EXPECT_EQ(reports.size(), 2U);
}

TEST_F(StatsCommand, ReadsTextInAnyLayoutAsItReadsBinary) {
  const Bytes bytes = noise(9000);
  put("packed", bytes);
  folder.write("plain", digits_of(bytes));
  const Json expected = stats("packed")["results"];
  for (const std::string text :
       {"cat plain", "fold -w 25 plain | sed 's/^/  /; s/$/\\r/'", "sed 's/./&, /g' plain",
        "printf '\\xEF\\xBB\\xBF'; cat plain", "printf '\\xFF\\xFE'; sed 's/./&\\x00/g' plain",
        "printf '\\xFE\\xFF'; sed 's/./\\x00&/g' plain"}) {
    const Json report = stats("< <(" + text + ")");
    EXPECT_EQ(report["input_format"], "text") << text;
    EXPECT_TRUE(report["results"] == expected) << text;
  }
  EXPECT_EQ(stats("plain --input-format binary")["sequence_bits"], 64 * bytes.size());
  EXPECT_EQ(stats("< <(printf '\\xFF\\xFE'; cat packed)")["input_format"], "binary");
  EXPECT_THAT(output_of("seq -f 'line %g;' 900 | roundfold stats"), HasSubstr("not of 0s and 1s"));
}

TEST_F(StatsCommand, ConstantAndAlternatingBitsAreNotRandom) {
  for (const std::uint8_t byte : Bytes{0x00, 0xFF, 0x55}) {
    put("bits", Bytes(125'000, byte));
    const std::string text = output_of("roundfold stats bits");
    EXPECT_THAT(
        text, AllOf(HasSubstr("is not random"), Not(HasSubstr("0.000000")), Not(HasSubstr("nan"))));
    const Json report = stats("bits");
    const bool alternates = byte == 0x55;
    EXPECT_EQ(result_in(report, "Frequency")["passed"], alternates);
    EXPECT_EQ(result_in(report, "Runs")["passed"], false);
    EXPECT_EQ(result_in(report, "Runs")["status"], alternates ? "ok" : "prerequisite_failed");
    EXPECT_EQ(result_in(report, "RandomExcursions")["p_value"].is_null(), !alternates);
  }
}

TEST_F(StatsCommand, ShortInputSaysWhichTestsDoNotApply) {
  const Json report = stats("<<< 1011010101");
  EXPECT_EQ(result_in(report, "Frequency")["warning"], "unreliable under 100 bits");
  const Json& skipped = result_in(report, "Universal");
  EXPECT_EQ(skipped["status"], "not_applicable");
  EXPECT_EQ(skipped["reason"], "needs at least 387840 bits");
  EXPECT_TRUE(skipped["p_value"].is_null());
  EXPECT_THAT(output_of("echo 1 | roundfold stats"), HasSubstr("does not apply"));
}

TEST_F(StatsCommand, AccountsForEveryBitOnAnyNumberOfThreads) {
  put("bits", noise(10'000));
  const Json nist = stats("bits --sequence-bits 1001 --jobs 1");
  EXPECT_EQ(nist["sequences"], 78);
  EXPECT_EQ(nist["skipped_bits"], 77 * 23);
  EXPECT_EQ(nist["left_over_bits"], 80'000 - 78 * 1001 - 77 * 23);
  EXPECT_TRUE(nist == stats("bits --sequence-bits 1001 --jobs 3"));

  folder.write("text", digits_of(noise(10'000)));
  const Json corrected = stats("bits --sequence-bits 1001 --corrected");
  EXPECT_EQ(corrected["left_over_bits"], 80'000 % 1001);
  EXPECT_TRUE(corrected["results"] == stats("text --sequence-bits 1001 --corrected")["results"]);
  EXPECT_EQ(stats("/dev/zero --sequence-bits 128 --sequences 12")["sequences"], 12);
}

TEST_F(StatsCommand, CutsUpALongInput) {
  put("bits", noise(1'250'001));
  const Json report = stats("< <(cat bits)");
  EXPECT_EQ(report["sequences"], 10);
  EXPECT_EQ(report["left_over_bits"], 8);
  EXPECT_THAT(report["notes"][0], HasSubstr("was cut up"));
}

using LongStatsCommand = StatsCommand;

// The input is larger than all the memory that the program may have.
TEST_F(LongStatsCommand, MemoryDoesNotGrowWithAPipe) {
  const std::string lines = "yes \"01$(printf '%98s')\" | head -c 200000000";
  EXPECT_THAT(output_of("(ulimit -d 60000; roundfold stats --sequence-bits 50000 --jobs 2) < <(" +
                        lines + ")"),
              HasSubstr("79 sequences"));
}

TEST_F(StatsCommand, AnEncodingIsNotTestedInPlaceOfItsBits) {
  put("bits", noise(1000));
  folder.write("hex", to_hex(noise(1000)));
  folder.write("digits", digits_of(noise(1000)));
  expect_error("roundfold stats hex", 2, "hex is hex or other encoded text");
  expect_error("base64 bits | roundfold stats", 2, "encoded text");
  expect_error(R"(tr -cd 01 < digits | tr 01 '\0\1' | roundfold stats)", 2, "one bit in each byte");
  EXPECT_EQ(stats("hex --input-format binary")["sequence_bits"], 16'000);
}

TEST_F(StatsCommand, BadInputGetsOneClearMessage) {
  put("bits", noise(1000));
  expect_error("roundfold stats < /dev/null", 2, "standard input is empty");
  expect_error("echo | roundfold stats", 2, "has no bits");
  expect_error("roundfold stats absent", 2, "cannot read absent");
  expect_error("roundfold stats .", 2, "Is a directory");
  expect_error("roundfold stats bits bits", 2, "takes one file");
  expect_error("printf '0101\\n0121' | roundfold stats", 2, "standard input:2: found '2'");
  expect_error("roundfold stats bits --input-format text", 2, "bits:1: found");
  expect_error("roundfold stats bits --input-format hex", 2, "use binary or text");
  expect_error("roundfold stats bits --sequence-bits 8001", 2, "has only 8000 bits");
  expect_error("roundfold stats bits --sequence-bits 4000 --sequences 3", 2, "only 2 sequences");
  expect_error("roundfold stats bits --sequence-bits 0", 2, "--sequence-bits");
  expect_error("roundfold stats bits --corrected --overlapping-bits 10", 2, "only for");
}

}  // namespace
}  // namespace roundfold::stats
