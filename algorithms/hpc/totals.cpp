#include "algorithms/hpc/totals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "algorithms/hpc/test_inputs.hpp"
#include "support/interrupt.hpp"

namespace roundfold::hpc {
namespace {

constexpr std::uint64_t most_tests = 1'000'000;

const Strings test_fields{"KEY", "SPI", "PTXT", "CTXT"};
const Strings total_fields{"KEYXOR",  "KEYSUM",  "SPIXOR",  "SPISUM",
                           "PTXTXOR", "PTXTSUM", "CTXTXOR", "CTXTSUM"};

// What a file says about one block size.
struct Section {
  Record settings;        // the heading's numbers, BLOCKSIZE and KEYSIZE
  std::string direction;  // "encryption" or "decryption", if the title says
  std::vector<Record> tests{};
  Record totals{};
};

class Parser {
 public:
  explicit Parser(const VectorText& text) : text_(text), heading_{text.file} {
    for (const Strings& names : {Strings{"BLOCKSIZE", "KEYSIZE", "I"}, test_fields, total_fields}) {
      for (const auto& name : names) rules_.push_back({{name}});
    }
  }

  std::vector<Section> parse() {
    for (const Line& line : text_.lines) {
      if (continued_ != nullptr) {
        continued_->value += line.text;
        note_continuation(*continued_);
      } else if (!line.is_rule() && !read_heading(line)) {
        add_field(line);
      }
    }
    return std::move(sections_);
  }

 private:
  // Of the heading, only the direction and "3 tests per blocksize  seed = 0x1  backup = 0x0"
  // matter.
  bool read_heading(const Line& line) {
    Strings words;
    const std::string spaced = replace_all(replace_all(lower(line.text), "=", " "), "\t", " ");
    for (const auto word : split(spaced, ' ')) {
      if (!word.empty()) words.emplace_back(word);
    }
    if (words.size() == 8 && words[4] == "seed" && words[6] == "backup") {
      heading_.fields = {{"tests", {"the number of tests", words[0], line.number}},
                         {"seed", {"seed", words[5], line.number}},
                         {"backup", {"backup", words[7], line.number}}};
      return true;
    }
    if (words.empty()) return false;
    if (words.front() == "hasty") direction_ = words.back();
    return contains({"hasty", "algorithm", "principal"}, words.front()) ||
           (words.front() == "keysize" && contains(words, "blocksize"));
  }

  void add_field(const Line& line) {
    if (heading_.fields.empty()) {
      throw text_.error(
          line,
          "expected a heading such as '3 tests per blocksize seed = 0x1 backup = 0x0' "
          "above " +
              excerpt(line.text));
    }
    auto [name, field] = read_field(text_, line, rules_);
    const auto [entry, is_new] = record_for(name, line).fields.emplace(name, std::move(field));
    if (!is_new) throw text_.error(line, name + " is given twice; is a line missing above it?");
    note_continuation(entry->second);
  }

  Record& record_for(const std::string& name, const Line& line) {
    if (name == "BLOCKSIZE") {
      heading_.line = line.number;
      sections_.push_back({heading_, direction_});
    }
    if (sections_.empty()) throw text_.error(line, "expected BLOCKSIZE before " + name);
    Section& section = sections_.back();
    if (name.ends_with("SIZE")) return section.settings;
    if (contains(total_fields, name)) {
      if (section.totals.fields.empty()) section.totals = {text_.file, line.number};
      return section.totals;
    }
    if (name == "I" || section.tests.empty()) section.tests.push_back({text_.file, line.number});
    return section.tests.back();
  }

  void note_continuation(Field& field) {
    continued_ = field.value.ends_with('\\') ? &field : nullptr;
    if (continued_ != nullptr) field.value.pop_back();
  }

  const VectorText& text_;
  FieldRules rules_;
  Record heading_;
  std::string direction_;
  std::vector<Section> sections_;
  Field* continued_ = nullptr;
};

// A total has whole words, so the carries out of a partial word are kept.
void add_to_totals(Totals::Values& totals, const std::string& field, Bytes value) {
  value.resize(8 * words_in(8 * value.size()));
  Bytes& parity = totals.try_emplace(field + "XOR", value.size()).first->second;
  Bytes& sum = totals.try_emplace(field + "SUM", value.size()).first->second;
  int carry = 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    parity[i] ^= value[i];
    carry += sum[i] + value[i];
    sum[i] = static_cast<std::uint8_t>(carry);
    carry >>= 8;
  }
}

template <typename NextInput>
Totals::Values compute_totals(const Implementation& implementation, std::size_t tests, bool decrypt,
                              NextInput next_input) {
  Totals::Values totals;
  for (std::size_t test = 0; test < tests; ++test) {
    throw_if_interrupted();
    const auto [key, spice, input] = next_input(test);
    add_to_totals(totals, "KEY", key);
    add_to_totals(totals, "SPI", spice);
    const auto run = decrypt ? modes::ecb_decrypt : modes::ecb_encrypt;
    add_to_totals(totals, decrypt ? "CTXT" : "PTXT", input);
    add_to_totals(totals, decrypt ? "PTXT" : "CTXT", run(implementation.cipher(key, spice), input));
  }
  return totals;
}

class SectionReader {
 public:
  SectionReader(const Section& section, const FileStyle& style)
      : section_(section), settings_(section.settings), style_(style) {
    settings_.require_fields({"KEYSIZE"});
    bits_ = read_size(settings_, "BLOCKSIZE", "");
    key_bits_ = read_size(settings_, "KEYSIZE", "");
    tests_ = settings_.number("tests");
    if (tests_ == 0 || tests_ > most_tests) {
      throw settings_.error("tests", fmt::format("must be 1 to {}", most_tests));
    }
  }

