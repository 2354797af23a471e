// NIST's .rsp layout for block ciphers: CAVP's known answers, its Monte Carlo tests and XTS.
#include <algorithm>

#include "verif/vectors/entry.hpp"
#include "verif/vectors/nist_fields.hpp"

namespace roundfold {
namespace {

FieldRules cipher_response_rules(const VectorText& text) {
  const bool has_three_keys = text.has_field("key1") || text.has_field("keys");
  FieldRules rules{
      {{"COUNT"}},       {{"KEY"}, !has_three_keys},        {{"TWEAK"}},
      {{"IV", "Nonce"}}, {{"PLAINTEXT", "In", "PT"}, true}, {{"CIPHERTEXT", "Out", "CT"}, true}};
  if (has_three_keys) append(rules, {{{"KEYs"}}, {{"KEY1"}}, {{"KEY2"}}, {{"KEY3"}}});
  if (text.has_field("dataunitlen")) {
    append(rules, {{{"DataUnitLen"}}, {{"i"}}, {{"DataUnitSeqNumber"}}});
  }
  return rules;
}

// In a Monte Carlo test, a record's output is the next one's input or IV, and is xored into its
// key.
bool leads_to(const Record& first, const Record& second) {
  if (!contains({"encrypt", "decrypt"}, first.section)) return false;
  const bool decrypts = first.section == "decrypt";
  const Bytes output = first.hex(decrypts ? "PLAINTEXT" : "CIPHERTEXT");
  const char* input = decrypts ? "CIPHERTEXT" : "PLAINTEXT";
  if (output.empty() || output != second.hex(second.has("IV") ? "IV" : input)) return false;
  Bytes key = first.hex("KEY");
  const Bytes next_key = second.hex("KEY");
  if (key.size() < output.size() || key.size() != next_key.size()) return false;
  std::ranges::transform(key, next_key, key.begin(), std::bit_xor());
  return std::equal(output.rbegin(), output.rend(), key.rbegin());
}

bool is_cipher_monte_carlo(const VectorText& text, const std::vector<Record>& records) {
  if (contains(text.heading_words, "mct") || contains(text.heading_words, "monte")) return true;
  try {
    return records.size() > 1 && leads_to(records[0], records[1]);
  } catch (const InputError&) {
    return false;  // CFB1 has single bits for texts, and damage is reported later
  }
}

void read_data_unit(Entry& entry) {
  Record& record = entry.record;
  entry.label.mode = "xts";
  if (record.has("DataUnitSeqNumber")) {
    set_sequence_number(record, "DataUnitSeqNumber");
  } else {
    record.require_fields({"i"});
    record.rename("i", "IV");
  }
  if (record.number("DataUnitLen") % 8 != 0) entry.skip_reason = partial_byte_reason;
}

Entries read_cipher_responses(const FileReading& reading) {
  const VectorText text = reading.text.without_fields(
      [](const std::string& name) { return name.starts_with("intermediate"); },
      reading.options.note);
  const std::vector<Record> records = parse_records(text, cipher_response_rules(text));
  const bool is_monte_carlo = is_cipher_monte_carlo(text, records);
  const std::string doubt = contains(text.heading_words, "aesvs") ? reading.doubtful("AES") : "";

  Entries entries;
  for (const Record& record : records) {
    Entry& entry = entries.emplace_back(Entry{.record = record, .doubtful_label = doubt});
    if (record.has("DataUnitLen")) read_data_unit(entry);
    const bool has_three_keys = join_three_keys(entry.record);
    if (!is_monte_carlo) {
      entry.add_trials(record.section);
      continue;
    }
    const bool decrypts = record.fields.at("CIPHERTEXT").line < record.fields.at("PLAINTEXT").line;
    add_cavp_chain(entry, decrypts || record.section == "decrypt", has_three_keys);
  }
  return entries;
}

}  // namespace

// It takes any file that is left, so that the message for a strange one says what was expected.
FileLayout cipher_response_layout() {
  return {[](const VectorText& /*text*/) { return true; }, read_cipher_responses};
}

}  // namespace roundfold
