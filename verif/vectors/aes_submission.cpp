#include "verif/vectors/aes_submission.hpp"

#include <fmt/format.h>

#include <utility>

#include "verif/vectors/monte_carlo.hpp"

namespace roundfold {
namespace {

bool is_rule(const Line& line) { return line.text.find_first_not_of('=') == std::string::npos; }

// LONG_KEY, or one such as R[3].
bool is_intermediate_value(const Line& line) {
  return line.field_name().ends_with(']') || lower(line.field_name()) == "long_key";
}

// Fields come in groups. A group that starts at I= is a record. Any other gives values that hold
// for the rest of its KEYSIZE section, unless it supplies a missing PT or CT and so is a record
// too.
class Reader {
 public:
  Reader(const VectorText& text, const CipherFormat& format, const ReadOptions& options)
      : text_(text), format_(format), options_(options), group_{text.file} {}

  KnownAnswers read() {
    for (const Line& line : text_.lines) read_line(line);
    end_section();
    const Line& last = text_.lines.back();
    if (!is_rule(last)) {
      options_.note(text_.place(last) + ": the file ends without its line of =; is it truncated?");
    }
    return std::move(answers_);
  }

 private:
  void read_line(const Line& line) {
    if (in_comment_ || line.text.starts_with("/*")) {
      in_comment_ = !line.text.ends_with("*/");
    } else if (is_rule(line)) {
      end_section();
      in_heading_ = true;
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
    static const FieldRules rules{{{"KEYSIZE"}}, {{"I"}}, {{"KEY"}}, {{"IV"}}, {{"PT"}}, {{"CT"}}};
    auto [name, field] = read_field(text_, line, rules);
    if (name == "KEYSIZE") end_section();
    if (name == "I" && !group_.has("I") && !has_texts(with_held_values())) hold_group();
    if (name == "I" || group_.has(name)) finish_record();
    if (group_.fields.empty()) group_.line = line.number;
    (name == "KEYSIZE" ? held_ : group_.fields)[name] = std::move(field);
  }

  static bool has_texts(const Record& record) { return record.has("PT") && record.has("CT"); }

  [[nodiscard]] Record with_held_values() const {
    Record record = group_;
    record.fields.insert(held_.begin(), held_.end());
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
    if (record.has("KEYSIZE")) {
      const std::uint64_t bits = record.number("KEYSIZE");
      record.require_length("KEY", 8 * record.hex("KEY").size() == bits,
                            fmt::format("{} bits, as KEYSIZE says", bits));
    }
    answers_.push_back(cipher_answer(record, format_, record.has("IV") ? "cbc" : "ecb",
                                     options_.byte_order.value_or(format_.aes_submission_order),
                                     trials_of(record)));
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
  const CipherFormat& format_;
  const ReadOptions& options_;

  bool in_heading_ = true;
  bool in_comment_ = false;
  bool monte_carlo_ = false;
  bool has_intermediate_values_ = false;
  std::map<std::string, Field> held_;
  Record group_;
  KnownAnswers answers_;
};

}  // namespace

bool is_aes_submission(const VectorText& text) {
  return text.has_field("keysize") || text.has_line_starting("filename:") ||
         (text.has_field("i") && text.has_field("pt"));
}

KnownAnswers read_aes_submission(const VectorText& text, const CipherFormat& format,
                                 const ReadOptions& options) {
  return Reader(text, format, options).read();
}

}  // namespace roundfold
