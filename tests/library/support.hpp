// What the library's tests share. All their inputs come from one seeded generator.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "algorithms/common/library_calls.hpp"

namespace roundfold {

using Bytes = std::vector<std::uint8_t>;

inline void PrintTo(Status status, std::ostream* stream) { *stream << status_text(status); }

#define EXPECT_OK(call) EXPECT_EQ(call, Status::ok)

#define FOR_EACH_TIER(Suite)                                           \
  INSTANTIATE_TEST_SUITE_P(Tiers, Suite, testing::ValuesIn(all_tiers), \
                           [](const auto& tier) { return std::string(tier_name(tier.param)); })

class OnTier : public testing::TestWithParam<Tier> {
 protected:
  void SetUp() override {
    if (!tier_supported(GetParam())) GTEST_SKIP() << "this processor lacks the tier";
  }

  template <typename Context>
  Context fresh() {
    Context context;
    EXPECT_OK(context.use_tier(GetParam()));
    return context;
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

  Bytes any_bytes(std::size_t size) {
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random_());
    return bytes;
  }

  // Cuts at random multiples of `unit`. Some parts are empty.
  template <typename Span>
  std::vector<Span> any_parts(Span whole, std::size_t unit = 1) {
    std::vector<Span> parts;
    while (whole.size() >= unit) {
      const std::size_t units = whole.size() / unit;
      const std::size_t length =
          unit * below(1 + (below(2) == 0 ? units : std::min<std::size_t>(units, 70)));
      parts.push_back(whole.first(length));
      whole = whole.subspan(length);
    }
    parts.push_back(whole);
    return parts;
  }

  // Out of place and in place, at any address, between bytes that must not change.
  template <typename Transform>
  void expect_result(const Bytes& input, const Bytes& result, Transform transform) {
    constexpr std::size_t guard = 64;
    const auto offset = static_cast<std::ptrdiff_t>(1 + below(guard - 1));
    Bytes buffer(result.size() + 2 * guard, 0xee);
    Bytes expected = buffer;
    std::ranges::copy(result, expected.begin() + offset);
    const MutableBytes window(buffer.begin() + offset, result.size());

    Bytes shifted(offset / 2 + input.size());
    std::ranges::copy_backward(input, shifted.end());
    transform(std::span(shifted).last(input.size()), window);
    ASSERT_EQ(buffer, expected);
    std::ranges::copy(input, window.begin());
    transform(window, window);
    ASSERT_EQ(buffer, expected) << "in place";
  }

 private:
  std::mt19937_64 random_{1};
};

inline Bytes from_hex(const std::string& digits) {
  Bytes bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(digits.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

}  // namespace roundfold
