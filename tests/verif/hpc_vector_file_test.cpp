// `kat hpc`: its engines, each of its layouts, and the published files.
#include "app/measure/engine_names.hpp"
#include "tests/helpers/kat_helpers.hpp"
#include "verif/engines/check.hpp"

namespace roundfold {
namespace {

// Like the built-in answers of 1999.
const std::string response = R"(Variant = 1999
KeyBits = 128
Key = 6e82fa303eaf501df03b51d480ed4680
Spice = 00
BlockBits = 35
Backup = 0x0
Plaintext = 4379849307
Ciphertext = 11bab49c06
)";

// The next four are from the author's len-scan-1200, ecb_tbl.txt, mct1 and mct15.
const std::string length_scan = R"(L = 15
 0000000000005d18

L = 65
 498da40989038b40
 0000000000000000
)";

const std::string submission = R"(Principal Submitter: Rich Schroeppel
==========
KEYSIZE=128
BLOCKSIZE=15
ENCRYPTING

I=1
KEY=00000000000000000000000000000000
PT=0000000000000001
CT=0000000000006e08
==========
)";

const std::string listed_test = R"(1 tests per blocksize  seed = 0x1  backup = 0x0
Principal Submitter: Rich Schroeppel
==========
BLOCKSIZE=5
KEYSIZE=128

I=0
KEY=f3ae1d162681d980494bd5915305f3ab
SPI=6f1edf9f02329d6c07289bb763932a85a0756759d3048b56cf008a26402384b1\
    706cf3ffbf5547bb55c15c8162e430dabcb02b369b5d7feaaba481c3b4c6f5e9
PTXT=0000000000000005
CTXT=0000000000000004
==========
)";

const std::string totals = R"(100 tests per blocksize  seed = 0xf  backup = 0x3
Principal Submitter: Rich Schroeppel
==========
BLOCKSIZE=1
KEYSIZE=128

KEYXOR=ee4f2b8b4e29ce21b857b1ace04fb738
KEYSUM=3592f61944589b4712ec30a47b77f81a
SPIXOR=9e129e7c9e6176b9e83f1760c0932297c07dafbf518c969ccbbfdc66923213a8\
       e2f4c57025bafa48301583cce2014ce14442f1fc55a6653d2eca23ad5eb9cdc9
SPISUM=33ddc4b5221342cde63b71f6979fbb90105c356271ab389aba76e2a15398ff09\
       32ecefa8c793b481b421765fc56b33d134c063a97bb35fd36b764356c9d7afca
PTXTXOR=0000000000000000
PTXTSUM=0000000000000032
CTXTXOR=0000000000000001
CTXTSUM=0000000000000031
==========
)";

const std::vector<std::pair<std::string, int>> samples{
    {response, 1}, {length_scan, 2}, {submission, 1}, {listed_test, 1}, {totals, 1}};

const Strings hpc{"hpc"};

class HpcFile : public VectorFileTest {};

TEST_F(HpcFile, EveryLayoutReadsTheSameHoweverItWasSaved) {
  for (const auto& [text, records] : samples) {
    for (const std::string& variant :
         {text, lower(text), "\xEF\xBB\xBF" + text, replace_all(text, "\n", " \r\n\r\n"),
          replace_all(text, "\n\n", "\n"), replace_all(text, "\n", " # a remark\n")}) {
      EXPECT_EQ(counts_of(variant, hpc), all_pass(records)) << variant;
    }
  }
}

TEST_F(HpcFile, ACutFileIsRefusedOrHoldsOnlyWholeRecords) {
  for (const auto& [text, records] : samples) {
    for (std::size_t size = 0; size < text.size(); ++size) {
      try {
        for (const auto& answer :
             algorithm_named("hpc").answers->read(text.substr(0, size), "file", {})) {
          EXPECT_EQ(check_on_reference(answer), std::nullopt) << text.substr(0, size);
        }
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), testing::StartsWith("file:"));
      }
    }
  }
}

TEST_F(HpcFile, AResponseNeedsOnlyKeyAndTexts) {
  const std::string record = R"(KEY = dc4367e63843fed82099967c45ced4b5
PT = 00000000000000000000000000000000
CT = 228dd649692880fa1100d0bd8411c87c
)";
  EXPECT_EQ(counts_of(record, {"hpc", "--revision", "1998"}), all_pass(1));
  expect_hint(record, hpc, "the record is right for revision 1998; try --revision 1998");
}

TEST_F(HpcFile, OnlyTheAuthorsFilesAreTakenFor1998) {
  EXPECT_THAT(outcome_of(submission, hpc).err, HasSubstr("read as revision 1998"));
  EXPECT_EQ(outcome_of(submission, {"hpc", "--revision", "1998"}).err, "");
  expect_hint(submission, {"hpc", "--revision", "1999"}, "try --revision 1998");
  expect_hint(changed(submission, "Rich Schroeppel", "another"), hpc, "try --revision 1998");
  EXPECT_EQ(counts_of(response, {"hpc", "--revision", "1998"}), all_skipped(1));
}

