// The NAME = VALUE layouts for hashes: those of NIST's SHA-3 and lightweight competitions, and
// CAVP's. Each has messages with their digests, and perhaps a Monte Carlo test.
#include <fmt/format.h>

#include <algorithm>

#include "verif/vectors/monte_carlo.hpp"
#include "verif/vectors/nist_fields.hpp"

namespace roundfold {
namespace {

bool is_hash_response_file(const VectorText& text) {
  const Strings names{"len", "msg", "md", "seed", "j", "repeat"};
  return std::ranges::any_of(names, [&](const auto& name) { return text.has_field(name); });
}

FieldRules hash_response_rules(const VectorText& text) {
  if (text.has_field("seed") || text.has_field("j")) {
    return {{{"Seed"}}, {{text.has_field("count") ? "COUNT" : "j"}, true}, {{"MD"}, true}};
  }
  if (text.has_field("repeat")) return {{{"Repeat"}, true}, {{"Text"}, true}, {{"MD"}, true}};
  return {{{"Len"}, text.has_field("len")}, {{"Msg"}, true}, {{"MD"}, true}, {{"Count"}}};
}

// CAVP opens a file with a comment such as: "SHA-256 Monte" information
std::string hash_in_heading(const std::string& heading) {
  const auto quoted = split(heading, '"');
  if (quoted.size() < 3 || !trim(quoted[2]).starts_with("information")) return "";
  return std::string(split(quoted[1], ' ').front());
}

// The number in a section such as [L = 32], or 0.
std::uint64_t length_in_section(const Record& record) {
  const auto sides = split(record.section, '=');
  if (sides.size() != 2 || trim(sides[0]) != "l") return 0;
  return at_place(record.place() + ": L", [&] { return parse_number(trim(sides[1]), 1, 1 << 20); });
}

// L counts bytes in the files of SHA-2, and bits in those of SHA-3.
bool length_counts_bits(const Record& record) {
  constexpr std::uint64_t most_bytes = 64;
  const std::uint64_t length = length_in_section(record);
  const std::size_t bytes = record.hex("MD").size();
  return length == 8 * bytes || (length > most_bytes && length != bytes);
}

// Makes each checkpoint of a Monte Carlo test start where the last one ended.
class CheckpointLinker {
 public:
  explicit CheckpointLinker(std::string hash) : hash_(std::move(hash)) {}

  void link(Entry& entry) {
    Record& record = entry.record;
    const bool is_first = record.has("Seed");
    if (!start_) record.require_fields({"Seed"});
    if (is_first) {
      start_ = record.fields.at("Seed");
      due_ = 0;
    }
    const std::string counter = record.has("j") ? "j" : "COUNT";
    if (record.number(counter) != due_) {
      throw record.error(counter, fmt::format("should be {}; is a record missing?", due_));
    }
    ++due_;

    record.fields["Msg"] = *start_;
    if (counter == "COUNT") {
      set_cavp_chain(entry, length_counts_bits(record) || has_sha3_style(hash_));
      start_ = record.fields.at("MD");
      return;
    }
    record.derive("Len", counter, std::to_string(sha3_seed_bits));
    entry.steps = sha3_monte_carlo_steps;
    entry.continues_chain = !is_first;
  }

 private:
  static constexpr std::size_t sha3_seed_bits = 1024;

  std::string hash_;
  std::optional<Field> start_;
  std::uint64_t due_ = 0;
};

Entries read_hash_responses(const FileReading& reading) {
  const VectorText text = reading.text.without_fields(
      [](const std::string& name) { return name == "i" || name == "m" || name == "mdi"; },
      reading.options.note);
  const std::string title = hash_in_heading(text.heading);
  const std::string doubt = reading.doubtful(title);
  CheckpointLinker checkpoints(title.empty() ? reading.algorithm : title);

  Entries entries;
  for (const Record& record : parse_records(text, hash_response_rules(text))) {
    Entry& entry =
        entries.emplace_back(Entry{.record = record, .is_hash = true, .doubtful_label = doubt});
    entry.digest_bits = length_in_section(record) * (length_counts_bits(record) ? 1 : 8);
    if (record.has("Text")) {
      const std::string& letters = record.fields.at("Text").value;
      if (letters.empty()) throw record.error("Text", "is empty");
      entry.record.derive("Msg", "Text", to_hex(Bytes(letters.begin(), letters.end())));
    } else if (!record.has("Msg")) {
      checkpoints.link(entry);
    }
  }
  return entries;
}

}  // namespace

FileLayout hash_response_layout() { return {is_hash_response_file, read_hash_responses}; }

}  // namespace roundfold
