#include "verif/vectors/nessie.hpp"

#include <algorithm>

namespace roundfold {
namespace {

// "Set 1, vector#  0:", whose end reads as a comment.
bool opens_record(const Line& line) {
  const std::string text = lower(line.text);
  return text.starts_with("set") && text.ends_with("vector");
}

bool closes_file(const Line& line) { return lower(line.text) == "end of test vectors"; }
bool opens_set(const Line& line) { return lower(line.text).starts_with("test vectors"); }

std::vector<Record> nessie_records(const VectorText& text) {
  const FieldRules rules{{{"KEY"}},
                         {{"plain"}},
                         {{"cipher"}},
                         {{"decrypted"}},
                         {{"encrypted"}},
                         {{"Iterated 100 times"}},
                         {{"Iterated 1000 times"}}};
  std::vector<Record> records;
  bool in_heading = true;
  Field* last_field = nullptr;
  for (const Line& line : text.lines) {
    if (opens_record(line)) {
      records.push_back({text.file, line.number});
      in_heading = false;
      last_field = nullptr;
    } else if (opens_set(line) || closes_file(line)) {
      in_heading = true;
    } else if (in_heading) {
      if (line.field_name().empty()) continue;
      throw text.error(line, "expected a line such as 'Set 1, vector#  0:' above this one");
    } else if (line.field_name().empty() && last_field != nullptr) {
      // A long value goes on over several lines.
      at_place(text.place(line), [&] { return parse_hex(line.text); });
      last_field->value += line.text;
    } else {
      const auto [entry, is_new] = records.back().fields.insert(read_field(text, line, rules));
      if (!is_new) throw text.error(line, "the record already has " + entry->first);
      last_field = &entry->second;
    }
  }
  return records;
}

// Sets 1 to 4 start from `plain`, and sets 5 to 8 from `cipher`.
std::vector<TrialFields> trials_of(const Record& record) {
  record.require_fields({"KEY", "plain", "cipher"});
  if (record.fields.at("cipher").line < record.fields.at("plain").line) {
    record.require_fields({"encrypted"});
    return {{true, "cipher", "plain"}, {false, "plain", "encrypted"}};
  }
  record.require_fields({"decrypted", "Iterated 100 times", "Iterated 1000 times"});
  return {{false, "plain", "cipher"},
          {true, "cipher", "decrypted"},
          {false, "plain", "Iterated 100 times", 100},
          {false, "plain", "Iterated 1000 times", 1000}};
}

}  // namespace

bool is_nessie(const VectorText& text) {
  return text.has_line_starting("*project nessie") || std::ranges::any_of(text.lines, opens_record);
}

KnownAnswers read_nessie(const VectorText& text, const CipherFormat& format,
                         const ReadOptions& options) {
  const ByteOrder order = options.byte_order.value_or(ByteOrder::memory);
  KnownAnswers answers;
  for (const Record& record : nessie_records(text)) {
    answers.push_back(cipher_answer(record, format, "ecb", order, trials_of(record)));
  }
  if (!closes_file(text.lines.back())) {
    options.note(text.place(text.lines.back()) +
                 ": the file ends without 'End of test vectors'; is it truncated?");
  }
  return answers;
}

}  // namespace roundfold
