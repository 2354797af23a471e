#include "verif/model/block_size.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

namespace roundfold {

std::size_t block_bytes_by_work(const std::function<std::uint64_t(std::size_t bytes)>& work) {
  // The shortest messages may take paths of their own, so they are left out.
  constexpr std::size_t most = most_hash_block_bytes;
  std::vector<std::int64_t> steps;
  for (std::uint64_t last = work(most); steps.size() < 2 * most;) {
    const std::uint64_t next = work(most + steps.size() + 1);
    steps.push_back(static_cast<std::int64_t>(next - std::exchange(last, next)));
  }

  // How ill the steps repeat with each period, from 1 up.
  std::vector<std::int64_t> misfits(most);
  for (std::size_t period = 1; period <= most; ++period) {
    for (std::size_t i = 0; i < most; ++i) {
      misfits[period - 1] += std::abs(steps[i + period] - steps[i]);
    }
  }
  // Most periods fit badly. A multiple of the block may fit a little better than the block itself,
  // as when work depends on the data, or on whether the count of blocks is odd.
  std::vector<std::int64_t> sorted = misfits;
  std::ranges::sort(sorted);
  const std::int64_t bar = sorted.front() + (sorted[most / 2] - sorted.front()) / 4;
  const auto fits = [&](std::int64_t misfit) { return misfit <= bar; };
  const std::size_t period = 1 + (std::ranges::find_if(misfits, fits) - misfits.begin());

  // Where every byte is the same work, any size gives true figures, and this suits most ports.
  constexpr std::size_t usual_bytes = 64;
  return period == 1 ? usual_bytes : period;
}

}  // namespace roundfold
