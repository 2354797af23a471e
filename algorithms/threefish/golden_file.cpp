#include "algorithms/threefish/golden_file.hpp"

#include <algorithm>
#include <utility>

namespace roundfold::skein {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// In lower case and without blanks, which the files use freely to align their columns.
std::string squeezed(std::string_view text) {
  std::string result = lower(text.substr(0, text.find("/*")));
  std::erase_if(result, [](char letter) { return letter == ' ' || letter == '\t'; });
  return result;
}

// What stands between `before` and `after`, or the end.
std::string between(std::string_view text, std::string_view before, std::string_view after) {
  if (!has(text, before)) return "";
  text.remove_prefix(text.find(before) + before.size());
  return std::string(text.substr(0, text.find(after)));
}

bool is_internal_label(const std::string& text) {
  return contains({"tweak:", "statewords:", "tweakschedule:", "keyschedule:", "inputblock(words):",
                   "inputblock(bytes):"},
                  text) ||
         has(text, ":block:") || has(text, ":[state") || has(text, ":finaloutput=");
}

// A listing prints each word as a number.
std::string words_in_memory_order(const Record& record, const std::string& name) {
  Bytes bytes = record.hex(name);
  record.require_length(name, bytes.size() % 8 == 0, "whole words of 8");
  for (auto word = bytes.begin(); word != bytes.end(); word += 8) std::reverse(word, word + 8);
  return to_hex(bytes);
}

void rename(Record& record, const std::map<std::string, std::string>& names) {
  for (const auto& [label, name] : names) record.rename(label, name);
}

void finish_hash(Record& record) {
  record.require_fields({"Message data", "Result"});
  if (record.has("MAC key")) {
    const std::uint64_t stated = record.number("KeyBytes");
    record.require_length("MAC key", record.hex("MAC key").size() == stated,
                          std::to_string(stated));
  }
  for (const char* name : {"TreeLeaf", "TreeFan", "TreeHeight"}) {
    if (record.has(name)) record.fields[name].value = std::to_string(record.number(name, 16));
  }
  rename(record, {{"Message data", "Msg"}, {"MAC key", "Key"}, {"Result", "MD"}});
}

// The listing ends with Skein's feed-forward, which is undone here.
void finish_listing(Record& record) {
  record.require_fields({"Tweak", "Key words", "Input block", "final state"});
  for (const char* name : {"Tweak", "Key words", "final state"}) {
    record.fields[name].value = words_in_memory_order(record, name);
  }
  const Bytes input = record.hex("Input block");
  Bytes result = record.hex("final state");
  for (std::size_t i = 0; i < std::min(input.size(), result.size()); ++i) result[i] ^= input[i];
  record.fields["final state"].value = to_hex(result);
  rename(record, {{"Tweak", "TWEAK"},
                  {"Key words", "KEY"},
                  {"Input block", "PLAINTEXT"},
                  {"final state", "CIPHERTEXT"}});
}

bool is_listing(const Record& record) { return record.section.starts_with("threefish"); }

// The name of the field that a label opens, or nothing.
std::string field_for_label(const std::string& label, const Record& record) {
  if (is_listing(record)) {
    if (label == "tweak:") return "Tweak";
    if (label == "keywords:") return "Key words";
    if (label == "inputblock(bytes):") return "Input block";
    return has(label, "[stateafterplaintextfeedforward]") ? "final state" : "";
  }
  if (label == "messagedata:") return "Message data";
  if (label.starts_with("mackey=")) return "MAC key";
  return label == "result:" ? "Result" : "";
}

class Reader {
 public:
  Reader(const VectorText& text, const ReadOptions& options) : text_(text), options_(options) {}

  std::vector<Record> read() {
    for (const Line& line : text_.lines) read_line(line);
    for (Record& record : records_) (is_listing(record) ? finish_listing : finish_hash)(record);
    return std::move(records_);
  }

 private:
  void read_line(const Line& line) {
    const std::string text = squeezed(line.text);
    if (text.find_first_not_of("-+") == std::string::npos || text == "(none)") {
      value_ = nullptr;
    } else if (has(text, "-bithash,") || has(text, ":encryption+")) {
      open_record(line, text);
    } else if (records_.empty()) {
      throw unexpected(line);
    } else if (const auto name = field_for_label(text, records_.back()); !name.empty()) {
      open_field(line, name);
      if (name == "MAC key") set("KeyBytes", "the key's length", between(text, "=", "bytes"), line);
    } else if (is_internal_label(text)) {
      if (!std::exchange(has_internal_values_, true)) {
        options_.note(text_.place(line) + ": only results are checked, not intermediate values");
      }
      ignored_.clear();
      value_ = &ignored_;
    } else {
      if (value_ == nullptr || text.starts_with(':')) throw unexpected(line);
      const std::string digits = replace_all(line.text, ".", "");
      *value_ += to_hex(at_place(text_.place(line), [&] { return parse_hex(digits); }));
    }
  }

  [[nodiscard]] InputError unexpected(const Line& line) const {
    return text_.error(line,
                       "expected a line such as ':Skein-512: 256-bit hash, msgLen = 8 bits' "
                       "or 'Result:', but found " +
                           excerpt(line.text));
  }

  void set(const std::string& name, const std::string& label, std::string value, const Line& line) {
    records_.back().fields[name] = {label, std::move(value), line.number};
  }

  void open_record(const Line& line, const std::string& title) {
    const std::string algorithm = between(title, ":", ":");
    records_.push_back({text_.file, line.number, algorithm});
    value_ = nullptr;
    if (is_listing(records_.back())) return;
    set("StateBits", "the state size", between(title, ":skein-", ":"), line);
    set("OutBits", "the digest size", between(title, algorithm + ":", "-bit"), line);
    set("Len", "msgLen", between(title, "msglen=", "bits"), line);
    if (!has(title, "tree")) return;
    set("TreeLeaf", "leaf", between(title, "leaf=", ","), line);
    set("TreeFan", "node", between(title, "node=", ","), line);
    set("TreeHeight", "maxLevels", between(title, "maxlevels=", ","), line);
  }

  void open_field(const Line& line, const std::string& name) {
    if (records_.back().has(name)) throw text_.error(line, "the record already has " + name);
    set(name, name, "", line);
    value_ = &records_.back().fields[name].value;
  }

  const VectorText& text_;
  const ReadOptions& options_;
  std::vector<Record> records_;
  std::string* value_ = nullptr;  // where lines of hex go
  std::string ignored_;
  bool has_internal_values_ = false;
};

}  // namespace

bool is_golden_file(const VectorText& text) {
  return text.has_line_starting(":skein-") || text.has_line_starting(":threefish-");
}

std::vector<Record> golden_records(const VectorText& text, const ReadOptions& options) {
  return Reader(text, options).read();
}

}  // namespace roundfold::skein
