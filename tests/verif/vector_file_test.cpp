// How `kat` reads each layout: what it recognises, what it asks for, and what it refuses.
#include "algorithms/registry.hpp"
#include "support/error.hpp"
#include "tests/helpers/generators.hpp"
#include "tests/helpers/kat_helpers.hpp"
#include "verif/engines/check.hpp"

namespace roundfold {
namespace {

// The designers' all-zero Threefish-256 example.
std::string threefish_record(
    const std::string& ciphertext =
        "84da2a1f8beaee947066ae3e3103f1ad536db1f4a1192495116b9f3ce6133fd8") {
  return fmt::format(
      "COUNT = 0\nKEY = {0:064}\nTWEAK = {0:032}\nPLAINTEXT = {0:064}\nCIPHERTEXT = {1}\n", 0,
      ciphertext);
}

const std::string two_records =
    "# two records\n\n" + threefish_record() + "\n" + threefish_record();

// From Botan 2.19.
const std::string cbc_record = R"(KEY = 101112131415161718191a1b1c1d1e1f2021222324252627
IV = 808182838485868788898a8b8c8d8e8f
PLAINTEXT = 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
CIPHERTEXT = c798487e55a66dd537809791aa72a72157e3ecd6991113436d033ce8c8a59617
)";

const std::string xts_record =
    R"(KEY = 101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f
TWEAK = 808182838485868788898a8b8c8d8e8f
PLAINTEXT = 000102030405060708090a0b0c0d0e0f
CIPHERTEXT = 64814ce2e8278f6203f90624df7d9e03
)";

// The first answers of ecb_vk.txt and cbc_d_m.txt, in Serpent's AES submission.
const std::string aes_known_answers = R"(/* Any prose,
   x = y too. */
Known answers
==========
KEYSIZE=128
PT=00000000000000000000000000000000

I=1
KEY=80000000000000000000000000000000
CT=49afbfad9d5a34052cd8ffa5986bd2dd

I=2
KEY=40000000000000000000000000000000
CT=0c1e2e4e79bd02c2501096e79b5e73fa
==========
)";

const std::string aes_monte_carlo = R"(Monte Carlo Test
==========
KEYSIZE=128
I=0
KEY=00000000000000000000000000000000
IV=00000000000000000000000000000000
CT=00000000000000000000000000000000
PT=0c81512847a5c6e7a1b8c7d15efa1acb
==========
)";

// NESSIE's, for keys of 256 bits.
const std::string nessie = R"(Set 1, vector#  0:
  key=80000000000000000000000000000000
      00000000000000000000000000000000
  plain=00000000000000000000000000000000
  cipher=A223AA1288463C0E2BE38EBD825616C0
  decrypted=00000000000000000000000000000000
  Iterated 100 times=739E0148971FD975B585EAFDBD659E2C
  Iterated 1000 times=BEFD00E0D6E27E56951DC6614440D286

Set 5, vector#  0:
  key=80000000000000000000000000000000
      00000000000000000000000000000000
  cipher=00000000000000000000000000000000
  plain=99CABAAA6C8DE9A3B7E8430A0BBFB2D5
  encrypted=00000000000000000000000000000000
End of test vectors
)";

// Skein-512-256, from the Skein 1.3 submission.
const std::string short_messages = R"(Len = 0
Msg = 00
MD = 39CCC4554A8B31853B9DE7A1FE638A24CCE6B35A55F2431009E18780335D2621
Len = 2
Msg = C0
MD = 91ABCD2903878145C9D725BC60BC4E09B7DFCAB84C27A764063A6EB21E5ECA04
)";

const std::string hash_monte_carlo =
    "Seed = "
    "6CD4C0C5CB2CA2A0F1D1AECEBAC03B52E64EA03D1A1654372936545B92BBC548"
    "4A59DB74BB60F9C40CEB1A5AA35A6FAFE80349E14C253A4E8B1D77612DDD81AC"
    "E926AE8B0AF6E53176DBFFCC2A6B88C6BD765F939D3D178A9BDE9EF3AA131C61"
    "E31C1E42CDFAF4B4DCDE579A37E150EFBEF5555B4C1CB40439D835A724E2FAE7"
    R"(
j = 0
MD = BA8636EE5D4AC3716C031663C2BF689455E81D4848BE49DCE75E6F1774ADA70A
j = 1
MD = 9794C2FF6FF54918BC595B71B15C27A313353C5D98FA421153673ADC67E9AFC2
)";

