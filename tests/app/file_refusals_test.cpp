// What encrypt and hash refuse to make, and that decrypt and --check still read it.
#include "algorithms/files/key.hpp"
#include "algorithms/registry.hpp"
#include "tests/helpers/shell.hpp"

namespace roundfold {
namespace {

using namespace std::string_literals;

const std::string iv = " --iv 000102030405060708090a0b0c0d0e0f";
const std::string hex_key = "00112233445566778899aabbccddeeff";
const std::string letters = "abcdefghijklmnopqrstuvwxyz";
const std::string digits = "0123456789";

std::string keeping_others(const std::string& alphabet) {
  return "hpc --key 01 --keep-others --alphabet " + shell_quote(alphabet);
}

// Of ASCII text, little-endian.
std::string utf16(const std::string& text) {
  std::string wide;
  for (const char character : text) wide += {character, '\0'};
  return wide;
}

class FileRefusals : public ShellTest {
 protected:
  // From a pipe, with nothing written; and from a file, with the old output kept.
  void expect_refused(const std::string& flags, const std::string& input,
                      const std::string& cause) {
    SCOPED_TRACE(flags);
    folder.write("plain", input);
    folder.write("out", "old");
    const Outcome piped = shell("roundfold encrypt " + flags + " < <(cat plain)");
    EXPECT_EQ(piped.code, 2);
    EXPECT_THAT(piped.err, HasSubstr(cause));
    EXPECT_EQ(piped.out.size(), 0U);
    expect_error("roundfold encrypt " + flags + " plain --out out", 2, cause);
    EXPECT_EQ(read_file(folder.path("out")), "old");
  }

