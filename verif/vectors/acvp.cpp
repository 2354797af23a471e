// NIST's ACVP files, in JSON: functional, Monte Carlo and large tests of hashes and block ciphers.
#include <fmt/format.h>

#include "support/user_json.hpp"
#include "verif/vectors/acvp_sets.hpp"
#include "verif/vectors/nist_fields.hpp"

namespace roundfold {
namespace {

// Of a string or a number, or else empty.
std::string scalar_in(const Json& object, const std::string& name) {
  if (!object.contains(name) || !object.at(name).is_primitive()) return "";
  const Json& value = object.at(name);
  if (value.is_null()) return "";
  if (value.is_string()) return std::string(trim(value.get_ref<const std::string&>()));
  const std::string number = value.dump();
  return number.ends_with(".0") ? number.substr(0, number.size() - 2) : number;
}

// Copies what the object has of the fields that records have, under the records' names.
void copy_acvp_fields(const Json& object, Record& record) {
  static const std::map<std::string, std::string> names{
      {"key", "KEY"},          {"key1", "KEY1"},     {"key2", "KEY2"},
      {"key3", "KEY3"},        {"iv", "IV"},         {"tweakValue", "IV"},
      {"pt", "PLAINTEXT"},     {"ct", "CIPHERTEXT"}, {"msg", "Msg"},
      {"len", "Len"},          {"md", "MD"},         {"content", "Msg"},
      {"contentLength", "Len"}};
  if (!object.is_object()) throw InputError(record.place() + ": expected an object");
  for (const auto& item : object.items()) {
    const std::string& name = item.key();
    if (!item.value().is_string() && !item.value().is_number()) continue;
    const std::string& ours = names.contains(name) ? names.at(name) : name;
    record.fields[ours] = {name, scalar_in(object, name), 0};
  }
}

void require_answer(const Record& record, bool is_there) {
  if (is_there) return;
  throw InputError(record.place() +
                   ": the test has no answer; name the expectedResults.json of the same vsId too");
}

// The content comes in larger pieces than the file's few bytes, which would be slow to hash.
void read_large_message(const Json& test, Record& record) {
  constexpr std::size_t most_piece_digits = 8192;
  copy_acvp_fields(test.at("largeMsg"), record);
  record.require_fields({"Msg", "Len", "fullLength"});
  std::string digits = to_hex(record.hex("Msg"));
  const std::uint64_t bits = record.number("Len");
  if (bits == 0 || bits != 4 * digits.size() || record.number("fullLength") % bits != 0) {
    throw record.error("fullLength", "is not a whole number of copies of the content");
  }
  std::uint64_t repeats = record.number("fullLength") / bits;
  for (; repeats % 2 == 0 && digits.size() < most_piece_digits; repeats /= 2) digits += digits;
  record.derive("Msg", "Msg", digits);
  record.derive("Repeat", "fullLength", std::to_string(repeats));
  record.fields.erase("Len");
}

void finish_acvp_cipher(Entry& entry, const Json& group, bool is_chain) {
  Record& record = entry.record;
  require_answer(record, record.has("PLAINTEXT") && record.has("CIPHERTEXT"));
  if (record.has("KEY1")) record.fields.erase("KEY");
  const bool has_three_keys = join_three_keys(record);
  if (scalar_in(group, "tweakMode") == "number") set_sequence_number(record, "sequenceNumber");
  const std::string direction = lower(scalar_in(group, "direction"));
  if (is_chain) {
    add_cavp_chain(entry, direction == "decrypt", has_three_keys);
  } else {
    entry.add_trials(direction);
  }

  const std::uint64_t unit_bits = record.number("dataUnitLen");
  if (record.number("payloadLen") % 8 != 0 || unit_bits % 8 != 0) {
    entry.skip_reason = partial_byte_reason;
  } else if (unit_bits != 0 && unit_bits < 8 * record.hex("PLAINTEXT").size()) {
    entry.skip_reason = "the record has several data units";
  }
}

// One entry for each checkpoint. A cipher's gives all of its input, and a hash's starts from the
// digest before it.
void add_acvp_checkpoints(const Entry& start, const Json& group, const Json& test,
                          Entries& entries) {
  require_answer(start.record, test.contains("resultsArray") && test.at("resultsArray").is_array());
  Record state = start.record;
  std::size_t number = 0;
  for (const Json& result : test.at("resultsArray")) {
    Entry entry = start;
    Record& record = entry.record;
    record.file += fmt::format(", result {}", number);
    if (!start.is_hash) {
      copy_acvp_fields(result, record);
      finish_acvp_cipher(entry, group, true);
    } else {
      record.fields = state.fields;
      record.fields["MD"] = {"md", scalar_in(result, "md"), 0};
      set_cavp_chain(entry, has_sha3_style(start.label.name));
      if (scalar_in(group, "mctVersion") == "alternate") {
        entry.chain.message_bytes = start.record.hex("Msg").size();
      }
      if (start.record.number("Len") % 8 != 0) entry.skip_reason = partial_byte_reason;
      state.fields = {{"Msg", record.fields.at("MD")}};
    }
    entries.push_back(std::move(entry));
    ++number;
  }
}

void add_acvp_test(Entry entry, const Json& group, const Json& test, Entries& entries) {
  const std::string type = lower(scalar_in(group, "testType"));
  if (entry.skip_reason.empty() && !contains({"", "aft", "mct", "ldt"}, type)) {
    entry.skip_reason = "roundfold lacks the test " + bare_excerpt(scalar_in(group, "testType"));
  }
  if (!entry.skip_reason.empty()) return entries.push_back(std::move(entry));

  Record& record = entry.record;
  copy_acvp_fields(group, record);
  copy_acvp_fields(test, record);
  if (type == "ldt" && test.contains("largeMsg")) read_large_message(test, record);
  entry.is_hash = record.has("Msg");
  if (!entry.is_hash && !group.contains("direction") && !record.has("KEY")) {
    record.require_fields({"Msg"});
  }
  if (type == "mct") return add_acvp_checkpoints(entry, group, test, entries);
  if (entry.is_hash) {
    require_answer(record, record.has("MD"));
  } else {
    finish_acvp_cipher(entry, group, false);
  }
  entries.push_back(std::move(entry));
}

Entries read_acvp_file(const FileReading& reading) {
  const std::string& file = reading.text.file;
  std::vector<Json> sets = vector_sets_in(parse_user_json(reading.text.content, file));
  if (sets.empty()) {
    throw InputError(file + R"(: not ACVP's JSON; expected "testGroups", each with its "tests")");
  }
  Entries entries;
  for (const Json& set : at_place(file, [&] { return with_answers(std::move(sets)); })) {
    const Label label = parse_label(scalar_in(set, "algorithm"));
    for (const Json& group : set.at("testGroups")) {
      for (const Json& test : group.at("tests")) {
        const Record place{fmt::format("{}: tcId {}", file, bare_excerpt(scalar_in(test, "tcId")))};
        add_acvp_test(reading.entry_under(label, place), group, test, entries);
      }
    }
  }
  return entries;
}

}  // namespace

FileLayout acvp_layout() {
  return {[](const VectorText& text) { return is_json_text(text.content); }, read_acvp_file};
}

}  // namespace roundfold