  void add_answers(KnownAnswers& answers) {
    for (const Record& test : section_.tests) answers.push_back(test_answer(test));
    const bool has_totals = !section_.totals.fields.empty();
    if (listed_.size() != tests_ && !(listed_.empty() && has_totals)) {
      throw InputError(
          fmt::format("{}: this size has {}, and the heading says {}; is it truncated?",
                      settings_.place(), counted(listed_.size(), "test"), tests_));
    }
    if (has_totals) answers.push_back(totals_answer());
  }

 private:
  [[nodiscard]] std::size_t bits_of(const std::string& field) const {
    if (field.starts_with("KEY")) return key_bits_;
    return field.starts_with("SPI") ? 8 * spice_bytes : bits_;
  }

  [[nodiscard]] KnownAnswer answer_to(CipherQuestion question, const Record& record) const {
    question.bits = bits_;
    question.key_bits = key_bits_;
    question.backup = read_backup(settings_, "backup");
    return make_answer(record.place(), "ecb", style_.revision, std::move(question));
  }

  KnownAnswer test_answer(const Record& test) {
    test.require_fields(test_fields);
    std::map<std::string, Bytes> values;
    for (const auto& name : test_fields) {
      values[name] = read_bits(test, name, bits_of(name), style_.notation);
    }
    listed_.push_back({values["KEY"], values["SPI"], values["PTXT"]});
    const std::vector<Trial> trials = both_ways(values["PTXT"], values["CTXT"]);
    return answer_to({.key = values["KEY"], .tweak = values["SPI"], .trials = trials}, test);
  }

  [[nodiscard]] KnownAnswer totals_answer() const {
    const Record& record = section_.totals;
    record.require_fields(total_fields);
    Totals totals{tests_, listed_.empty() ? from_the_seed() : from_the_list(), {}, decrypts()};
    for (const auto& name : total_fields) {
      totals.expected[name] =
          read_bits(record, name, 64 * words_in(bits_of(name)), style_.notation);
    }
    return answer_to({.key = {}, .totals = totals}, record);
  }

  // Listed tests hold both ways. Otherwise the seed gives the inputs, whose totals come first.
  [[nodiscard]] bool decrypts() const {
    if (!listed_.empty()) return false;
    const auto& fields = section_.totals.fields;
    return section_.direction == "decryption" ||
           (section_.direction != "encryption" &&
            fields.at("CTXTXOR").line < fields.at("PTXTXOR").line);
  }

  using Computation = decltype(Totals::compute);

  [[nodiscard]] Computation from_the_list() const {
    return [listed = listed_](const Implementation& implementation) {
      return compute_totals(implementation, listed.size(), false,
                            [&](std::size_t i) { return listed[i]; });
    };
  }

  [[nodiscard]] Computation from_the_seed() const {
    if (key_bits_ != TestInputs::key_bits) {
      throw settings_.error("KEYSIZE", "must be 128 where the tests are not listed");
    }
    const TestInputs start(settings_.number("seed", 16), bits_);
    return [start, tests = tests_, decrypt = decrypts()](const Implementation& implementation) {
      TestInputs inputs = start;
      return compute_totals(implementation, tests, decrypt,
                            [&](std::size_t) { return inputs.next(); });
    };
  }

  const Section& section_;
  const Record& settings_;
  const FileStyle& style_;
  std::size_t bits_ = 0;
  std::size_t key_bits_ = 0;
  std::size_t tests_ = 0;
  std::vector<TestInput> listed_;
};

}  // namespace

bool is_totals_file(const VectorText& text) {
  return text.has_field("spi") || text.has_field("keyxor") ||
         text.has_line_starting("hasty pudding cipher -- monte carlo");
}

KnownAnswers read_totals_file(const VectorText& text, const FileStyle& style,
                              const ReadOptions& options) {
  KnownAnswers answers;
  for (const Section& section : Parser(text).parse()) {
    SectionReader(section, style).add_answers(answers);
  }
  if (const auto warning = text.lack_of_closing_rule()) options.note(*warning);
  return answers;
}

}  // namespace roundfold::hpc