const std::string golden = R"(:Skein-256:   256-bit hash, msgLen =     0 bits, data = 'random+MAC'
Message data:
    (none)          /* a remark */
MAC key =   16 bytes:
     CB 41 F1 70  6C DE 09 65  12 03 C2 D0  EF BA DD F8
Result:
     88 6E 4E FE  FC 15 F0 6A  A2 98 96 39  71 D7 A2 53
     98 FF FE 56  81 C8 4D B3  9B D0 08 51  F6 4A E2 9D
)";

// These two are from PySkein 1.0.
const std::string repeated_text = R"(Repeat = 2000
Text = abcdefgh
MD = 66aaff4ef512573446762a6349ead1df3344ec28281f34e60cb39613bfb9cf38
)";

const std::string skein_record = R"(COUNT = 0
StateBits = 256
OutBits = 72
Nonce = 0102
Len = 8
Msg = ff
MD = ea3772872f4039db2f
)";

struct Sample {
  std::string algorithm;
  std::string text;
  int records;
};

const std::vector<Sample> samples{
    {"threefish-256", two_records, 2}, {"serpent", "# CBC\n" + cbc_record, 1},
    {"serpent", xts_record, 1},        {"serpent", aes_known_answers, 2},
    {"serpent", aes_monte_carlo, 1},   {"serpent", nessie, 2},
    {"skein-512", short_messages, 2},  {"skein-512", hash_monte_carlo, 2},
    {"skein-512", repeated_text, 1},   {"skein-256", golden, 1},
    {"skein-256", skein_record, 1}};

KnownAnswers read(const Sample& sample, const std::string& text) {
  return algorithm_named(sample.algorithm)
      .answers->read(text, "file", {.algorithm = sample.algorithm});
}

class VectorFile : public VectorFileTest {};

TEST_F(VectorFile, EveryLayoutReadsTheSameHoweverItWasSaved) {
  for (const auto& [algorithm, text, records] : samples) {
    for (const std::string& variant :
         {text, lower(text), "\xEF\xBB\xBF" + text, replace_all(text, "\n", "\r\n"),
          replace_all(text, "\n", "\n\n \n"), replace_all(text, "\n\n", "\n"),
          std::string(trim(text)), replace_all(text, "0000", "00 00\t"),
          replace_all(text, " = ", "="), replace_all(text, "\n", "  # a remark\n")}) {
      EXPECT_EQ(counts_of(variant, {algorithm}), all_pass(records)) << variant;
    }
  }
}

TEST_F(VectorFile, FieldsMayHaveTheirOtherNames) {
  const std::string botan =
      replace_all(replace_all(two_records, "PLAINTEXT", "In"), "CIPHERTEXT", "OUT");
  EXPECT_EQ(counts_of(botan, {"threefish"}), all_pass(2));
  EXPECT_EQ(counts_of(changed(xts_record, "TWEAK", "Nonce"), {"serpent", "--mode", "xts"}),
            all_pass(1));
}

// A cut may leave a shorter file that is sound, but never a record that fails.
TEST_F(VectorFile, ACutFileIsRefusedOrHoldsOnlyWholeRecords) {
  for (const Sample& sample : samples) {
    const std::string text =
        sample.algorithm == "skein-512" ? "# ShortMsgKAT_256.txt\n" + sample.text : sample.text;
    for (std::size_t kept = 0; kept < text.size(); ++kept) {
      try {
        const KnownAnswers answers = read(sample, text.substr(0, kept));
        if (answers.empty()) continue;
        ASSERT_EQ(check_on_reference(answers.back()), std::nullopt) << text.substr(0, kept);
      } catch (const InputError& error) {
        ASSERT_THAT(error.what(), testing::ContainsRegex("^file:[0-9]+: "));
      }
    }
  }
}

TEST_F(VectorFile, ACutAnywhereInTheLastRecordIsAnError) {
  for (std::size_t kept = two_records.rfind("COUNT") + 1; kept < two_records.size() - 1; ++kept) {
    EXPECT_THROW(read(samples.front(), two_records.substr(0, kept)), InputError) << kept;
  }
}

