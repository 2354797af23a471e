#include "verif/vectors/threefish.hpp"

#include <fmt/format.h>

#include <numeric>

#include "support/error.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold::threefish {
namespace {

constexpr std::size_t tweak_bytes = 16;

// The designers' two inputs: all zeros; or a key that counts up from 0x10, a tweak that counts up
// from 0 and a block that counts down from 0xff.
enum class Pattern { zeros, counting };

struct BuiltInAnswer {
  std::string_view revision;
  Pattern pattern;
  std::string_view ciphertext;
};

constexpr auto built_in = std::to_array<BuiltInAnswer>({
    // From the round-by-round listings of the Skein 1.3 submission, less the feed-forward.
    {"1.3", Pattern::zeros, "84da2a1f8beaee947066ae3e3103f1ad536db1f4a1192495116b9f3ce6133fd8"},
    {"1.3", Pattern::counting, "e0d091ff0eea8fdfc98192e62ed80ad59d865d08588df476657056b5955e97df"},
    {"1.3", Pattern::zeros,
     "b1a2bbc6ef6025bc40eb3822161f36e375d1bb0aee3186fbd19e47c5d479947b"
     "7bc2f8586e35f0cff7e7f03084b0b7b1f1ab3961a580a3e97eb41ea14a6d7bbe"},
    {"1.3", Pattern::counting,
     "e304439626d45a2cb401cad8d636249a6338330eb06d45dd8b36b90e97254779"
     "272a0a8d99463504784420ea18c9a725af11dffea10162348927673d5c1caf3d"},
    {"1.3", Pattern::zeros,
     "f05c3d0a3d05b304f785ddc7d1e036015c8aa76e2f217b06c6e1544c0bc1a90d"
     "f0accb9473c24e0fd54fea68057f43329cb454761d6df5cf7b2e9b3614fbd5a2"
     "0b2e4760b40603540d82eabc5482c171c832afbe68406bc39500367a592943fa"
     "9a5b4a43286ca3c4cf46104b443143d560a4b230488311df4feef7e1dfe8391e"},
    {"1.3", Pattern::counting,
     "a6654ddbd73cc3b05dd777105aa849bce49372eaaffc5568d254771bab85531c"
     "94f780e7ffaae430d5d8af8c70eebbe1760f3b42b737a89cb363490d670314bd"
     "8aa41ee63c2e1f45fbd477922f8360b388d6125ea6c7af0ad7056d01796e90c8"
     "3313f4150a5716b30ed5f569288ae974ce2b4347926fce57de44512177dd7cde"},
    // From a model that reproduces the official Skein 1.1 answers; the designers published none.
    {"1.1", Pattern::counting, "1e9b8f641bed9511be4f40df57c3d7a1bc42718edd7af7139b3d4c52b2a920f8"},
    {"1.1", Pattern::counting,
     "869ae12210e51d3b0736399f2acb400de230600b13e62f1df7596a146232d281"
     "dfbf127a65571b9a798906c719678394c50d995138fd83f2bfa54a3bc350d2f0"},
    {"1.1", Pattern::counting,
     "44e66b3125aa434261adbef4c310101cef1d185272b43132d6e67e75692b2851"
     "a7e3acf8dfd3d6c6dfea2724150d287e8c2babff27e971fac163781be181f2bf"
     "572ab84862259ef8fa628a77a61d128f2f1517bd518592fe9382ff670d848ada"
     "b31582dccf36c2c607153aae34a2853ff0c14cf462c903cc2860734ae50c04b1"},
});

std::string algorithm_for(std::size_t key_bytes) {
  return fmt::format("threefish-{}", 8 * key_bytes);
}

KnownAnswer read_answer(const Record& record) {
  KnownAnswer answer{
      .place = record.place(),
      .algorithm = {},
      .key = record.hex("KEY"),
      .tweak = record.fields.contains("TWEAK") ? record.hex("TWEAK") : Bytes(tweak_bytes),
      .plaintext = record.hex("PLAINTEXT"),
      .ciphertext = record.hex("CIPHERTEXT"),
      .check_encryption = record.section != "decrypt",
      .check_decryption = record.section != "encrypt"};

  const auto require = [&](bool holds, const std::string& field, const std::string& valid) {
    if (holds) return;
    throw InputError(fmt::format("{}: {} has {}; expected {}", record.place(field), field,
                                 counted(record.hex(field).size(), "byte"), valid));
  };
  const std::size_t block = answer.key.size();
  const std::size_t length = answer.plaintext.size();
  require(block == 32 || block == 64 || block == 128, "KEY", "32, 64 or 128");
  require(answer.tweak.size() == tweak_bytes, "TWEAK", "16");
  require(length > 0 && length % block == 0, "PLAINTEXT",
          fmt::format("whole blocks of {}, the length of KEY", block));
  require(answer.ciphertext.size() == length, "CIPHERTEXT",
          fmt::format("{}, as in PLAINTEXT", length));
  answer.algorithm = algorithm_for(block);
  return answer;
}

}  // namespace

std::vector<KnownAnswer> read_answers(std::string_view text, const std::string& file,
                                      const ReadOptions& /*options*/) {
  const std::vector<FieldRule> rules{{{"COUNT"}, false},
                                     {{"KEY"}, true},
                                     {{"TWEAK"}, false},
                                     {{"PLAINTEXT", "In"}, true},
                                     {{"CIPHERTEXT", "Out"}, true}};
  std::vector<KnownAnswer> answers;
  for (const Record& record : parse_records(text, file, rules)) {
    answers.push_back(read_answer(record));
  }
  return answers;
}

std::vector<KnownAnswer> built_in_answers(const std::string& revision) {
  std::vector<KnownAnswer> answers;
  for (const BuiltInAnswer& source : built_in) {
    if (source.revision != revision) continue;
    const Bytes ciphertext = parse_hex(source.ciphertext);
    const std::size_t block = ciphertext.size();
    KnownAnswer answer{.place = fmt::format("built-in answer {}", answers.size() + 1),
                       .algorithm = algorithm_for(block),
                       .key = Bytes(block),
                       .tweak = Bytes(tweak_bytes),
                       .plaintext = Bytes(block),
                       .ciphertext = ciphertext};
    if (source.pattern == Pattern::counting) {
      std::iota(answer.key.begin(), answer.key.end(), std::uint8_t{0x10});
      std::iota(answer.tweak.begin(), answer.tweak.end(), std::uint8_t{0});
      std::iota(answer.plaintext.rbegin(), answer.plaintext.rend(),
                static_cast<std::uint8_t>(0x100 - block));
    }
    answers.push_back(std::move(answer));
  }
  return answers;
}

}  // namespace roundfold::threefish