  // Returns the ciphertext.
  std::string expect_whole(const std::string& flags, const std::string& input) {
    folder.write("plain", input);
    std::string secret = output_of("cat plain | roundfold encrypt " + flags + " | tee secret");
    EXPECT_TRUE(secret != input) << flags;
    EXPECT_TRUE(output_of("roundfold decrypt " + flags + " secret") == input) << flags;
    return secret;
  }
};

TEST_F(FileRefusals, MoreThanOneBlockNeedsAMode) {
  const std::vector<std::pair<std::string, std::size_t>> most_bytes{
      {"serpent --key 01", 16},
      {"serpent --key 01 --pad", 15},
      {"threefish-256 --key " + hex_key + hex_key, 32},
      {"hpc --key 01", 16},
      {"hpc --key 01 --block-bits 7", 1},
      {"hpc --key 01 --block-bits 16777216", 2 * mebibyte}};
  for (const auto& [flags, size] : most_bytes) {
    const std::string one_block = expect_whole(flags, std::string(size, 'a'));
    EXPECT_TRUE(expect_whole(flags + " --mode ecb", std::string(2 * size, 'a')) != one_block);
    expect_refused(flags, std::string(size + 1, 'a'), "no --mode is named");
    expect_refused(flags, std::string(4 * mebibyte, 'a'), "no --mode is named");
  }
  expect_refused("serpent --key 01 --mode ''", std::string(32, 'a'), "no --mode is named");
  expect_refused("hpc --key 01 --range 100", "7\n8\n7\n", ":3: this number has come before");
  expect_whole("hpc --key 01 --range 100", "7\n8\n9\n");
  expect_whole("hpc --key 01 --whole-file", std::string(1000, 'a'));
  expect_whole("hpc --key 0123 --range 10000000000000000", "4111111111111111\n\n");
}

TEST_F(FileRefusals, ANumberComesBackByteForByteOrIsRefused) {
  const std::string flags = "hpc --key 01 --mode spice-counter --range 10000";
  expect_whole(flags, "\xEF\xBB\xBF"s + "42\r\n \t\r\n0\n\n9999");
  expect_refused(flags, "1\n0042\n", ":2: this number's leading zeros would be lost");
  expect_refused(flags, "00\n", "leading zeros");
  expect_refused(flags, "  42\n", "the blanks around this number");
  expect_refused(flags, "42\t\r\n", "the blanks around this number");
  expect_refused(flags, "+42\n", "decimal digits");
  expect_refused(flags, "\xFF\xFE" + utf16("42\n"), "UTF-16");
  expect_refused("hpc --key 01 --range 7..7", "7\n", "one number can only become itself");
  expect_refused("hpc --key 01 --range 1", "0\n", "one number can only become itself");
  EXPECT_EQ(expect_whole("hpc --key 01 --alphabet " + digits, "0042\n").size(), 5U);
}

TEST_F(FileRefusals, AnAlphabetIsWrittenOut) {
  for (const char* range : {"0-9", "[0-9]", "0..9", "{0..9}", "0 - 9", "a-b0-9", "0:9"}) {
    expect_refused(keeping_others(range), "4111222233334444\n", "write out 0123456789,");
  }
  expect_refused(keeping_others("A-Za-z0-9"), "Aa0", "'A-Z' looks like a range");
  expect_refused("hpc --key 01 --alphabet a..z", "az", "write out " + letters);
  for (const char* name : {"[[:digit:]]", "\\d", "digits"}) {
    expect_refused(keeping_others(name), "id 4111\n", "the name of a class");
  }
  expect_refused("hpc --key 01 --alphabet aa", "aaaa", "one character can only become itself");
  for (const std::string& alphabet : {digits + "-abc", "-a09"s, "012345-6789abc"s}) {
    expect_whole("hpc --key 01 --alphabet=" + alphabet, "0a-9-0a-9\n");
  }
}

TEST_F(FileRefusals, KeepOthersLeavesNothingOfTheAlphabetsKindInClear) {
  const auto refused = [&](const std::string& alphabet, const std::string& text,
                           const std::string& cause) {
    expect_refused(keeping_others(alphabet), text, cause);
  };
  refused(letters, "café\n", "the letter 'é' (U+00E9) at offset 3");
  refused(letters, "cafe\u0301", "U+0301");
  refused(letters, "a пароль", "U+043F");
  refused(letters, "my Secret", "the letter 'S' (U+0053) at offset 3");
  refused(letters, "caf\xE9\n", "offset 3, 0xe9, is not UTF-8");
  refused(letters, "caf\xC3", "offset 3, 0xc3, is not UTF-8");
  refused(digits, "1 ４１１１", "the digit '４'");
  refused(digits, "1 ٤١", "U+0664");
  refused("123456789", "4011", "the digit '0'");
  refused(digits, "\xFF\xFE" + utf16("4111"), "is not UTF-8");
  refused(digits, utf16("4111"), "offset 1, 0x00");
  refused(" -~", "two words", "the letter 't'");
  refused(digits, "no number\n", "none of its 10 bytes is in the alphabet");
  // A pipe has had the chunks before the fault, but no file is made.
  const auto refused_late = [&](const std::string& text, const std::string& cause) {
    folder.write("long", text);
    expect_error("roundfold encrypt " + keeping_others(digits) + " long --out never", 2, cause);
    EXPECT_FALSE(fs::exists(folder.path("never")));
  };
  refused_late(std::string(3 * mebibyte, 'x'), "nothing would be hidden");

  EXPECT_THAT(expect_whole(keeping_others(digits), "\uFEFFMüller: 4111-2222 €\r\n"),
              testing::MatchesRegex("\uFEFFMüller: [0-9]{4}-[0-9]{4} €\r\n"));
  expect_whole(keeping_others(letters), "it’s room 12 — “upstairs”");

  // A character that straddles two chunks.
  const std::string start = "4111" + std::string(2 * mebibyte - 5, ' ');
  const std::string end(200, ' ');
  expect_whole(keeping_others(digits), start + "€" + end);
  refused_late(start + "４" + end, "(U+FF14) at offset 2097151");
}

TEST_F(FileRefusals, AnAlphabetIsNoSimpleSubstitution) {
  const std::string secret =
      expect_whole("hpc --key 01 --alphabet " + digits, std::string(200, '4'));
  for (const char digit : digits) EXPECT_THAT(secret, HasSubstr(std::string(1, digit)));
}

TEST_F(FileRefusals, EmptyAndWeakKeysMakeNothing) {
  const std::string block(16, 'a');
  folder.write("empty", "");
  folder.write("blank", "\n");
  for (const std::string& cipher :
       {"serpent"s, "threefish-256"s, "hpc"s, "skein-256 --nonce 01"s}) {
    for (const char* key :
         {" --key ''", " --key-file empty", " --key-file blank --key-format hex"}) {
      expect_refused(cipher + key, block, "the key has 0 bytes");
    }
  }
  expect_refused("hpc --key '' --key-bits 0", block, "the key has 0 bytes");
  expect_refused("skein-256 --key 01 --nonce ''", block, "--nonce is empty");
  expect_refused("skein-256 --key 01 --iv ''", block, "--iv is empty");
  expect_error("roundfold hash skein-256 --key 01 --nonce '' empty", 2, "--nonce is empty");
  expect_error("roundfold hash skein-256 --key-file empty empty", 2, "the key has 0 bytes");
  expect_error("roundfold hash skein-256 --key 01 --derive-key --key-id ''", 2,
               "--key-id is empty");

  const std::string xts = "serpent --mode xts" + iv + " --key ";
  expect_refused(xts + hex_key + hex_key, block, "halves are equal");
  expect_refused(xts + hex_key + hex_key.substr(4), block, "has 30 bytes; it must have 32 or more");
}

TEST_F(FileRefusals, AnXtsUnitEndsAt16MiB) {
  const std::string encrypt =
      "roundfold encrypt serpent --mode xts" + iv + " --key " + hex_key + std::string(32, '0');
  EXPECT_EQ(output_of("head -c 16777216 /dev/zero | " + encrypt + " | wc -c"), "16777216\n");
  output_of("head -c 16777217 /dev/zero > long");
  expect_error("cat long | " + encrypt + " --out out", 2, "give --sector-bytes");
  expect_error(encrypt + " /dev/zero --out out", 2, "give --sector-bytes");
  expect_error(encrypt + " long > none", 2, "give --sector-bytes");
  EXPECT_EQ(output_of("ls; wc -c < none"), "long\nnone\n0\n");
  expect_error(encrypt + " long --sector-bytes 16777217", 2, "--sector-bytes");
  output_of(encrypt + " long --sector-bytes 1000 > /dev/null");
}

TEST_F(FileRefusals, ATypedKeyFileNeedsItsFormat) {
  const std::string message = "sixteen bytes ok";
  const std::string under_hex_key = expect_whole("hpc --key " + hex_key, message);
  const std::string mac = output_of("roundfold hash skein-256 plain --key " + hex_key);
  for (const std::string& typed :
       {hex_key, hex_key + "\n", "\xEF\xBB\xBF" + hex_key + "\r\n", "0x" + hex_key,
        "\xFF\xFE" + utf16(hex_key + "\r\n"), "00 11 22 33 44 55 66 77\n8899AABB CCDDEEFF\n"s}) {
    folder.write("key", typed);
    expect_refused("hpc --key-file key", message, "key looks typed; give --key-format");
    EXPECT_EQ(expect_whole("hpc --key-file key --key-format hex", message), under_hex_key);
    EXPECT_EQ(output_of("roundfold hash skein-256 plain --key-file key --key-format hex"), mac);
  }
  for (const std::string& phrase :
       {"pw"s, "open sesame\n"s, "пароль"s, "contrase\xF1"s + "a\n", utf16("open sesame")}) {
    folder.write("key", phrase);
    expect_refused("hpc --key-file key", message, "looks typed");
    expect_error("roundfold hash skein-256 plain --key-file key", 2, "looks typed");
    expect_error("roundfold hash skein-256 --derive-key --key-file key", 2, "looks typed");
    expect_refused("hpc --key-file key --key-format hex", message, "key is not hex");
    EXPECT_EQ(expect_whole("hpc --key-file key --key-format raw", message),
              expect_whole("hpc --key " + to_hex(get("key")), message));
  }
  expect_error("roundfold trace serpent --key-file key", 2, "looks typed");
  expect_error("roundfold hash sha-256 plain --key-format hex", 2, "is for Skein");
}

TEST(KeyFiles, RandomKeysDoNotLookTyped) {
  Random random{1};
  const auto typed_among = [&](int count, std::size_t size) {
    int typed = 0;
    for (int n = 0; n < count; ++n) {
      std::string key(size, '\0');
      std::ranges::generate(key, [&] { return static_cast<char>(random()); });
      typed += looks_typed(key) ? 1 : 0;
    }
    return typed;
  };
  EXPECT_LE(typed_among(200'000, 16), 5);
  EXPECT_LE(typed_among(200'000, 32), 2);
  EXPECT_FALSE(looks_typed(std::string(32, '\0')));
}

// Version 0.1.0 made all of these.
TEST_F(FileRefusals, WhatWasStoredStillOpensWithTheSameFlags) {
  folder.write("hex", hex_key + "\n");
  folder.write("phrase", "open sesame\n");
  folder.write("empty", "");
  const std::vector<std::pair<std::string, std::string>> stored{
      {"serpent --key 01", "2fb69bf303bf35b4d9d3bef8fc949987fd4fdc79c12d8d8bed9952e72ac3e094"},
      {"hpc --key ''", "2aa6a3aa7536b9f7ba3000604dcfad16f0faf3f575c020d38514f6034d1e4b93"},
      {"hpc --key-file empty --key-bits 0 --whole-file",
       "2d68f432413b86d35bcd785d7d2146e902c9019895b9b7d1a3196110891e596d"},
      {"hpc --key-file hex --whole-file",
       "d0a477377b7fd490df1d18e0489f517606cb7cae73ef2af7615a32b7ea55f75f"},
      {"serpent --key-file phrase --mode ctr" + iv,
       "e50730ad77657200691016b7972eaf11578fd13d2d451a7312415d17738ea50c"},
      {"serpent --key 0101 --mode xts" + iv,
       "05b1c83e2a3f13bfc48adc36077d835dd40be685d307f3a2f7a327dc4d4222d9"},
      {"skein-256 --key 01 --nonce ''",
       "48b06ebb97acb91b1babf70b92f26655b46e341c227f61992ef1789457578970"},
      {"hpc --key 01 --keep-others --alphabet 0-9",
       "3030393920636166c3a920343131313032323232207369787465656e206f6b0a"},
      {"hpc --key 01 --keep-others --alphabet " + letters,
       "303939302063626cc3a920343131312d32323232206d6174637a637520786c0a"},
      {"hpc --key 01 --keep-others --alphabet e",
       "3039393020636166c3a920343131312d32323232207369787465656e206f6b0a"},
  };
  for (const auto& [flags, ciphertext] : stored) {
    put("secret", parse_hex(ciphertext));
    EXPECT_EQ(output_of("roundfold decrypt " + flags + " secret"),
              "0990 café 4111-2222 sixteen ok\n")
        << flags;
  }
  EXPECT_EQ(
      output_of("printf '%s\\n' 4477 2457 2457 | roundfold decrypt hpc --key 01 --range 10000"),
      "42\n7\n7\n");
  EXPECT_EQ(output_of("echo 7 | roundfold decrypt hpc --key 01 --range 7..7"), "7\n");

  folder.write("list",
               "3463b599567a1686fd43469ad95314d9dd72ae61fdddcff7eef7a4abff99abe7  phrase\n");
  EXPECT_EQ(output_of("roundfold hash skein-256 --key-file hex --nonce '' --check list"),
            "phrase: OK\n");

  // The end of an XTS unit of more than 16 MiB.
  output_of("head -c 16777232 /dev/zero | roundfold decrypt serpent --key 0102 --mode xts" + iv +
            " | tail -c 16 > end");
  EXPECT_EQ(to_hex(get("end")), "ab675ed99671d22e70f4755b09196266");
}

}  // namespace
}  // namespace roundfold
