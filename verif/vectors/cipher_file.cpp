#include "verif/vectors/cipher_file.hpp"

#include <fmt/format.h>

#include <algorithm>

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
  if (candidates.empty()) {
    for (const std::string& word : text.heading_words) {
      if (word.starts_with("cfb") || word.starts_with("ofb") || word == "cbci") return word;
    }
    if (contains(text.heading_words, "counter")) return "ctr";
  }
  throw record.error("IV", "fits several modes, and the file does not tell which; " + question);
}

Bytes hex_of_length(const Record& record, const std::string& name, std::size_t length) {
  Bytes bytes = record.hex(name);
  record.require_length(name, bytes.size() == length, std::to_string(length));
  return bytes;
}

Bytes iv_of(const Entry& entry, std::size_t block) {
  const Record& record = entry.record;
  if (Bytes iv = record.hex("IV"); entry.may_have_short_iv && iv.size() < block) {
    iv.resize(block);
    return iv;
  }
  if (!record.has("TWEAK")) record.require_fields({"IV"});
  return hex_of_length(record, record.has("IV") ? "IV" : "TWEAK", block);
}

// The bytes that a scheme of that name puts after a message, or nothing if it is unknown.
std::optional<Bytes> padding_of(const std::string& scheme, std::size_t size, std::size_t block) {
  if (scheme.empty() || scheme == "nopadding") return Bytes{};
  const std::size_t count = block - size % block;
  if (scheme == "pkcs7") return counting_bytes(count, static_cast<int>(count), 0);
  if (scheme == "esp") return counting_bytes(count, 1);
  Bytes padding(count);
  if (scheme == "oneandzeros") {
    padding.front() = 0x80;
  } else if (scheme == "x9.23") {
    padding.back() = static_cast<std::uint8_t>(count);
  } else {
    return std::nullopt;
  }
  return padding;
}

// Adds to the last `width` bytes of a big-endian counter. Returns whether they wrapped round.
bool advance_counter(Bytes& counter, std::size_t width, std::uint64_t blocks) {
  for (auto byte = counter.rbegin(); width > 0; ++byte, --width) {
    blocks += *byte;
    *byte = static_cast<std::uint8_t>(blocks);
    blocks >>= 8;
  }
  return blocks != 0;
}

// Starts CTR at the record's place in the key stream. Returns false if a counter that is narrower
// than the block would wrap round after that, since ours carries on into the rest.
bool seek_in_stream(const Entry& entry, CipherQuestion& question) {
  const std::size_t block = question.iv.size();
  const std::uint64_t offset = entry.record.number("Seek");
  const std::size_t width = at_place(entry.record.place() + ": the counter's bytes", [&] {
    const std::string& digits = entry.label.counter_bytes;
    return digits.empty() ? block : parse_number(digits, 1, block);
  });
  advance_counter(question.iv, width, offset / block);
  for (Trial& trial : question.trials) trial.stream_offset = offset % block;

  Bytes last = question.iv;
  const std::size_t end = offset % block + question.trials.front().input.size();
  return width == block || !advance_counter(last, width, (end - 1) / block);
}

Trial read_trial(const Record& record, const TrialFields& fields, const std::string& mode,
                 std::size_t block) {
  const Bytes input = record.hex(fields.input);
  const auto require = [&](bool holds, const std::string& expected) {
    record.require_length(fields.input, holds, expected);
  };
  if (fields.steps > 1 && mode != "ecb") {
    require(input.size() == block, std::to_string(block));
  } else if (mode == "ctr") {
    require(!input.empty(), "at least 1");
  } else if (mode == "xts") {
    require(input.size() >= block, fmt::format("at least {}", block));
  } else {
    require(!input.empty() && input.size() % block == 0,
            fmt::format("whole blocks of {} in {}", block, mode));
  }

  const Bytes expected = record.hex(fields.expected);
  record.require_length(
      fields.expected, expected.size() == input.size(),
      fmt::format("{}, as in {}", input.size(), record.fields.at(fields.input).name));
  return {.decrypt = fields.decrypt, .input = input, .expected = expected, .steps = fields.steps};
}

