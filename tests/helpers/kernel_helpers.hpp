// What the tests of each cipher's kernels share.
#pragma once

#include <algorithm>

#include "algorithms/registry.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold {

class TierTest : public testing::TestWithParam<Tier> {
 protected:
  void SetUp() override {
    if (!tier_supported(GetParam())) GTEST_SKIP() << "this processor lacks the tier";
  }

  // Out of place and in place, at an odd address, between bytes that must not change.
  void expect_as_reference(const std::string& algorithm, const KernelRequest& request) {
    constexpr std::size_t guard = 64;
    const Algorithm& record = algorithm_named(algorithm);
    const Message& message = request.settings;
    const Kernel kernel = record.required_cpu().kernel(request, GetParam());
    Bytes result(message.data.size());
    record.reference_kernel(request)(message.data, result);

    const std::size_t offset = 1 + random() % (guard - 1);
    Bytes buffer(result.size() + 2 * guard, 0xee);
    Bytes expected = buffer;
    const auto window = std::span(buffer).subspan(offset, result.size());
    std::ranges::copy(result, std::span(expected).subspan(offset).begin());

    kernel(message.data, window);
    ASSERT_EQ(buffer, expected);
    std::ranges::copy(message.data, window.begin());
    kernel(window, window);
    ASSERT_EQ(buffer, expected) << "in place";
  }

  Random random{1};
};

inline std::string tier_test_name(const testing::TestParamInfo<Tier>& tier) {
  return std::string(tier_name(tier.param));
}

}  // namespace roundfold
