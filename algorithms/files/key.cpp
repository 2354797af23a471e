#include "algorithms/files/key.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/unicode.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_key_file_bytes = mebibyte;

Bytes key_from_hex(const std::string& content, const std::string& path) {
  const std::string text = decode_text(content, path);
  try {
    return parse_hex(text);
  } catch (const InputError&) {
    // The parser's own message would quote the key.
    throw InputError(path + " is not hex; it must have two of 0-9 and a-f for each byte");
  }
}

Bytes read_key_file(const KeyFlags& flags, Purpose purpose) {
  const std::string& path = flags.file.text;
  const std::string format = lower(flags.format.text);
  if (flags.format) {
    at_place(flags.format.name, [&] { require_known("format", format, {"raw", "hex"}); });
  }
  return at_place(flags.file.name, [&] {
    const std::string content = read_file(path, most_key_file_bytes);
    if (format == "hex") return key_from_hex(content, path);
    if (format.empty() && looks_typed(content)) {
      if (purpose == Purpose::new_output) {
        throw InputError(path +
                         " looks typed; give --key-format hex if it has the key's hex digits, or "
                         "--key-format raw if its bytes are the key, any final newline included");
      }
      fmt::print(stderr, "roundfold: {} looks typed, and is read as with --key-format raw\n", path);
    }
    return Bytes(content.begin(), content.end());
  });
}

}  // namespace

bool looks_typed(std::string_view content) {
  const auto count = [&](auto is_counted) {
    return static_cast<std::size_t>(std::ranges::count_if(content, is_counted));
  };
  const std::size_t zeros = count([](char byte) { return byte == 0; });
  const std::size_t high = count([](unsigned char byte) { return byte > 127; });
  const std::size_t ascii = count([](unsigned char byte) {
    return std::isprint(byte) != 0 || byte == '\t' || byte == '\r' || byte == '\n';
  });

  // UTF-16 has a zero beside each ASCII character.
  const bool has_utf16_mark = content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF");
  if (zeros > 0) return has_utf16_mark || (ascii == zeros && ascii + zeros == content.size());
  if (content.empty() || ascii + high != content.size()) return false;
  const bool is_line_with_accents = content.ends_with('\n') && high <= content.size() / 5;
  return is_line_with_accents || is_utf8(content);
}

std::optional<Bytes> KeyFlags::if_given(Purpose purpose) const {
  if (file && digits) throw InputError("give --key or --key-file, not both");
  if (file) return read_key_file(*this, purpose);
  if (format) throw InputError("--key-format is for --key-file");
  return digits ? std::optional(digits.hex()) : std::nullopt;
}

Bytes KeyFlags::required(Purpose purpose) const {
  if (auto key = if_given(purpose)) return *key;
  throw InputError("a key is required; give --key HEX or --key-file FILE");
}

InputError KeyFlags::wrong_length(const Bytes& key, const std::string& wanted) const {
  return InputError(fmt::format("{}: the key has {}; it must have {}",
                                (digits ? digits : file).name, counted(key.size(), "byte"),
                                wanted));
}

}  // namespace roundfold
