// Recognises each of HPC's layouts, and reads all but the one with totals.
#include "algorithms/hpc/answers.hpp"

#include <algorithm>

#include "algorithms/hpc/totals.hpp"
#include "verif/vectors/aes_submission.hpp"

namespace roundfold::hpc {
namespace {

const Strings revision_names{"1999", "1998"};

std::string chosen_revision(const ReadOptions& options) {
  return options.revision.empty() ? revision_names.front() : options.revision;
}

KnownAnswer response_answer(const Record& record, const ReadOptions& options) {
  std::string revision = chosen_revision(options);
  if (record.has("Variant")) revision = record.fields.at("Variant").value;
  if (!contains(revision_names, revision)) {
    throw record.error("Variant", "is " + excerpt(revision) + "; use " + one_of(revision_names));
  }
  const Bytes spice = record.hex("Spice");
  record.require_length("Spice", spice.size() <= spice_bytes, "at most 64");

  const std::size_t key_bits = read_size(record, "KeyBits", "Key");
  const std::size_t bits = read_size(record, "BlockBits", "Plaintext");
  const Bytes key = read_bits(record, "Key", key_bits, Notation::bytes);
  const Bytes plaintext = read_bits(record, "Plaintext", bits, Notation::bytes);
  const Bytes ciphertext = read_bits(record, "Ciphertext", bits, Notation::bytes);
  const Backup backup = read_backup(record, "Backup");

  std::vector<Trial> trials = both_ways(plaintext, ciphertext);
  std::erase_if(trials, [&](const Trial& trial) {
    return record.section == (trial.decrypt ? "encrypt" : "decrypt");
  });
  return make_answer(record.place(), "ecb", revision,
                     {.key = key,
                      .tweak = spice,
                      .trials = trials,
                      .bits = bits,
                      .key_bits = key_bits,
                      .backup = backup});
}

KnownAnswers read_responses(const VectorText& text, const ReadOptions& options) {
  const FieldRules rules{{{"COUNT"}},
                         {{"Variant", "Revision"}},
                         {{"KeyBits"}},
                         {{"Key"}, true},
                         {{"Spice", "Tweak"}},
                         {{"BlockBits"}},
                         {{"Backup"}},
                         {{"Plaintext", "In", "PT"}, true},
                         {{"Ciphertext", "Out", "CT"}, true}};
  KnownAnswers answers;
  for (const Record& record : parse_records(text, rules)) {
    answers.push_back(response_answer(record, options));
  }
  return answers;
}

KnownAnswer submission_answer(const Entry& source, const FileStyle& style) {
  const Record& record = source.record;
  const std::size_t bits = record.has("BLOCKSIZE") ? read_size(record, "BLOCKSIZE", "PT") : 128;
  const auto block = [&](const std::string& name) {
    return read_bits(record, name, bits, style.notation);
  };
  CipherQuestion question{.key = {}, .bits = bits, .key_bits = read_size(record, "KEYSIZE", "KEY")};
  question.key = read_bits(record, "KEY", *question.key_bits, style.notation);
  if (record.has("IV")) question.iv = block("IV");
  for (const auto& [decrypt, input, expected, steps] : source.trials) {
    Trial& trial = question.trials.emplace_back(Trial{decrypt, block(input), {}, steps});
    trial.expected = block(expected);
  }
  return make_answer(record.place(), record.has("IV") ? "cbc" : "ecb", style.revision, question);
}

KnownAnswers read_submission(const VectorText& text, const FileStyle& style,
                             const ReadOptions& options) {
  KnownAnswers answers;
  for (const Entry& record : parse_aes_submission(text, options)) {
    answers.push_back(submission_answer(record, style));
  }
  return answers;
}

// Each "L = n" is followed by lines of ciphertext.
KnownAnswers read_length_scan(const VectorText& text, const FileStyle& style) {
  const std::string ciphertext = "the ciphertext";
  std::vector<Record> records;
  for (const Line& line : text.lines) {
    if (records.empty() || !line.field_name().empty()) {
      records.push_back({text.file, line.number});
      records.back().fields.insert(read_field(text, line, {{{"L"}}}));
    } else {
      auto& fields = records.back().fields;
      fields.try_emplace(ciphertext, Field{ciphertext, "", line.number});
      fields.at(ciphertext).value += line.text;
    }
  }

  KnownAnswers answers;
  for (const Record& record : records) {
    const std::size_t bits = read_size(record, "L", ciphertext);
    if (bits > 0 && !record.has(ciphertext)) {
      throw record.error("L", "has no ciphertext after it; is the file truncated?");
    }
    answers.push_back(length_scan_answer(record.place(), style.revision, bits,
                                         read_bits(record, ciphertext, bits, style.notation)));
  }
  return answers;
}

// The author's files name no revision, but he made them all before he repaired the key schedule.
FileStyle style_of(const VectorText& text, const ReadOptions& options) {
  FileStyle style{chosen_revision(options), options.byte_order ? Notation::bytes : Notation::words};
  const bool is_authors =
      text.has_field("l") || text.has_line_starting("principal submitter: rich schroeppel");
  if (is_authors && options.revision.empty()) {
    style.revision = "1998";
    options.note(text.file + ": read as revision 1998, like all of the author's files");
  }
  return style;
}

std::ptrdiff_t right_among_first(const KnownAnswers& answers) {
  constexpr std::size_t enough = 4;
  const auto is_right = [](const KnownAnswer& answer) {
    const auto& question = std::get<CipherQuestion>(answer.question);
    if (question.totals) {
      return question.totals->compute(answer.reference) == question.totals->expected;
    }
    const Trial& trial = question.trials.front();
    return modes::ecb_encrypt(answer.reference.cipher(question.key, question.tweak), trial.input) ==
           trial.expected;
  };
  return std::ranges::count_if(std::span(answers).first(std::min(enough, answers.size())),
                               is_right);
}

// The author's program wrote its title before the repair and after it, so only the answers tell.
KnownAnswers read_totals(const VectorText& text, const ReadOptions& options) {
  const FileStyle style = style_of(text, options);
  KnownAnswers answers = read_totals_file(text, style, options);
  const bool is_settled = !options.revision.empty() || style.revision == "1998";
  if (is_settled || !text.has_line_starting("hasty pudding cipher --")) return answers;
  KnownAnswers older = read_totals_file(text, {"1998", style.notation}, {});
  if (right_among_first(older) <= right_among_first(answers)) return answers;
  options.note(text.file + ": read as revision 1998, for which its first records are right");
  return older;
}

}  // namespace

Revision revision_named(const std::string& name) {
  return name == "1998" ? Revision::v1998 : Revision::v1999;
}

KnownAnswers read_answers(std::string_view content, const std::string& file,
                          const ReadOptions& options) {
  if (options.byte_order == ByteOrder::reversed) {
    throw InputError("--byte-order: no layout of HPC is reversed; use memory, or leave it out");
  }
  const VectorText text(content, file);
  if (text.has_field("l")) return read_length_scan(text, style_of(text, options));
  if (is_totals_file(text)) return read_totals(text, options);
  if (is_aes_submission(text)) return read_submission(text, style_of(text, options), options);
  return read_responses(text, options);
}

}  // namespace roundfold::hpc
