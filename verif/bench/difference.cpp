#include "verif/bench/difference.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace roundfold {
namespace {

std::string word_in_hex(std::span<const std::uint8_t> value, std::size_t word) {
  if (value.size() == 1) return fmt::format("{:x}", value.front());
  const auto rest = value.subspan(8 * word);
  const auto bytes = rest.first(std::min<std::size_t>(rest.size(), 8));
  return to_hex(Bytes(bytes.rbegin(), bytes.rend()));
}

std::string describe(const Difference& found) {
  return fmt::format("first difference at cycle {}{}{}\n  {}: {} {}, rtl {}", found.cycle,
                     found.context.empty() ? "" : ", ", found.context, found.signal,
                     found.expected_from, found.expected, found.actual);
}

}  // namespace

Difference first_difference(const std::string& signal, const std::string& expected_from,
                            std::span<const std::uint8_t> expected,
                            std::span<const std::uint8_t> actual) {
  const auto position = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  const std::size_t word = static_cast<std::size_t>(position) / 8;
  return {.context = {},
          .signal = expected.size() > 8 ? fmt::format("{} word {}", signal, word) : signal,
          .expected_from = expected_from,
          .expected = word_in_hex(expected, word),
          .actual = word_in_hex(actual, word)};
}

DifferenceFound::DifferenceFound(Difference found)
    : CheckFailure(describe(found)), difference(std::move(found)) {}

}  // namespace roundfold
