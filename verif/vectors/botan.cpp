// Botan's .vec files. A [section] names the algorithm, and the field Out ends each record.
#include <fmt/format.h>

#include <algorithm>

#include "verif/vectors/entry.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t most_iterations = 10'000'000;

// The layout of .rsp files lends its fields the same names.
bool is_botan_file(const VectorText& text) {
  if (!text.has_field("out") || text.has_field("count")) return false;
  if (text.has_line_starting("[encrypt]") || text.has_line_starting("[decrypt]")) return false;
  return text.has_line_starting("[") || !text.has_field("key") || text.has_field("seek") ||
         text.has_field("iterations");
}

void finish_botan_hash(Entry& entry) {
  entry.is_hash = true;
  entry.record.require_fields({"In"});
  entry.record.rename("In", "Msg");
  entry.record.rename("Out", "MD");
}

void finish_botan_cipher(Entry& entry) {
  Record& record = entry.record;
  Label& label = entry.label;
  const std::size_t output_bytes = record.hex("Out").size();
  if (label.mode == "ctr" && record.hex("In").empty()) {
    record.derive("In", "Out", to_hex(Bytes(output_bytes)));  // so Out is the key stream
  }
  record.require_fields({"In"});
  if (output_bytes == 0 && record.hex("In").empty()) entry.skip_reason = "the record is empty";
  if (label.mode == "cbc" && label.padding.empty() && output_bytes > record.hex("In").size()) {
    label.padding = "pkcs7";
  }
  entry.may_have_short_iv = label.mode == "ctr" || label.mode == "xts";

  const std::uint64_t steps = record.has("Iterations") ? record.number("Iterations") : 1;
  if (steps == 0 || steps > most_iterations) {
    throw record.error("Iterations", fmt::format("must be from 1 to {}", most_iterations));
  }
  record.rename("In", "PLAINTEXT");
  record.rename("Out", "CIPHERTEXT");
  entry.add_trials("", steps);
}

Entry botan_entry(const FileReading& reading, const Label& label, std::span<const Line> lines) {
  static const FieldRules rules{{{"KEY"}},  {{"TWEAK"}},      {{"IV", "Nonce"}}, {{"In"}},
                                {{"Seek"}}, {{"Iterations"}}, {{"Out"}}};
  Entry entry = reading.entry_under(label, {reading.text.file, lines.front().number});
  if (!entry.skip_reason.empty()) return entry;
  for (const Line& line : lines) {
    if (!entry.record.fields.insert(read_field(reading.text, line, rules)).second) break;
  }
  entry.record.require_fields({"Out"});
  (entry.record.has("KEY") ? finish_botan_cipher : finish_botan_hash)(entry);
  return entry;
}

Entries read_botan_file(const FileReading& reading) {
  Entries entries;
  Label label;
  std::vector<Line> open;
  const auto close = [&] {
    if (!open.empty()) entries.push_back(botan_entry(reading, label, open));
    open.clear();
  };
  for (const Line& line : reading.text.lines) {
    if (const auto section = line.section()) {
      close();
      label = parse_label(*section);
      continue;
    }
    if (line.field_name().empty()) read_field(reading.text, line, {});  // for its message
    open.push_back(line);
    if (lower(line.field_name()) == "out") close();
  }
  close();
  return entries;
}

}  // namespace

FileLayout botan_layout() { return {is_botan_file, read_botan_file}; }

}  // namespace roundfold
