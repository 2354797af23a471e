#include "verif/bench/scoreboard.hpp"

#include "verif/bench/difference.hpp"

namespace roundfold {

Scoreboard::Scoreboard(const Design& design) : design_(design) {
  const CoreTraits traits = design.traits();
  if (!traits.keyed) key_after_clear_.emplace();
  key_ = key_after_clear_;
  expected_.resize(traits.ids);
}

void Scoreboard::observe(const Transfers& transfers, std::uint64_t cycle) {
  // A key applies only to blocks that are accepted after it, so the message comes first.
  if (transfers.message) {
    if (!key_) {
      throw DifferenceFound({cycle, "a block before any key", "in_ready_o", "protocol", "0", "1"});
    }
    std::optional<Bytes>& result = expected_.at(transfers.message->id).emplace_back();
    if (!key_is_illegal_ && !transfers.message_is_illegal) {
      result = design_.result(*key_, *transfers.message);
    }
    ++in_flight_;
  }
  if (transfers.key) {
    key_ = transfers.key;
    key_is_illegal_ = transfers.key_is_illegal;
  }
  if (transfers.result)
    check(*transfers.result, transfers.result_is_error, transfers.result_id, cycle);
  if (transfers.cleared) {
    key_ = key_after_clear_;
    for (auto& results : expected_) results.clear();
    in_flight_ = 0;
  }
}

void Scoreboard::check(const Bytes& result, bool is_error, std::size_t id, std::uint64_t cycle) {
  if (id >= expected_.size() || expected_[id].empty()) {
    throw DifferenceFound({cycle, "a result without a block", "out_valid_o", "protocol", "0", "1"});
  }
  const auto context = [&] {
    return (design_.is_hash() ? "message " : "block ") + std::to_string(checked_);
  };
  std::optional<Bytes>& wanted = expected_[id].front();
  if (is_error == wanted.has_value()) {
    throw DifferenceFound(
        {cycle, context(), "out_error_o", "reference", is_error ? "0" : "1", is_error ? "1" : "0"});
  }
  // An error must give nothing away.
  const Bytes& expected = wanted ? *wanted : wanted.emplace(result.size());
  if (result != expected) {
    Difference found = result.size() == expected.size()
                           ? first_difference("out_data_o", "reference", expected, result)
                           : Difference{.context = {},
                                        .signal = "out_last_o",
                                        .expected_from = "reference",
                                        .expected = counted(expected.size(), "byte"),
                                        .actual = counted(result.size(), "byte")};
    found.cycle = cycle;
    found.context = context();
    throw DifferenceFound(std::move(found));
  }
  expected_[id].pop_front();
  --in_flight_;
  ++checked_;
}

}  // namespace roundfold