// With one test, the seed's text is the input either way, so a decryption's totals follow from it.
TEST_F(HpcFile, TotalsOfDecryptionsStartFromTheCiphertext) {
  const roundfold::hpc::TestInput input = roundfold::hpc::TestInputs(1, 64).next();
  const auto totals_in = [&](const std::string& revision) {
    const Message message{.data = input.plaintext, .tweak = input.spice, .decrypt = true};
    const Bytes output = algorithm_named("hpc").reference({input.key}, message, revision);
    std::string text =
        "Hasty Pudding Cipher -- Monte Carlo Test -- Decryption\n"
        "1 tests per blocksize  seed = 0x1  backup = 0x0\nBLOCKSIZE=64\nKEYSIZE=128\n";
    for (const auto& [name, value] :
         std::vector<std::pair<std::string, Bytes>>{{"KEY", input.key},
                                                    {"SPI", input.spice},
                                                    {"CTXT", input.plaintext},
                                                    {"PTXT", output}}) {
      text += fmt::format("{0}XOR={1}\n{0}SUM={1}\n", name,
                          to_hex(roundfold::hpc::with_words_reversed(value)));
    }
    return text + "=====\n";
  };
  const std::string text = totals_in("1999");
  EXPECT_EQ(counts_of(text, hpc), all_pass(1));
  EXPECT_EQ(counts_of(text.substr(text.find('\n')), hpc), all_pass(1));
  EXPECT_EQ(counts_of(changed(text, "Decryption", "Encryption"), hpc), all_fail(1));
  EXPECT_EQ(counts_of(totals_in("1998"), hpc), all_pass(1));
  EXPECT_THAT(outcome_of(totals_in("1998"), hpc).err, HasSubstr("read as revision 1998"));
  EXPECT_EQ(counts_of(totals_in("1998"), {"hpc", "--revision", "1999"}), all_fail(1));
}

TEST_F(HpcFile, ASubmissionMayBeInBytes) {
  const std::string in_bytes = R"(KEYSIZE=128
I=1
KEY=dc4367e63843fed82099967c45ced4b5
PT=00000000000000000000000000000000
CT=d97e8db038566726e3bfbd60b607b9a2
==========
)";
  expect_hint(in_bytes, hpc, "the other byte order; try --byte-order memory");
  EXPECT_EQ(counts_of(in_bytes, {"hpc", "--byte-order", "memory"}), all_pass(1));
}

TEST_F(HpcFile, EveryValueIsChecked) {
  EXPECT_EQ(counts_of(changed(response, "0x0", "0x100"), hpc), all_fail(1));
  EXPECT_EQ(counts_of(changed(response, "Spice = 00", "Spice = 0001"), hpc), all_fail(1));
  EXPECT_EQ(counts_of(changed(length_scan, "5d18", "5d19"), hpc), (Counts{1, 1, 0, 1}));
  EXPECT_EQ(counts_of(changed(listed_test, "706c", "706d"), hpc), all_fail(1));
  EXPECT_EQ(counts_of(changed(totals, "0xf", "0xe"), hpc), all_fail(1));
  for (const std::string field : {"KEY", "SPI", "PTXT", "CTXT"}) {
    for (const std::string& name : {field + "XOR", field + "SUM"}) {
      std::string wrong = totals;
      wrong[wrong.find(name) + name.size() + 1] = 'd';
      EXPECT_THAT(outcome_of(wrong, {"hpc", "--on", "cpu"}).err, HasSubstr(name + " differs"));
    }
  }
}

TEST_F(HpcFile, DamageIsRefusedWithItsLine) {
  const auto refused = [&](const std::string& text, const std::string& from, const std::string& to,
                           const std::string& message) {
    expect_refused(changed(text, from, to), hpc, message);
  };
  refused(response, "1999", "2000", ":1: Variant is '2000'; use 1999 or 1998");
  refused(response, "128", "129", ":3: Key has 16 bytes; expected 17 for 129 bits");
  refused(response, "= 00", "= " + std::string(130, '0'), ":4: Spice has 65 bytes; expected at");
  refused(response, "35", "137438953473", ":5: BlockBits is more than 2^37 bits");
  refused(response, "0x0", "0x10000000", ":6: Backup has more than seven hex digits");
  refused(response, "9c06", "9c08", ":8: Ciphertext does not fit in 35 bits");
  refused(length_scan, " 0000000000005d18", "", ":1: L has no ciphertext after it");
  refused(length_scan, "65", "129", ":5: the ciphertext has 16 bytes; expected 24 for 129 bits");
  refused(submission, "0000000000006e08", "6e08", ":10: CT has 2 bytes; expected 8 for 15 bits");
  refused(listed_test, "1 tests", "2 tests", ":4: this size has 1 test, and the heading says 2");
  refused(listed_test, "1 tests", "#", ":4: expected a heading such as");
  refused(listed_test, "CTXT", "PTXT", ":12: PTXT is given twice");
  refused(totals, "100 tests", "1000001 tests", ":1: the number of tests must be 1 to 1000000");
  refused(totals, "KEYSIZE=128", "KEYSIZE=64", ":5: KEYSIZE must be 128 where the tests are not");
  EXPECT_THAT(outcome_of(response, {"hpc", "--byte-order", "reversed"}).err,
              HasSubstr("no layout of HPC is reversed"));
}

