#include "verif/vectors/cipher_file.hpp"

#include <fmt/format.h>

#include "verif/vectors/aes_submission.hpp"
#include "verif/vectors/nessie.hpp"

namespace roundfold {
namespace {

// The fields tell every mode but those that take an IV. For these the user decides, or else a
// heading that names just one.
std::string mode_of(const Record& record, const VectorText& text, const CipherFormat& format,
                    const ReadOptions& options) {
  const bool has_xts_tweak = record.has("TWEAK") && format.tweak_bytes == 0;
  if (has_xts_tweak && record.has("IV")) {
    throw record.error("IV", "cannot go with TWEAK; XTS takes one or the other");
  }
  if (has_xts_tweak) return "xts";
  if (!record.has("IV")) return "ecb";

  Strings candidates{"cbc", "ctr"};
  if (format.tweak_bytes == 0) candidates.emplace_back("xts");
  const std::string question = "say which with --mode " + one_of(candidates);
  if (contains(candidates, options.mode)) return options.mode;
  if (!options.mode.empty()) {
    throw record.error("IV", fmt::format("means a mode other than {}; {}", options.mode, question));
  }
  std::erase_if(candidates, [&](const auto& mode) { return !contains(text.heading_words, mode); });
  if (candidates.size() == 1) return candidates.front();
  throw record.error("IV", "fits several modes, and the file does not tell which; " + question);
}

}  // namespace

KnownAnswer plain_cipher_answer(const Record& record, const VectorText& text,
                                const CipherFormat& format, const ReadOptions& options) {
  std::vector<TrialFields> trials;
  if (record.section != "decrypt") trials.push_back({false, "PLAINTEXT", "CIPHERTEXT"});
  if (record.section != "encrypt") trials.push_back({true, "CIPHERTEXT", "PLAINTEXT"});
  return cipher_answer(record, format, mode_of(record, text, format, options),
                       options.byte_order.value_or(ByteOrder::memory), trials);
}

KnownAnswers read_cipher_file(const VectorText& text, const CipherFormat& format,
                              const ReadOptions& options) {
  if (is_nessie(text)) return read_nessie(text, format, options);
  if (is_aes_submission(text)) return read_aes_submission(text, format, options);

  const FieldRules rules{{{"COUNT"}},
                         {{"KEY"}, true},
                         {{"TWEAK"}},
                         {{"IV", "Nonce"}},
                         {{"PLAINTEXT", "In", "PT"}, true},
                         {{"CIPHERTEXT", "Out", "CT"}, true}};
  KnownAnswers answers;
  for (const Record& record : parse_records(text, rules)) {
    answers.push_back(plain_cipher_answer(record, text, format, options));
  }
  return answers;
}

}  // namespace roundfold
