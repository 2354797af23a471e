#include "verif/vectors/aes_submission.hpp"

#include <fmt/format.h>

#include <utility>

#include "verif/vectors/monte_carlo.hpp"

namespace roundfold {
namespace {

constexpr const char* last_monte_carlo_index = "399";

// Such records are right in both directions, like any others.
bool is_direction(const Line& line) {
  return contains({"encrypting", "decrypting"}, lower(line.text));
}

// LONG_KEY, or one such as R[3].
bool is_intermediate_value(const Line& line) {
  return line.field_name().ends_with(']') || lower(line.field_name()) == "long_key";
}

// Fields come in groups. A group that starts at I= is a record. Any other gives values that hold
// for the rest of its KEYSIZE section, unless it supplies a missing PT or CT and so is a record
// too.
class Reader {
 public:
  Reader(const VectorText& text, const ReadOptions& options)
      : text_(text), options_(options), group_{text.file} {}

  Entries read() {
    for (const Line& line : text_.lines) read_line(line);
    end_section();
    const auto warning = text_.lack_of_closing_rule();
    if (warning && !ends_with_whole_monte_carlo_test()) options_.note(*warning);
    return std::move(records_);
  }

 private:
  // HPC's CBC files have no closing line.
  [[nodiscard]] bool ends_with_whole_monte_carlo_test() const {
    if (!monte_carlo_ || records_.empty()) return false;
    const Record& last = records_.back().record;
    return last.has("I") && last.fields.at("I").value == last_monte_carlo_index;
  }

  void read_line(const Line& line) {
    if (in_comment_ || line.text.starts_with("/*")) {
      in_comment_ = !line.text.ends_with("*/");
    } else if (line.is_rule()) {
      end_section();
      in_heading_ = true;
    } else if (is_direction(line)) {
      return;
    } else if (in_heading_ && line.field_name().empty()) {
      read_heading(lower(line.text));
    } else if (is_intermediate_value(line)) {
      if (std::exchange(has_intermediate_values_, true)) return;
      options_.note(text_.place(line) + ": only results are checked, not intermediate values");
    } else {
      in_heading_ = false;
      add_field(line);
    }
  }

  void read_heading(const std::string& words) {
    if (words.starts_with("filename")) monte_carlo_ = false;
    if (words.find("monte carlo") != std::string::npos) monte_carlo_ = true;
  }

  void add_field(const Line& line) {
    static const FieldRules rules{{{"KEYSIZE"}}, {{"BLOCKSIZE"}}, {{"I"}}, {{"KEY"}},
                                  {{"IV"}},      {{"PT"}},        {{"CT"}}};
    auto [name, field] = read_field(text_, line, rules);
    if (name == "KEYSIZE") end_section();
    if (name == "BLOCKSIZE") {
      finish_record();
      block_size_ = std::move(field);
      return;
    }
    if (name == "I" && !group_.has("I") && !has_texts(with_held_values())) hold_group();
    if (name == "I" || group_.has(name)) finish_record();
    if (group_.fields.empty()) group_.line = line.number;
    (name == "KEYSIZE" ? held_ : group_.fields)[name] = std::move(field);
  }

  static bool has_texts(const Record& record) { return record.has("PT") && record.has("CT"); }

  [[nodiscard]] Record with_held_values() const {
    Record record = group_;
    record.fields.insert(held_.begin(), held_.end());
    if (block_size_) record.fields["BLOCKSIZE"] = *block_size_;
    return record;
  }

  void hold_group() {
    held_ = with_held_values().fields;
    group_.fields.clear();
  }

  void end_section() {
    finish_record();
    held_.clear();
  }

  void finish_record() {
    if (group_.fields.empty()) return;
    const Record record = with_held_values();
    record.require_fields({"KEY", "PT", "CT"});
    records_.push_back({.record = record,
                        .label = {.mode = record.has("IV") ? "cbc" : "ecb"},
                        .trials = trials_of(record),
                        .is_of_aes_submission = true});
    if (!record.has("I")) held_["KEY"] = record.fields.at("KEY");
    group_.fields.clear();
  }

  // A Monte Carlo record gives its input first.
  [[nodiscard]] std::vector<TrialFields> trials_of(const Record& record) const {
    if (!monte_carlo_) return {{false, "PT", "CT"}, {true, "CT", "PT"}};
    if (record.fields.at("CT").line < record.fields.at("PT").line) {
      return {{true, "CT", "PT", aes_monte_carlo_steps}};
    }
    return {{false, "PT", "CT", aes_monte_carlo_steps}};
  }

  const VectorText& text_;
  const ReadOptions& options_;

  bool in_heading_ = true;
  bool in_comment_ = false;
  bool monte_carlo_ = false;
  bool has_intermediate_values_ = false;
  std::map<std::string, Field> held_;
  std::optional<Field> block_size_;  // holds until it is given again
  Record group_;
  Entries records_;
};

// The field `size`, if it is there, gives the bits of `field`.
void require_stated_size(const Record& record, const std::string& field, const std::string& size) {
  if (!record.has(size)) return;
  const std::uint64_t bits = record.number(size);
  record.require_length(field, 8 * record.hex(field).size() == bits,
                        fmt::format("{} bits, as {} says", bits, size));
}

Entries read_aes_submission(const FileReading& reading) {
  Entries entries = parse_aes_submission(reading.text, reading.options);
  for (const Entry& entry : entries) {
    require_stated_size(entry.record, "KEY", "KEYSIZE");
    require_stated_size(entry.record, "PT", "BLOCKSIZE");
  }
  return entries;
}

}  // namespace

bool is_aes_submission(const VectorText& text) {
  return text.has_field("keysize") || text.has_line_starting("filename:") ||
         (text.has_field("i") && text.has_field("pt") && !text.has_field("dataunitlen"));
}

Entries parse_aes_submission(const VectorText& text, const ReadOptions& options) {
  return Reader(text, options).read();
}

FileLayout aes_submission_layout() { return {is_aes_submission, read_aes_submission}; }

}  // namespace roundfold