KnownAnswer answer_of_size(Entry entry, const CipherFormat& format, const CipherFormat::Size& size,
                           const std::string& mode, ByteOrder order) {
  Record& record = entry.record;
  const std::size_t block = size.block_bytes;
  const auto padding = padding_of(entry.label.padding, record.hex("PLAINTEXT").size(), block);
  if (!padding) return entry.skipped("roundfold lacks the padding " + excerpt(entry.label.padding));
  if (!padding->empty()) record.fields.at("PLAINTEXT").value += to_hex(*padding);

  CipherQuestion question{
      .key = record.hex("KEY"), .tweak = Bytes(format.tweak_bytes), .byte_order = order};
  if (format.tweak_bytes > 0 && record.has("TWEAK")) {
    question.tweak = hex_of_length(record, "TWEAK", format.tweak_bytes);
  } else if (record.has("TWEAK") && mode != "xts") {
    return entry.skipped("the record has a tweak, and " + size.algorithm + " takes none");
  }
  if (mode != "ecb") question.iv = iv_of(entry, block);
  for (const TrialFields& fields : entry.trials) {
    if (fields.steps > 1 && mode != "ecb" && mode != "cbc") {
      return entry.skipped("roundfold has no Monte Carlo test for the mode " + mode);
    }
    question.trials.push_back(read_trial(record, fields, mode, block));
    question.trials.back().feeds_back_late = entry.feeds_back_late;
  }
  if (mode != "ctr" && record.number("Seek") != 0) throw record.error("Seek", "is only for CTR");
  if (mode == "ctr" && !seek_in_stream(entry, question)) {
    return entry.skipped("the record's counter is narrower than a block, and wraps round");
  }
  return {.place = record.place(),
          .algorithm = size.algorithm,
          .mode = mode,
          .reference = format.reference,
          .question = question,
          .doubtful_label = entry.doubtful_label};
}

}  // namespace

KnownAnswer cipher_answer(const Entry& entry, const VectorText& text, const CipherFormat& format,
                          const ReadOptions& options) {
  if (!entry.skip_reason.empty()) return entry.skipped(entry.skip_reason);
  const Record& record = entry.record;
  if (entry.is_hash && entry.label.text.empty()) return entry.skipped("the record is for a hash");
  record.require_fields({"KEY"});
  const std::string mode =
      entry.label.mode.empty() ? mode_of(record, text, format, options) : entry.label.mode;
  if (!contains({"ecb", "cbc", "ctr", "xts"}, mode)) {
    return entry.skipped("roundfold lacks the mode " + bare_excerpt(mode));
  }

  const std::size_t keys = mode == "xts" ? 2 : 1;
  const std::size_t key_bytes = record.hex("KEY").size();
  const auto size = key_bytes % keys == 0 ? format.size_for_key(key_bytes / keys) : std::nullopt;
  if (!size && format.skips_other_keys) {
    return entry.skipped(fmt::format("the record's key has {}, and that of {} has {}",
                                     counted(key_bytes / keys, "byte"), format.family,
                                     format.key_lengths));
  }
  record.require_length("KEY", size.has_value(),
                        (keys == 2 ? "two equally long keys of " : "") + format.key_lengths);
  if (mode == "xts" && size->block_bytes != modes::xts_block_bytes) {
    return entry.skipped(fmt::format("XTS needs blocks of {} bytes, and {} has {}",
                                     modes::xts_block_bytes, size->algorithm, size->block_bytes));
  }
  const ByteOrder usual =
      entry.is_of_aes_submission ? format.aes_submission_order : ByteOrder::memory;
  return answer_of_size(entry, format, *size, mode, options.byte_order.value_or(usual));
}

KnownAnswers read_cipher_file(const VectorText& text, const CipherFormat& format,
                              const ReadOptions& options) {
  KnownAnswers answers;
  for (const Entry& entry : read_entries({text, format.family, options})) {
    answers.push_back(cipher_answer(entry, text, format, options));
  }
  return answers;
}

}  // namespace roundfold
