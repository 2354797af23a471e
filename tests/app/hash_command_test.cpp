#include <regex>

#include "algorithms/registry.hpp"
#include "models/reference/skein.hpp"
#include "tests/helpers/shell.hpp"

namespace roundfold {
namespace {

class HashCommand : public ShellTest {
 protected:
  Random random{1};
};

std::string without_digests(const std::string& text) {
  return std::regex_replace(text, std::regex("[0-9a-f]{64}|SHA256|SKEIN-256"), "D");
}

// From skein_golden_kat.txt, in the Skein 1.3 submission.
TEST_F(HashCommand, HashesStandardInput) {
  EXPECT_EQ(output_of("printf '\\377' | roundfold hash skein-256"),
            "0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2  -\n");
}

TEST_F(HashCommand, WritesAndChecksLinesAsSha256sumDoes) {
  for (const char* name : {"plain", "two  blanks ", "back\\slash", "new\nline", "re\rturn", "*star",
                           " (a) = b", "-dash", "no\u00a0break"}) {
    folder.write(std::string("in/") + name, name);
  }
  for (const std::string flags : {"", "--tag", "--binary", "-z", "-t"}) {
    EXPECT_EQ(without_digests(output_of("cd in; roundfold hash skein-256 " + flags + " -- *")),
              without_digests(output_of("cd in; sha256sum " + flags + " -- *")))
        << flags;
  }

  const auto checked = [&](const std::string& program, const std::string& style,
                           const std::string& flags) {
    return shell("rm -rf copy; cp -r in copy; cd copy; " + program + style + " -- * > ../list; " +
                 "echo nonsense >> ../list; rm plain; echo >> new?line; " + program +
                 " -c ../list " + flags);
  };
  for (const std::string style : {"", " --tag", " -b"}) {
    for (const std::string flags : {"", "--quiet", "--status", "--ignore-missing"}) {
      const Outcome ours = checked("roundfold hash skein-256", style, flags);
      const Outcome theirs = checked("sha256sum", style, flags);
      EXPECT_EQ(ours.out, theirs.out) << style << flags;
      EXPECT_EQ(ours.code, theirs.code);
    }
  }
  EXPECT_THAT(checked("roundfold hash skein-256", "", "--warn").err,
              AllOf(HasSubstr("../list: 10: improperly formatted"),
                    HasSubstr("WARNING: 1 listed file could not be read"),
                    HasSubstr("WARNING: 1 computed checksum did NOT match")));
}

TEST_F(HashCommand, AListPassesOnlyIfItVerifiesSomething) {
  output_of("echo a > a; roundfold hash skein-512 a > list");
  EXPECT_EQ(output_of("roundfold hash skein-512 -c < list"), "a: OK\n");
  EXPECT_EQ(shell("(cat list; echo junk) | roundfold hash skein-512 -c").code, 0);
  EXPECT_EQ(shell("(cat list; echo junk) | roundfold hash skein-512 -c --strict").code, 1);
  EXPECT_EQ(shell("roundfold hash skein-512 -c list --key 00").code, 1);
  expect_error(
      "roundfold hash skein-512 --key 00 --digest-bits 8 a | roundfold hash skein-512 --key 00 -c",
      2, "with --digest-bits 512");
  expect_error("roundfold hash skein-512 -c </dev/null", 2, "no properly formatted");
  expect_error("roundfold hash skein-512 -c list --digest-bits 8", 2, "no properly formatted");
  expect_error("roundfold hash skein-256 --tag a | roundfold hash skein-512 -c", 2, "no properly");
  expect_error("rm a; roundfold hash skein-512 -c list --ignore-missing", 1,
               "no file was verified");
}

TEST_F(HashCommand, AListTellsItsSizesAndMayComeFromWindows) {
  output_of(
      "echo a > a; for n in 160 1000; do roundfold hash skein-512 --digest-bits $n a; done > l;"
      "roundfold hash skein-512 --digest-bits 13 --tag a >> l");
  for (const std::string saved :
       {"cat l", "tr '\\n' '\\r' < l", "sed 's/$/\\r/' l | iconv -t UTF-16",
        "printf '\\xef\\xbb\\xbf# note\\n\\n' | cat - l", "sed 's/^[0-9a-f]*/\\U&/' l"}) {
    EXPECT_EQ(output_of(saved + " | roundfold hash skein-512 -c --strict"),
              "a: OK\na: OK\na: OK\n");
  }
}

TEST_F(HashCommand, ListsOfOtherProgramsMayBeJoined) {
  output_of(
      R"(echo a > a; sha256sum a > plain; sha256sum --tag a | sed 's/256 /2-256/; s/ =/=/' > ssl
      roundfold hash skein-512 --tag a | sed s/SKEIN-/Skein/ > bsd; sha512sum --tag a > other
      (printf '\xef\xbb\xbf'; head -c -1 plain) > marked; iconv -t UTF-16 ssl > wide)");
  for (const std::string lists :
       {"plain ssl", "marked marked", "wide wide", "plain wide", "wide plain", "plain marked"}) {
    EXPECT_EQ(output_of("cat " + lists + " | roundfold hash sha-256 -c --strict"), "a: OK\na: OK\n")
        << lists;
  }
  const Outcome mixed = shell("cat ssl bsd other | roundfold hash skein-512 -c");
  EXPECT_EQ(mixed.code, 0);
  EXPECT_EQ(mixed.out, "a: OK\n");
  EXPECT_THAT(mixed.err, HasSubstr("skipped 2 lines for 'SHA2-256' or 'SHA512'"));
  EXPECT_EQ(shell("cat ssl bsd | roundfold hash skein-512 -c --strict").code, 1);
  expect_error("roundfold hash keccak-256 -c ssl", 2, "it has lines for 'SHA2-256'");
  expect_error("sed 's/..$//' bsd | roundfold hash skein-512 -c", 2, "no properly formatted");
}

TEST_F(HashCommand, EveryOptionMatchesTheReferenceAcrossChunks) {
  const Bytes message = random_bytes(4 * mebibyte + 129, random);
  put("message", message);
  put("key", {1, 2, 3});
  skein::Parameters parameters{1024, 77, {1, 2, 3}, {'m', 'e'}, {4}, {5}, {6}};
  const auto expect_digest = [&](const std::string& flags) {
    skein::Hasher hasher(parameters);
    hasher.update_bits(message, 8 * message.size() - 3);
    EXPECT_EQ(output_of("cat message | roundfold hash skein-1024 --digest-bits 77 --key-file key "
                        "--personalization me --public-key 04 --key-id 05 --nonce 06 "
                        "--message-bits " +
                        std::to_string(8 * message.size() - 3) + " " + flags),
              to_hex(hasher.digest()) + "  -\n")
        << flags;
  };
  expect_digest("--on cpu:portable");
  parameters.tree = {3, 2, 9};
  expect_digest("--tree 3,2,9 --threads 1");
  expect_digest("--tree 3,2,9 --threads 3");
  parameters.revision = skein::Revision::v1_1;
  expect_digest("--tree 3,2,9 --revision 1.1");
}

TEST_F(HashCommand, DerivesAKey) {
  const Bytes expected = skein::derive_key({.output_bits = 128, .key = {1}, .key_identifier = {2}});
  EXPECT_EQ(
      output_of("roundfold hash skein-512 --derive-key --key 01 --key-id 02 --digest-bits 128"),
      to_hex(expected) + "\n");
}

TEST_F(HashCommand, BadInputIsNamedAndTheOtherFilesAreStillHashed) {
  const Outcome outcome = shell("echo a > a; roundfold hash skein-256 absent . a");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.out, testing::EndsWith("  a\n"));
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("absent: No such file"), HasSubstr(".: Is a directory")));

  expect_error("roundfold hash serpent a", 2, "serpent is a cipher; hash takes skein-256");
  expect_error("roundfold hash skein-256 a --key ''", 2, "the key has 0 bytes");
  expect_error("roundfold hash skein-256 a --tree 1,1,1", 2, "--tree: height: expected");
  expect_error("roundfold hash skein-256 a --quiet", 2, "--quiet does not apply");
  expect_error("roundfold hash skein-256 a --message-bits 8", 2, "a has 2 bytes, but");
  expect_error("roundfold hash skein-256 a >/dev/full", 3, "cannot write the output");
}

}  // namespace
}  // namespace roundfold
