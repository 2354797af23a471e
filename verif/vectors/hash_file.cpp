#include "verif/vectors/hash_file.hpp"

#include <fmt/format.h>

#include <limits>

#include "support/interrupt.hpp"
#include "verif/vectors/monte_carlo.hpp"

namespace roundfold {
namespace {

HashInput message_of(const Record& record) {
  const std::uint64_t bits =
      record.has("Len") ? record.number("Len") : 8 * record.hex("Msg").size();
  const bool is_dummy = bits == 0 && record.hex("Msg") == Bytes{0};
  HashInput input{.data = is_dummy ? Bytes{} : hex_of_bits(record, "Msg", bits), .bits = bits};
  if (!record.has("Repeat")) return input;
  input.repeats = record.number("Repeat");
  const std::uint64_t most =
      std::numeric_limits<std::uint64_t>::max() / std::max(bits, std::uint64_t{1});
  if (input.repeats == 0 || input.repeats > most) {
    throw record.error("Repeat", fmt::format("must be from 1 to {}", most));
  }
  return input;
}

// NIST's program starts each file with a comment such as "# ShortMsgKAT_256.txt".
std::optional<std::uint64_t> digest_bits_in_heading(const Strings& words) {
  const Strings tests{"shortmsgkat", "longmsgkat", "extremelylongmsgkat", "montecarlo"};
  if (words.size() < 2 || !contains(tests, words[0])) return std::nullopt;
  if (!contains({"224", "256", "384", "512"}, words[1])) return std::nullopt;
  return std::stoul(words[1]);
}

// As in BLAKE2b(256). A small number there may count bytes, or something else.
std::uint64_t digest_bits_in_label(const Entry& entry) {
  const Strings& arguments = entry.label.arguments;
  if (arguments.empty()) return 0;
  const std::uint64_t actual = 8 * entry.record.hex("MD").size();
  if (arguments.front() == std::to_string(actual)) return actual;
  const std::vector<std::uint64_t> sizes = sizes_in(arguments.front());
  return sizes.empty() ? 0 : sizes.front();
}

class HashAnswers {
 public:
  HashAnswers(const VectorText& text, const HashFormat& format, const ReadOptions& options)
      : text_(text), format_(format), options_(options) {}

  KnownAnswer next(const Entry& entry) {
    if (!entry.skip_reason.empty()) return entry.skipped(entry.skip_reason);
    if (!entry.is_hash) return entry.skipped("the record is for a cipher or a MAC");
    if (entry.continues_chain && !checkpoint_.has_reference()) {
      return entry.skipped("only a model can give the message that this checkpoint starts from");
    }

    HashQuestion question = hash_question(entry.record, digest_bits_of(entry));
    question.steps = entry.steps;
    question.chain = entry.chain;
    if (entry.record.has("FirstMD")) {
      question.first_expected = hex_of_bits(entry.record, "FirstMD", question.input.digest_bits);
    }
    if (entry.continues_chain) question.input = message_after_checkpoint();

    KnownAnswer answer = format_.answer(entry, std::move(question));
    answer.place = entry.record.place();
    answer.doubtful_label = entry.doubtful_label;
    if (entry.steps > 1) checkpoint_ = answer;
    return answer;
  }

 private:
  // Where the file does not state it, the first record under each label decides.
  std::uint64_t digest_bits_of(const Entry& entry) {
    if (entry.digest_bits != 0) return entry.digest_bits;
    if (const std::uint64_t bits = digest_bits_in_label(entry)) return bits;
    std::uint64_t& bits = implied_bits_[entry.label.text];
    if (bits != 0) return bits;
    const bool is_ours = 8 * entry.record.hex("MD").size() == format_.digest_bits;
    bits = is_ours && format_.digest_bits != 0 ? format_.digest_bits
                                               : implied_digest_bits(entry.record, text_, options_);
    return bits;
  }

  // A checkpoint shows only a part of the message that the next one starts from. The reference
  // supplies the whole, so that each record can be run, or left out, alone.
  HashInput message_after_checkpoint() {
    throw_if_interrupted();
    auto& question = std::get<HashQuestion>(checkpoint_.question);
    run_hash_chain(checkpoint_.reference, question);
    return question.input;
  }

  const VectorText& text_;
  const HashFormat& format_;
  const ReadOptions& options_;
  std::map<std::string, std::uint64_t> implied_bits_;
  KnownAnswer checkpoint_{};
};

}  // namespace

Bytes hex_of_bits(const Record& record, const std::string& name, std::uint64_t bits) {
  Bytes bytes = record.hex(name);
  const std::uint64_t size = bits / 8 + (bits % 8 != 0 ? 1 : 0);
  record.require_length(name, bytes.size() == size,
                        fmt::format("{}, for {}", size, counted(bits, "bit")));
  return bytes;
}

std::uint64_t implied_digest_bits(const Record& record, const VectorText& text,
                                  const ReadOptions& options) {
  if (options.digest_bits != 0) return options.digest_bits;
  if (const auto bits = digest_bits_in_heading(text.heading_words)) return *bits;
  const std::uint64_t bits = 8 * record.hex("MD").size();
  if (contains({"128", "160", "224", "256", "384", "512", "1024"}, std::to_string(bits))) {
    return bits;
  }
  throw record.error(
      "MD", fmt::format("has {}, which is no usual size, and the file states none; unless it is "
                        "truncated, give the size with --digest-bits",
                        counted(bits / 8, "byte")));
}

HashQuestion hash_question(const Record& record, std::uint64_t digest_bits) {
  HashInput input = message_of(record);
  input.digest_bits = digest_bits;
  return {input, hex_of_bits(record, "MD", digest_bits)};
}

std::vector<HashInput> read_sha3_messages(const VectorText& text) {
  const FieldRules rules{{{"Len"}, true}, {{"Msg"}, true}, {{"MD"}, text.has_field("md")}};
  std::vector<HashInput> messages;
  for (const Record& record : parse_records(text, rules)) messages.push_back(message_of(record));
  return messages;
}

KnownAnswers read_hash_file(const VectorText& text, const HashFormat& format,
                            const ReadOptions& options) {
  HashAnswers maker(text, format, options);
  KnownAnswers answers;
  for (const Entry& entry : read_entries({text, format.family, options})) {
    answers.push_back(maker.next(entry));
  }
  return answers;
}

}  // namespace roundfold
