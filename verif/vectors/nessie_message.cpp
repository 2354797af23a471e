#include "verif/vectors/nessie_message.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t most_described_bytes = mebibyte;

// "abc", perhaps with a remark after it. In the one of set 1, A...Z stands for those letters.
Bytes quoted_letters(std::string_view words) {
  const std::size_t open = words.find('"');
  const std::size_t close = words.rfind('"');
  if (close == open) throw InputError("a quote is not closed");
  std::string_view letters = words.substr(open + 1, close - open - 1);
  if (letters == "A...Za...z0...9") {
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  }
  return {letters.begin(), letters.end()};
}

// What stands before the quotes: nothing, "8 times" or "1 million times".
std::uint64_t times_over(const std::string& words) {
  constexpr std::uint64_t million = 1'000'000;
  if (words.empty()) return 1;
  const std::string_view number = split(words, ' ').front();
  const std::string_view rest = trim(std::string_view(words).substr(number.size()));
  require_known("words", rest, {"times", "million times"});
  return parse_number(number, 1, million * 1000) * (rest == "times" ? 1 : million);
}

// Such as "2*00,80,61*00".
Bytes runs_of_bytes(std::string_view words) {
  Bytes bytes;
  for (const std::string_view run : split(words, ',')) {
    const auto factors = split(run, '*');
    const std::uint64_t count =
        factors.size() == 2 ? parse_number(trim(factors[0]), 0, most_described_bytes) : 1;
    const Bytes piece = parse_hex(factors.size() == 2 ? factors[1] : run);
    if (bytes.size() + count * piece.size() > most_described_bytes) throw InputError("too long");
    for (std::uint64_t i = 0; i < count; ++i) append(bytes, piece);
  }
  return bytes;
}

}  // namespace

void spell_out_message(Record& record) {
  const Field field = record.fields.at("message");
  const std::string words = lower(field.value);
  const auto set = [&](const char* name, const std::string& value) {
    record.derive(name, "message", value);
  };
  const auto leading_bits = [&] {
    return parse_number(words.substr(0, words.find_first_of(" \t-")), 0, 8 * most_described_bytes);
  };
  at_place(record.place_of("message") + ": message", [&] {
    if (const std::size_t quote = words.find('"'); quote != std::string::npos) {
      set("Msg", to_hex(quoted_letters(field.value)));
      set("Repeat", std::to_string(times_over(std::string(trim(words.substr(0, quote))))));
    } else if (words.ends_with("zero bits") || words.ends_with("zero bit")) {
      set("Msg", to_hex(Bytes((leading_bits() + 7) / 8)));
      set("Len", std::to_string(leading_bits()));
    } else if (words.find("-bit string:") != std::string::npos) {
      set("Msg", to_hex(runs_of_bytes(words.substr(words.find(':') + 1))));
      set("Len", std::to_string(leading_bits()));
    } else {
      throw InputError(R"(expected "abc", 8 times "abc", 24 zero bits or 16-bit string: 1*00,80)");
    }
  });
}

}  // namespace roundfold
