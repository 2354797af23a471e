// The NESSIE project's layouts for block ciphers and hashes.
#include <algorithm>

#include "verif/vectors/entry.hpp"
#include "verif/vectors/nessie_message.hpp"

namespace roundfold {
namespace {

// "Set 1, vector#  0:", whose end reads as a comment.
bool opens_record(const Line& line) {
  const std::string text = lower(line.text);
  return text.starts_with("set") && text.ends_with("vector");
}

bool closes_file(const Line& line) { return lower(line.text) == "end of test vectors"; }
bool opens_set(const Line& line) { return lower(line.text).starts_with("test vectors"); }

constexpr const char* iterated_hash = "iterated 100000 times";
constexpr std::size_t iterated_hash_steps = 100'000;

// Notes what a line such as "Primitive Name: Sha-2" says of the records below it.
void read_title_line(const FileReading& reading, const Line& line, Entry& common) {
  const auto sides = split(line.text, ':');
  if (sides.size() != 2) return;
  const std::string name = lower(trim(sides[0]));
  if (name == "primitive name") {
    common = {.record = {}, .doubtful_label = reading.doubtful(std::string(trim(sides[1])))};
  } else if (const auto sizes = sizes_in(sides[1]); name == "hash size" && !sizes.empty()) {
    common.digest_bits = sizes.front();
  }
}

Entries nessie_records(const FileReading& reading) {
  const VectorText& text = reading.text;
  const FieldRules rules{{{"KEY"}},
                         {{"plain"}},
                         {{"cipher"}},
                         {{"decrypted"}},
                         {{"encrypted"}},
                         {{"Iterated 100 times"}},
                         {{"Iterated 1000 times"}},
                         {{"message"}},
                         {{"hash"}},
                         {{iterated_hash}}};
  Entries entries;
  Entry common{};
  bool in_heading = true;
  Field* last_field = nullptr;
  for (const Line& line : text.lines) {
    if (opens_record(line)) {
      entries.push_back(common);
      entries.back().record = {text.file, line.number};
      in_heading = false;
      last_field = nullptr;
    } else if (opens_set(line) || closes_file(line)) {
      in_heading = true;
    } else if (in_heading) {
      read_title_line(reading, line, common);
      if (line.field_name().empty()) continue;
      throw text.error(line, "expected a line such as 'Set 1, vector#  0:' above this one");
    } else if (line.field_name().empty() && last_field != nullptr) {
      // A long value goes on over several lines.
      at_place(text.place(line), [&] { return parse_hex(line.text); });
      last_field->value += line.text;
    } else {
      auto& fields = entries.back().record.fields;
      const auto [field, is_new] = fields.insert(read_field(text, line, rules));
      if (!is_new) throw text.error(line, "the record already has " + field->first);
      last_field = &field->second;
    }
  }
  return entries;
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

// The last set hashes a digest over and over.
void finish_nessie_hash(Entry& entry) {
  Record& record = entry.record;
  record.require_fields({"message", "hash"});
  spell_out_message(record);
  entry.is_hash = true;
  record.rename("hash", record.has(iterated_hash) ? "FirstMD" : "MD");
  if (!record.has(iterated_hash)) return;
  if (record.number("Len") % 8 != 0 || record.number("Repeat") > 1) {
    throw record.error("message", "cannot be iterated; expected as many zero bits as a hash has");
  }
  record.rename(iterated_hash, "MD");
  entry.steps = iterated_hash_steps;
  entry.chain.digests = 1;
}

bool is_nessie(const VectorText& text) {
  return text.has_line_starting("*project nessie") || std::ranges::any_of(text.lines, opens_record);
}

Entries read_nessie(const FileReading& reading) {
  const VectorText& text = reading.text;
  Entries entries = nessie_records(reading);
  for (Entry& entry : entries) {
    if (entry.record.has("message") || entry.record.has("hash")) {
      finish_nessie_hash(entry);
    } else {
      entry.trials = trials_of(entry.record);
    }
  }
  if (!closes_file(text.lines.back())) {
    reading.options.note(text.place(text.lines.back()) +
                         ": the file ends without 'End of test vectors'; is it truncated?");
  }
  return entries;
}

}  // namespace

FileLayout nessie_layout() { return {is_nessie, read_nessie}; }

}  // namespace roundfold
