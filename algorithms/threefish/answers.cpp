#include "algorithms/threefish/answers.hpp"

#include "algorithms/threefish/golden_file.hpp"
#include "models/reference/threefish_cipher.hpp"
#include "verif/vectors/cipher_file.hpp"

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

// From Botan 2.19, for Threefish-512 with the counting key, no tweak, and a plaintext that counts
// up from 0. CBC's IV counts up from 0x80; CTR's is all ones, so that it wraps round.
constexpr std::string_view cbc_ciphertext =
    "e5b44ae7404da632bd163d5a968f13dee9d59cc92ca1aab3acd42c464270a35d"
    "d146d340e7e7c2534cace8a44d07689ce1bfcd35062d84f0a0102d2a38e032ce"
    "3357b91985634b0e8a28fd2dcd3032a43bf9da27b91652fb2861de8fa78782a1"
    "da6cb554490e9667904d743b6f2d8723859b9fbf4c53b5c6f2179c998eda6ebc";
constexpr std::string_view ctr_ciphertext =
    "efe9e1d8b876d4cacfabdaca8b45084a40d2f4b48880f92242a0453b59ed55a5"
    "e109832d1c735badbee9a78f2b3ca873938fc334cb18cc323e4b647fa0e19e49"
    "1c";

std::optional<CipherFormat::Size> size_for_key(std::size_t key_bytes) {
  if (key_bytes != 32 && key_bytes != 64 && key_bytes != 128) return std::nullopt;
  return CipherFormat::Size{"threefish-" + std::to_string(8 * key_bytes), key_bytes};
}

Implementation reference_for(const std::string& revision) {
  return {.cipher = [constants = revision_named(revision)](const Bytes& key, const Bytes& tweak) {
    return block_cipher(key, tweak, constants);
  }};
}

CipherQuestion block_question(const BuiltInAnswer& source) {
  const Bytes ciphertext = parse_hex(source.ciphertext);
  const std::size_t size = ciphertext.size();
  if (source.pattern == Pattern::zeros) {
    return {.key = Bytes(size),
            .tweak = Bytes(tweak_bytes),
            .trials = both_ways(Bytes(size), ciphertext)};
  }
  return {.key = counting_bytes(size, 0x10),
          .tweak = counting_bytes(tweak_bytes),
          .trials = both_ways(counting_bytes(size, 0xff, -1), ciphertext)};
}

CipherQuestion mode_question(const Bytes& iv, std::string_view ciphertext_hex) {
  const Bytes ciphertext = parse_hex(ciphertext_hex);
  return {.key = counting_bytes(iv.size(), 0x10),
          .tweak = Bytes(tweak_bytes),
          .iv = iv,
          .trials = both_ways(counting_bytes(ciphertext.size()), ciphertext)};
}

}  // namespace

Revision revision_named(const std::string& name) {
  return name == "1.1" ? Revision::v1_1 : Revision::v1_3;
}

KnownAnswers read_answers(std::string_view content, const std::string& file,
                          const ReadOptions& options) {
  const VectorText text(content, file);
  const CipherFormat format{.family = "threefish",
                            .size_for_key = size_for_key,
                            .key_lengths = "32, 64 or 128",
                            .tweak_bytes = tweak_bytes,
                            .reference = reference_for(options.revision)};
  if (!skein::is_golden_file(text)) return read_cipher_file(text, format, options);

  KnownAnswers answers;
  for (const Record& record : skein::golden_records(text, options)) {
    Entry entry{record};
    entry.add_trials();
    answers.push_back(record.has("MD") ? KnownAnswer{record.place(), record.section}
                                       : cipher_answer(entry, text, format, options));
  }
  return answers;
}

KnownAnswers built_in_answers(const std::string& revision) {
  KnownAnswers answers;
  const auto add = [&](const std::string& mode, const CipherQuestion& question) {
    answers.push_back({{},
                       size_for_key(question.key.size())->algorithm,
                       mode,
                       reference_for(revision),
                       question});
  };
  for (const BuiltInAnswer& source : built_in) {
    if (source.revision == revision) add("ecb", block_question(source));
  }
  if (revision_named(revision) == Revision::v1_3) {
    add("cbc", mode_question(counting_bytes(64, 0x80), cbc_ciphertext));
    add("ctr", mode_question(Bytes(64, 0xff), ctr_ciphertext));
  }
  return numbered_as_built_in(std::move(answers));
}

}  // namespace roundfold::threefish