TEST(HpcKat, FlagsChooseAmongTheBuiltInAnswers) {
  EXPECT_EQ(kat({"hpc", "--revision", "1999"}), all_pass(14));
  EXPECT_EQ(kat({"hpc", "--revision", "1998"}), all_pass(20));
  EXPECT_EQ(kat({"hpc", "--mode", "spice-counter"}), all_pass(1));
  EXPECT_EQ(kat({"hpc", "--block-bits", "512"}), all_pass(2));
}

// As a core is: it has no mode of its own, and takes one block at a time.
class BlockByBlock final : public Engine {
 public:
  [[nodiscard]] std::optional<std::string> refusal(const KnownAnswer& /*answer*/) const override {
    return std::nullopt;
  }

  Implementation implementation(const KnownAnswer& answer) override {
    return {.cipher = answer.reference.cipher};
  }
};

TEST(HpcKat, AnEngineWithoutTheSpiceCounterGetsASpiceForEachBlock) {
  KnownAnswers answers = algorithm_named("hpc").answers->built_in("1999");
  std::erase_if(answers, [](const auto& answer) { return answer.mode != spice_counter_mode; });
  BlockByBlock engine;
  EXPECT_EQ(check(engine, answers.at(0)), std::nullopt);
}

Counts run_file(const std::string& file, Strings arguments) {
  append(arguments, {"hpc", vectors_folder() / "hpc" / file});
  return kat(arguments);
}

const Strings monte_carlo_files{"nist/ecb_e_m.txt", "nist/ecb_d_m.txt", "nist/cbc_e_m.txt",
                                "nist/cbc_d_m.txt"};

class HpcSoftware : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (const auto reason = unavailable_because(parse_engine(GetParam()))) GTEST_SKIP() << *reason;
  }
};

INSTANTIATE_TEST_SUITE_P(Kat, HpcSoftware,
                         testing::Values("reference", "cpu:portable", "cpu:avx2", "cpu:avx512"),
                         test_name);

TEST_P(HpcSoftware, PassesTheBuiltInAnswers) {
  EXPECT_EQ(kat({"hpc", "--on", GetParam()}), all_pass(34));
}

TEST_P(HpcSoftware, GivesTheExactCountsForEachFile) {
  REQUIRE_VECTORS();
  const std::map<std::string, int> records{
      {"hpc-1999.rsp", 402},    {"hpc-1998.rsp", 311},    {"len-scan-1200", 1200},
      {"nist/ecb_vk.txt", 576}, {"nist/ecb_vt.txt", 384}, {"nist/ecb_tbl.txt", 128},
      {"mct/mct1", 12},         {"mct/mct2", 12},         {"mct/mct6", 101},
      {"mct/mct7", 21},         {"mct/mct8", 63},         {"mct/mct9", 11},
      {"mct/mct10", 1},         {"mct/mct14", 2200}};
  for (const auto& [file, count] : records) {
    EXPECT_EQ(run_file(file, {"--on", GetParam()}), all_pass(count)) << file;
  }
  const int sample = GetParam() == "reference" ? 12 : 3;
  for (const auto& file : monte_carlo_files) {
    EXPECT_EQ(run_file(file, {"--on", GetParam(), "--sample", std::to_string(sample)}),
              some_skipped(sample, 1200 - sample))
        << file;
  }
}

TEST(HpcKat, TheReferenceReachesTheTotalsOfTestsThatAreNotListed) {
  REQUIRE_VECTORS();
  EXPECT_EQ(run_file("mct/mct15", {}), all_pass(700));
}

TEST(LongHpcKat, TheKernelsReachTheTotalsOfTestsThatAreNotListed) {
  REQUIRE_VECTORS();
  EXPECT_EQ(run_file("mct/mct15", {"--on", "cpu"}), all_pass(700));
}

TEST(LongHpcKat, TheReferencePassesEveryMonteCarloRecord) {
  REQUIRE_VECTORS();
  for (const auto& file : monte_carlo_files) {
    EXPECT_EQ(run_file(file, {"--revision", "1998", "--strict"}), all_pass(1200)) << file;
  }
}

}  // namespace
}  // namespace roundfold
