#include "verif/stats/bit_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "support/error.hpp"

namespace roundfold::stats {
namespace {

constexpr std::size_t chunk_bytes = 65536;

constexpr bool is_digit(unsigned character) { return character == '0' || character == '1'; }

constexpr bool is_separator(unsigned character) {
  return character == ' ' || character == ',' || (character >= '\t' && character <= '\r');
}

constexpr bool is_printable(unsigned character) { return character >= ' ' && character <= '~'; }

// Of hex, decimal numbers or base64.
bool is_in_a_number(unsigned character) {
  return std::isalnum(static_cast<int>(character)) != 0 || is_separator(character) ||
         character == '+' || character == '/' || character == '=';
}

// Random bytes are all but never like these, and a constant or short input proves nothing. Where
// the bytes stand for other bits, testing them would condemn a good generator.
std::string doubt_about_binary(const Bytes& start, const std::string& name) {
  constexpr std::size_t least_bytes = 32;
  if (start.size() < least_bytes || std::ranges::count(start, start[0]) == std::ssize(start)) {
    return "";
  }
  const auto misread = [&](const char* finding) {
    return InputError(
        fmt::format("{} {}, or give --input-format binary to test its bytes", name, finding));
  };
  if (std::ranges::max(start) == 1) {
    throw misread(R"(has one bit in each byte; convert it with tr '\0\1' 01)");
  }
  if (std::ranges::all_of(start, is_in_a_number) && std::ranges::any_of(start, is_digit)) {
    throw misread("is hex or other encoded text; decode it, as with xxd -r -p or base64 -d");
  }
  const auto is_text = [](unsigned byte) { return is_printable(byte) || is_separator(byte); };
  if (!std::ranges::all_of(start, is_text)) return "";
  return "The input is text, but not of 0s and 1s, so its bytes were tested as they stand.";
}

}  // namespace

BitReader::Encoding BitReader::Encoding::marked_in(const Bytes& start) {
  const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
  if (text.starts_with("\xEF\xBB\xBF")) return {3, 1, false};
  if (text.starts_with("\xFF\xFE")) return {2, 2, false};
  if (text.starts_with("\xFE\xFF")) return {2, 2, true};
  return {};
}

unsigned BitReader::Encoding::unit_at(const Bytes& bytes, std::size_t offset) const {
  if (unit_bytes == 1) return bytes[offset];
  const unsigned first = bytes[offset];
  const unsigned second = bytes[offset + 1];
  return is_big_endian ? first << 8 | second : second << 8 | first;
}

BitReader::BitReader(const std::string& name, std::optional<InputFormat> format) : input_(name) {
  read_chunk();
  encoding_ = Encoding::marked_in(chunk_);
  format_ = format.value_or(chunk_is_text() ? InputFormat::text : InputFormat::binary);
  if (!format && format_ == InputFormat::binary) doubt_ = doubt_about_binary(chunk_, input_.name());
  pack_chunk(encoding_.mark_bytes);
}

void BitReader::read_chunk() {
  chunk_.resize(chunk_bytes);
  chunk_.resize(input_.fill(chunk_));
  is_at_end_ = chunk_.size() < chunk_bytes;
}

// Digits among some other characters count too, so that a heading or a slip is reported rather than
// tested as binary. Hex and decimal numbers have fewer than a third.
bool BitReader::chunk_is_text() const {
  std::size_t digits = 0;
  std::size_t others = 0;
  const std::size_t step = encoding_.unit_bytes;
  for (std::size_t i = encoding_.mark_bytes; i + step <= chunk_.size(); i += step) {
    const unsigned character = encoding_.unit_at(chunk_, i);
    if (!is_separator(character)) ++(is_digit(character) ? digits : others);
  }
  return 2 * digits >= others;
}

void BitReader::pack_chunk(std::size_t first_text_byte) {
  if (format_ == InputFormat::binary) {
    packed_.insert(packed_.end(), chunk_.begin(), chunk_.end());
    packed_bits_ += 8 * chunk_.size();
    return;
  }
  const std::size_t step = encoding_.unit_bytes;
  if (chunk_.size() % step != 0) throw InputError(name() + " ends inside a UTF-16 character");
  for (std::size_t i = first_text_byte; i < chunk_.size(); i += step) {
    pack_character(encoding_.unit_at(chunk_, i));
  }
}

void BitReader::pack_character(unsigned character) {
  if (is_digit(character)) {
    if (packed_bits_ % 8 == 0) packed_.push_back(0);
    packed_.back() |= static_cast<std::uint8_t>((character - '0') << (7 - packed_bits_ % 8));
    ++packed_bits_;
  } else if (is_separator(character)) {
    line_ += character == '\n' ? 1 : 0;
  } else {
    const std::string shown = is_printable(character)
                                  ? fmt::format("'{}'", static_cast<char>(character))
                                  : fmt::format("the code 0x{:02X}", character);
    throw InputError(fmt::format(
        "{}:{}: found {} in text of 0s and 1s; remove it, or give --input-format binary to test "
        "the bytes as they stand",
        name(), line_, shown));
  }
}

std::size_t BitReader::look_ahead(std::size_t wanted) {
  while (packed_bits_ - taken_bits_ < wanted && !is_at_end_) {
    const std::size_t spent_bytes = taken_bits_ / 8;
    packed_.erase(packed_.begin(), packed_.begin() + static_cast<std::ptrdiff_t>(spent_bytes));
    packed_bits_ -= 8 * spent_bytes;
    taken_bits_ -= 8 * spent_bytes;
    read_chunk();
    pack_chunk(0);
  }
  return std::min(wanted, packed_bits_ - taken_bits_);
}

Sequence BitReader::take(std::size_t bits) {
  skip(bits);
  return {packed_, taken_bits_ - bits, bits};
}

}  // namespace roundfold::stats