TEST_F(VectorFile, DamageGivesNothingWorseThanAnErrorWithItsLine) {
  EXPECT_TRUE(rc::check([] {
    for (const Sample& sample : samples) {
      std::string text = sample.text;
      const auto inserted = *rc::gen::element<std::string>("", "\n", "=", "9", ":", "x");
      text.replace(any_number(0, text.size()), any_number(0, 40), inserted);
      try {
        read(sample, text);
      } catch (const InputError& error) {
        RC_ASSERT(testing::Value(error.what(), testing::ContainsRegex("^file:[0-9]+: ")));
      }
    }
  }));
}

TEST_F(VectorFile, BadCipherRecordsAreNamedByLine) {
  const Strings threefish{"threefish-256"};
  const std::string& two = two_records;
  expect_refused("", threefish, ": no records");
  expect_refused(two + '\0', threefish, ":14: binary data");
  expect_refused(changed(two, "TWEAK", "TWEEK"), threefish,
                 ":5: unknown field 'TWEEK'; use COUNT, KEY, TWEAK");
  expect_refused(changed(two, "KEY = 0", "KEY = "), threefish,
                 ":4: KEY: an odd number of hex digits (63)");
  expect_refused(changed(two, "KEY = 00", "KEY = "), threefish,
                 ":4: KEY has 31 bytes; expected 32, 64 or 128");
  expect_refused(changed(two, "84da", "84dg"), threefish, ":7: CIPHERTEXT: not hex at 'g2a1f");
  expect_refused(two + "KEY = " + std::string(2 * mebibyte, '0'), threefish, ":14: the line has");
  expect_refused(two.substr(0, two.rfind("CIPHERTEXT")), threefish,
                 ":9: the record that starts here has no CIPHERTEXT; is it truncated?");

  const Strings serpent{"serpent"};
  expect_refused(changed(xts_record, "1011", "10"), serpent,
                 ":1: KEY has 31 bytes; expected two equally long keys of 1 to 32");
  expect_refused(changed(xts_record, "= 0001", "= 00"), serpent,
                 ":3: PLAINTEXT has 15 bytes; expected at least 16");
  expect_refused(changed(cbc_record, "8081", ""), {"serpent", "--mode", "ctr"},
                 ":2: IV has 14 bytes; expected 16");
  expect_refused(changed(aes_known_answers, "=128", "=192"), serpent,
                 ":9: KEY has 16 bytes; expected 192 bits, as KEYSIZE says");
  expect_refused(changed(aes_known_answers, "KEY=4", "#"), serpent,
                 ":12: the record that starts here has no KEY");
  expect_refused(changed(nessie, "Iterated 1000", "#"), serpent,
                 ":1: the record that starts here has no Iterated 1000 times");
  expect_refused(changed(nessie, "Set 5", "#"), serpent, ":11: the record already has KEY");
}

TEST_F(VectorFile, BadHashRecordsAreNamedByLine) {
  const Strings skein{"skein-512"};
  expect_refused(changed(short_messages, "Len = 2", "Len = 9"), skein,
                 ":5: Msg has 1 byte; expected 2, for 9 bits");
  expect_refused(changed(short_messages, "Len = 2", "Len = -2"), skein,
                 ":4: Len is '-2'; expected a whole decimal number");
  expect_refused(changed(short_messages, "91AB", ""), skein,
                 ":6: MD has 30 bytes; expected 32, for 256 bits");
  expect_refused(changed(hash_monte_carlo, "j = 1", "j = 2"), skein,
                 ":4: j should be 1; is a record missing?");
  expect_refused(changed(hash_monte_carlo, "Seed", "#"), skein,
                 ":2: the record that starts here has no Seed");
  expect_refused(changed(repeated_text, "2000", "0"), skein, ":1: Repeat must be from 1 to");
  expect_refused(changed(golden, "CB 41", "CB"), skein, ":4: MAC key has 15 bytes; expected 16");
  expect_refused(changed(golden, "98 FF", "98 FX"), skein, ":8: not hex at 'X FE");
  expect_refused(changed(skein_record, "256", "384"), skein,
                 ":1: Skein's state has 256, 512 or 1024 bits");
  expect_refused(changed(skein_record, "Nonce = 0102", "TreeLeaf = 1"), skein,
                 ":1: a tree's fan-out is from 1 to 255");
}

TEST_F(VectorFile, AMissingEndIsPointedOut) {
  const Outcome outcome = outcome_of(changed(nessie, "End of test vectors", ""), {"serpent"});
  EXPECT_THAT(outcome.out, HasSubstr("2 passed"));
  EXPECT_THAT(outcome.err, HasSubstr(":15: the file ends without 'End of test vectors'"));
  EXPECT_THAT(outcome_of(aes_monte_carlo.substr(0, aes_monte_carlo.rfind("\n=")), {"serpent"}).err,
              HasSubstr(":8: the file ends without its line of ="));
  EXPECT_EQ(outcome_of(nessie, {"serpent"}).err + outcome_of(aes_monte_carlo, {"serpent"}).err, "");
}

