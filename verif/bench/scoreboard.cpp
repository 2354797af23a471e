#include "verif/bench/scoreboard.hpp"

#include "verif/bench/difference.hpp"

namespace roundfold {

void Scoreboard::observe(const Transfers& transfers, std::uint64_t cycle) {
  // A key applies only to blocks that are accepted after it, so the message comes first.
  if (transfers.message) {
    if (!key_) {
      throw DifferenceFound({cycle, "a block before any key", "in_ready_o", "protocol", "0", "1"});
    }
    expected_.push_back(family_.reference(*key_, *transfers.message, revision_));
  }
  if (transfers.key) key_ = transfers.key;
  if (transfers.result) check(*transfers.result, cycle);
  if (transfers.cleared) {
    key_.reset();
    expected_.clear();
  }
}

void Scoreboard::check(const Bytes& result, std::uint64_t cycle) {
  if (expected_.empty()) {
    throw DifferenceFound({cycle, "a result without a block", "out_valid_o", "protocol", "0", "1"});
  }
  const Bytes& expected = expected_.front();
  if (result != expected) {
    Difference found = result.size() == expected.size()
                           ? first_difference("out_data_o", "reference", expected, result)
                           : Difference{.context = {},
                                        .signal = "out_last_o",
                                        .expected_from = "reference",
                                        .expected = counted(expected.size(), "byte"),
                                        .actual = counted(result.size(), "byte")};
    found.cycle = cycle;
    found.context = "block " + std::to_string(checked_);
    throw DifferenceFound(std::move(found));
  }
  expected_.pop_front();
  ++checked_;
}

}  // namespace roundfold
