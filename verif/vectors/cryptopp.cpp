// The test files of Crypto++. Fields are NAME: VALUE, and keep their values until the next
// AlgorithmType. Each field named Test runs a test on them.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "verif/vectors/entry.hpp"

namespace roundfold {
namespace {

// Bytes that a value has so many times over.
struct ValuePiece {
  Bytes bytes;
  std::uint64_t repeats;
};

// Removes a word, or a text with its quotes, from the start of `value`.
std::string_view take_token(std::string_view& value) {
  const bool is_quoted = value.starts_with('"');
  const std::size_t end = is_quoted ? value.find('"', 1) : value.find_first_of(" \t");
  if (is_quoted && end == std::string_view::npos) throw InputError("a quote is not closed");
  const std::string_view token = value.substr(0, is_quoted ? end + 1 : end);
  value = trim(value.substr(token.size()));
  return token;
}

// A value is hex and "text" in any order. After r3 the next piece comes three times, and after
// word32 or word64 each is a little-endian word.
std::vector<ValuePiece> pieces_of(std::string_view value) {
  std::vector<ValuePiece> pieces;
  std::uint64_t repeats = 1;
  std::size_t word_bytes = 0;
  while (!value.empty()) {
    const std::string_view token = take_token(value);
    const std::string word = lower(token);
    if (word == "word32" || word == "word64") {
      word_bytes = word == "word32" ? 4 : 8;
    } else if (word.starts_with('r')) {
      repeats = parse_number(token.substr(1), 1, std::uint64_t{1} << 32);
    } else if (token.starts_with('"')) {
      pieces.push_back({{token.begin() + 1, token.end() - 1}, std::exchange(repeats, 1)});
    } else {
      Bytes bytes = parse_hex(token);
      if (word_bytes != 0 && bytes.size() != word_bytes) {
        throw InputError(fmt::format("{} is no word of {} bytes", excerpt(token), word_bytes));
      }
      if (word_bytes != 0) std::ranges::reverse(bytes);
      pieces.push_back({bytes, std::exchange(repeats, 1)});
    }
  }
  return pieces;
}

std::string hex_of_pieces(const std::vector<ValuePiece>& pieces) {
  constexpr std::size_t most_bytes = 16 * mebibyte;
  Bytes all;
  for (const auto& [bytes, repeats] : pieces) {
    if (all.size() + repeats * bytes.size() > most_bytes) throw InputError("more than 16 MiB");
    for (std::uint64_t i = 0; i < repeats && !bytes.empty(); ++i) append(all, bytes);
  }
  return to_hex(all);
}

// Gives `record` the field `from` of the file's, in hex, under the name `to`.
void decode_field(const Record& given, const std::string& from, Record& record,
                  const std::string& to) {
  if (!given.has(from)) return;
  Field field = given.fields.at(from);
  at_place(fmt::format("{}:{}: {}", given.file, field.line, field.name), [&] {
    std::vector<ValuePiece> pieces = pieces_of(field.value);
    if (to == "Msg" && pieces.size() == 1 && !pieces.front().bytes.empty()) {
      const std::uint64_t repeats = std::exchange(pieces.front().repeats, 1);
      record.fields["Repeat"] = {field.name, std::to_string(repeats), field.line};
    }
    field.value = hex_of_pieces(pieces);
  });
  record.fields[to] = field;
}

std::string value_in(const Record& given, const std::string& name) {
  return given.has(name) ? given.fields.at(name).value : "";
}

void read_cryptopp_cipher(const Record& given, Entry& entry) {
  given.require_fields({"key", "plaintext", "ciphertext"});
  Record& record = entry.record;
  decode_field(given, "key", record, "KEY");
  decode_field(given, "tweak", record, "TWEAK");
  decode_field(given, "iv", record, "IV");
  decode_field(given, "plaintext", record, "PLAINTEXT");
  decode_field(given, "ciphertext", record, "CIPHERTEXT");
  for (const char* name : {"seek", "seek64"}) {
    if (!given.has(name)) continue;
    const int base = lower(value_in(given, name)).starts_with("0x") ? 16 : 10;
    record.fields["Seek"] = given.fields.at(name);
    record.fields["Seek"].value = std::to_string(given.number(name, base));
  }
  const Strings paddings{"nopadding", "zeros", "pkcs7", "oneandzeros"};
  const std::uint64_t scheme = given.number("blockpaddingscheme");
  entry.label.padding = scheme < paddings.size() ? paddings[scheme] : std::to_string(scheme);
  entry.add_trials();
  if (given.has("rounds")) entry.skip_reason = "the record sets the number of rounds";
}

Entry cryptopp_entry(const FileReading& reading, const Record& given) {
  given.require_fields({"name"});
  Entry entry = reading.entry_under(parse_label(value_in(given, "name")), {given.file, given.line});
  const std::string type = lower(value_in(given, "algorithmtype"));
  const std::string test = lower(value_in(given, "test"));
  if (type == "filelist") entry.skip_reason = "the record only names another file; give that one";
  if (!entry.skip_reason.empty()) return entry;

  if (type == "symmetriccipher" && (test == "encrypt" || test == "resync")) {
    read_cryptopp_cipher(given, entry);
  } else if (type == "messagedigest" && test == "verify") {
    given.require_fields({"message", "digest"});
    decode_field(given, "message", entry.record, "Msg");
    decode_field(given, "digest", entry.record, "MD");
    entry.is_hash = true;
  } else {
    entry.skip_reason =
        fmt::format("roundfold lacks the test {} of a {}", bare_excerpt(value_in(given, "test")),
                    bare_excerpt(value_in(given, "algorithmtype")));
  }
  return entry;
}

// What stands before the first colon, if it is one word.
std::string_view colon_field_name(const Line& line) {
  const std::size_t colon = line.text.find(':');
  const std::string_view name = trim(line.text.substr(0, colon));
  const auto is_letter = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  return colon != std::string_view::npos && std::ranges::all_of(name, is_letter) ? name : "";
}

// A value goes on after a backslash, and on a line that is no field.
std::vector<Field> colon_fields(const VectorText& text) {
  std::vector<Field> fields;
  for (const Line& line : text.lines) {
    const std::string_view name = colon_field_name(line);
    if (fields.empty() && name.empty()) {
      throw text.error(line, "expected NAME: VALUE, but found " + excerpt(line.text));
    }
    const bool has_backslash = !fields.empty() && fields.back().value.ends_with('\\');
    if (has_backslash) fields.back().value.pop_back();
    if (has_backslash || name.empty()) {
      fields.back().value.append(" ").append(line.text);
    } else {
      const std::string_view value = line.text.substr(line.text.find(':') + 1);
      fields.push_back({std::string(name), std::string(value), line.number});
    }
  }
  for (Field& field : fields) field.value = std::string(trim(field.value));
  return fields;
}

Entries read_cryptopp_file(const FileReading& reading) {
  Entries entries;
  Record held{reading.text.file};
  Record fresh{reading.text.file};  // what has come since the last test
  for (const Field& field : colon_fields(reading.text)) {
    const std::string name = lower(field.name);
    if (name == "comment" || name == "source") continue;
    if (fresh.fields.empty()) fresh.line = field.line;
    fresh.fields[name] = field;
    if (name != "test") continue;

    if (fresh.has("algorithmtype")) held.fields.clear();
    if (fresh.has("name")) {
      // Its own files leave these out of a later test, and mean none.
      held.fields.erase("tweak");
      held.fields.erase("blockpaddingscheme");
    }
    fresh.fields.merge(held.fields);
    held = std::exchange(fresh, Record{reading.text.file});
    entries.push_back(cryptopp_entry(reading, held));
  }
  if (fresh.fields.empty()) return entries;
  const Label label = parse_label(value_in(fresh.has("name") ? fresh : held, "name"));
  if (reading.entry_under(label, {}).skip_reason.empty()) fresh.require_fields({"Test"});
  return entries;
}

bool is_cryptopp_file(const VectorText& text) { return text.has_line_starting("algorithmtype"); }

}  // namespace

FileLayout cryptopp_layout() { return {is_cryptopp_file, read_cryptopp_file}; }

}  // namespace roundfold