TEST_F(VectorFile, IntermediateValuesAreSaidToBeUnchecked) {
  const Outcome outcome =
      outcome_of(changed(aes_known_answers, "CT=", "R[0]=00\nCT="), {"serpent"});
  EXPECT_THAT(outcome.out, HasSubstr("2 passed"));
  EXPECT_THAT(outcome.err, HasSubstr(":10: only results are checked, not intermediate values"));
}

TEST_F(VectorFile, WhatAFileDoesNotTellIsAskedFor) {
  expect_refused(cbc_record, {"serpent"},
                 ":2: IV fits several modes, and the file does not tell which; say which with "
                 "--mode cbc, ctr or xts");
  expect_refused("# CBC, not CTR\n" + cbc_record, {"serpent"}, ":3: IV fits several modes");
  expect_refused(cbc_record, {"serpent", "--mode", "ecb"}, ":2: IV means a mode other than ecb");
  EXPECT_EQ(counts_of("# CTR\n" + cbc_record, {"serpent", "--mode", "cbc"}), all_pass(1));

  expect_refused(short_messages, {"skein"},
                 ":1: the file does not tell the state size; name skein-256");
  expect_refused(changed(skein_record, "StateBits", "#"), {"skein"},
                 ":1: the file does not tell the state size");
  EXPECT_EQ(counts_of(skein_record, {"skein"}), all_pass(1));

  const std::string unsized = changed(skein_record, "OutBits", "#");
  expect_refused(unsized, {"skein"},
                 ":7: MD has 9 bytes, which is no usual size, and the file states none; unless it "
                 "is truncated, give the size with --digest-bits");
  EXPECT_EQ(counts_of(unsized, {"skein", "--digest-bits", "72"}), all_pass(1));
}

TEST_F(VectorFile, AWrongAnswerFailsAndShowsBothValues) {
  const std::string text = threefish_record() + threefish_record(std::string(64, 'f'));
  EXPECT_EQ(counts_of(text, {"threefish"}), (Counts{1, 1, 0, 1}));
  EXPECT_THAT(outcome_of(text, {"threefish"}).err,
              AllOf(HasSubstr("my vectors:6: encryption differs"), HasSubstr("expected ffff"),
                    HasSubstr("got      84da"), Not(HasSubstr("try"))));
}

TEST_F(VectorFile, EveryValueOfARecordIsChecked) {
  const Counts one_of_two{1, 1, 0, 1};
  for (const std::string value :
       {"cipher=A", "decrypted=0", "100 times=7", "1000 times=B", "plain=9", "encrypted=0"}) {
    const std::string wrong = value.substr(0, value.size() - 1) + "F";
    EXPECT_EQ(counts_of(changed(nessie, value, wrong), {"serpent"}), one_of_two) << value;
  }
  EXPECT_EQ(counts_of(changed(hash_monte_carlo, "BA86", "BA87"), {"skein-512"}), one_of_two);
  EXPECT_EQ(counts_of(changed(aes_monte_carlo, "IV=0", "IV=1"), {"serpent"}), all_fail(1));
  EXPECT_EQ(counts_of(changed(skein_record, "0102", "0103"), {"skein"}), all_fail(1));
  EXPECT_EQ(counts_of(changed(repeated_text, "2000", "2001"), {"skein-512"}), all_fail(1));
}

TEST_F(VectorFile, TheOtherByteOrderIsSuggested) {
  const std::string as_numbers =
      fmt::format("KEY = 8{0:031}\nPT = {0:032}\nCT = 49afbfad9d5a34052cd8ffa5986bd2dd\n", 0);
  expect_hint(as_numbers, {"serpent"},
              ":1: the record is right for the other byte order; try --byte-order reversed");
  EXPECT_EQ(counts_of(as_numbers, {"serpent", "--byte-order", "reversed"}), all_pass(1));

  const std::string as_bytes =
      "KEYSIZE=128\n" +
      changed(as_numbers, "49afbfad9d5a34052cd8ffa5986bd2dd", "264e5481eff42a4606abda06c0bfda3d");
  expect_hint(as_bytes, {"serpent"}, "try --byte-order memory");
  EXPECT_EQ(counts_of(as_bytes, {"serpent", "--byte-order", "memory"}), all_pass(1));
}

TEST_F(VectorFile, AnotherModeSizeOrRevisionIsSuggested) {
  expect_hint(cbc_record, {"serpent", "--mode", "ctr"}, "right for cbc; try --mode cbc");
  expect_hint(short_messages, {"skein-256"}, "right for skein-512; try kat skein-512");
  expect_hint(short_messages, {"skein-512", "--revision", "1.1"}, "try --revision 1.3");
  expect_hint(threefish_record("e39756f9f3b6cf3ff91d2bc3d324ce618574ea1623b2367f88382e2a93afa858"),
              {"threefish", "--on", "model"}, "right for revision 1.1; try --revision 1.1");

  const std::string of_2008 =
      "Len = 0\nMsg = 00\nMD = bc2763f707e262b80e0313791543a7ab0a4b6cd083270afb2fce4272e1bb0aa9";
  expect_hint(of_2008, {"skein-512"}, "try kat skein-256 --revision 1.1");
}

TEST_F(VectorFile, SkipsAreCountedAndARunOfOnlySkipsIsAnError) {
  EXPECT_EQ(counts_of(two_records, {"threefish-512"}), all_skipped(2));
  EXPECT_EQ(counts_of(nessie, {"serpent", "--mode", "cbc"}), all_skipped(2));
  EXPECT_EQ(counts_of(golden, {"skein", "--digest-bits", "224"}), all_skipped(1));

  const std::string sections =
      "[ENCRYPT]\n" + threefish_record() + "[DECRYPT]\n" + threefish_record();
  EXPECT_EQ(counts_of(sections, {"threefish", "--on", "model"}), some_skipped(1, 1));
  EXPECT_EQ(counts_of(sections, {"threefish", "--on", "model", "--strict"}), (Counts{1, 0, 1, 1}));
  EXPECT_EQ(counts_of(sections, {"threefish", "--on", "model:direction=both"}), all_pass(2));
  EXPECT_THAT(outcome_of(sections, {"threefish", "--on", "model"}).out,
              HasSubstr("1 skipped: the design only encrypts; add direction=both"));
  EXPECT_THAT(outcome_of(two_records, {"threefish", "--on", "model"}).out,
              HasSubstr("2 checked in encryption only"));
}

TEST_F(VectorFile, ASampleRunsTheEndsAndSkipsTheRest) {
  const std::string wrong = changed(aes_monte_carlo, "PT=0c", "PT=0d");
  const std::string wrong_middle = aes_monte_carlo + wrong + aes_monte_carlo;
  EXPECT_EQ(counts_of(wrong_middle, {"serpent"}), (Counts{2, 1, 0, 1}));
  EXPECT_EQ(counts_of(wrong_middle, {"serpent", "--sample", "2"}), some_skipped(2, 1));
  EXPECT_EQ(counts_of(wrong_middle, {"serpent", "--sample", "2", "--strict"}),
            (Counts{2, 0, 1, 1}));
  EXPECT_EQ(counts_of(wrong_middle, {"serpent", "--sample", "0"}), all_skipped(3));
  EXPECT_THAT(outcome_of(wrong_middle, {"serpent", "--sample", "1"}).out,
              HasSubstr("2 skipped: slow, and not in the sample; leave out --sample"));
}

TEST_F(VectorFile, ACoreRunsRepeatedTextAndChains) {
  const Strings on_core{"skein-512", "--on", "model:unroll=4,digest=256"};
  EXPECT_EQ(counts_of(repeated_text, on_core), all_pass(1));
  EXPECT_EQ(counts_of(hash_monte_carlo, on_core), all_pass(2));
  EXPECT_THAT(outcome_of(hash_monte_carlo, on_core).err,
              HasSubstr("2 slow records may take long; --sample N"));

  // These never line up with a beat. The digest is from PySkein 1.0.
  const std::string odd =
      "Repeat = 1001\nText = abc\nMD = "
      "eee720f0345ca45630bbcac6fa6d8f18c746d3315673d02f0e093eb2ba1591a3";
  EXPECT_EQ(counts_of(odd, on_core), all_pass(1));
  EXPECT_EQ(counts_of(changed(repeated_text, "2000", "99999999"), on_core), all_skipped(1));
}

}  // namespace
}  // namespace roundfold
