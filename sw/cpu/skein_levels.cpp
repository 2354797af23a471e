#include "sw/cpu/skein_levels.hpp"

#include <pthread.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "sw/cpu/buffers.hpp"

namespace roundfold::cpu {
namespace {

// Starting and joining a thread takes about as long as hashing half of this.
constexpr std::uint64_t least_bytes_a_thread = 128 << 10;

// Subtrees are made this large where the shape allows, so that little is left for the levels above.
constexpr std::uint64_t good_subtree_bytes = 64 << 10;
constexpr std::uint64_t most_subtree_bytes = 1 << 20;
constexpr std::size_t subtrees_at_once = 256;

std::uint64_t saturating_shift(std::uint64_t value, int shift) {
  return shift > std::countl_zero(value) ? TreeWalk::unlimited : value << shift;
}

}  // namespace

std::uint64_t TreeWalk::node_bytes(std::size_t level) const {
  if (level + 1 >= shape_.height) return unlimited;
  return saturating_shift(ubi_.block_bytes(), level == 0 ? shape_.leaf : shape_.fan_out);
}

std::uint64_t TreeWalk::span_bytes(std::size_t level) const {
  if (level + 1 >= shape_.height) return unlimited;
  return saturating_shift(node_bytes(0), static_cast<int>(level) * shape_.fan_out);
}

void TreeWalk::feed(std::size_t level, ConstBytes data) {
  without_traces(ubi_.stack_bytes(), [&] { take(level, data); });
}

void TreeWalk::take(std::size_t level, ConstBytes data) {
  if (level == ceiling_) {
    collected_ = std::ranges::copy(data, collected_).out;
    return;
  }
  const std::uint64_t capacity = node_bytes(level);
  while (!data.empty()) {
    const std::uint64_t taken = node(level).bytes_taken;
    const std::uint64_t whole_nodes = taken == 0 ? data.size() / capacity : 0;
    std::size_t count = 0;
    if (whole_nodes > 1) {
      count = std::min<std::uint64_t>(whole_nodes, ubi_jobs_at_once) * capacity;
      run_whole_nodes(level, data.first(count));
    } else {
      count = std::min<std::uint64_t>(capacity - taken, data.size());
      ubi_.update(node(level), start_.chain, flags(level), data.first(count));
      if (taken + count == capacity) end_node(level);
    }
    data = data.subspan(count);
  }
}

void TreeWalk::end_node(std::size_t level, std::uint64_t more_flags) {
  ubi_.finish(node(level), start_.chain, flags(level) | more_flags);
  feed(level + 1, std::span(node(level).chain).first(ubi_.block_bytes()));
}

bool TreeWalk::is_whole_nodes(std::size_t level, ConstBytes data) const {
  return level != ceiling_ && node(level).bytes_taken == 0 && data.size() > node_bytes(level) &&
         data.size() % node_bytes(level) == 0;
}

ConstBytes TreeWalk::hash_nodes(std::size_t level, ConstBytes data, std::span<UbiJob> jobs,
                                std::uint8_t* results) {
  const std::size_t size = ubi_.block_bytes();
  const std::size_t capacity = node_bytes(level);
  const std::size_t count = data.size() / capacity;
  for (std::size_t n = 0; n < count; ++n) {
    ubi_.copy_block(start_.chain.data(), &results[n * size]);
    jobs[n] = {&results[n * size], data.subspan(n * capacity, capacity), flags(level),
               node(level).position + n * capacity};
  }
  ubi_.run_side_by_side(jobs.first(count));
  node(level).position += data.size();
  return {results, count * size};
}

// Kept out of `take`, whose recursion can be far deeper than that of these buffers. It climbs
// through further whole nodes in a loop, so that their traces are erased only once.
[[gnu::noinline]] void TreeWalk::run_whole_nodes(std::size_t level, ConstBytes data) {
  // Each level has at most half as many results as the one below.
  std::array<std::uint8_t, 2 * ubi_jobs_at_once * sizeof(SkeinBlock)> results;
  std::array<UbiJob, ubi_jobs_at_once> jobs;
  std::size_t used = 0;
  without_traces(ubi_.stack_bytes(jobs.size()), [&] {
    do {
      data = hash_nodes(level++, data, jobs, &results[used]);
      used += data.size();
    } while (is_whole_nodes(level, data));
    take(level, data);
  });
  wipe(results.data(), used);
}

void TreeWalk::finish(ConstBytes partial_byte, MutableBytes digest) {
  without_traces(ubi_.stack_bytes(), [&] {
    // A leaf is never left full, so this byte has room in the present one.
    ubi_.update(node(0), start_.chain, flags(0), partial_byte);
    if (node(0).bytes_taken > 0 || node(0).position == 0) {
      end_node(0, partial_byte.empty() ? 0 : UbiTweak::bit_padded);
    }
    std::size_t level = 1;
    for (; node(level).position > ubi_.block_bytes(); ++level) {
      if (node(level).bytes_taken > 0) end_node(level);
    }
    ubi_.digest(node(level).held.data(), digest);
  });
}

// Consecutive subtrees, for one thread.
struct TreeWalk::Share {
  const TreeWalk* parent;
  std::size_t top;
  std::uint64_t position;
  ConstBytes data;
  std::uint8_t* results;
  pthread_t thread;
  bool has_thread;
};

void* TreeWalk::run_share(void* share) {
  const Share& work = *static_cast<const Share*>(share);
  detail::SkeinLevels levels;
  TreeWalk walk = *work.parent;
  walk.levels_ = &levels;
  walk.ceiling_ = work.top + 1;
  walk.collected_ = work.results;
  for (std::size_t level = 0; level <= work.top; ++level) {
    levels[level].bytes_taken = 0;
    levels[level].position = work.position / walk.span_bytes(level) * walk.node_bytes(level);
  }
  walk.feed(0, work.data);
  wipe(std::span(levels).first(work.top + 1));
  return nullptr;
}

void TreeWalk::run_subtrees(std::size_t top, ConstBytes data, std::size_t threads) {
  const std::size_t span = span_bytes(top);
  const std::size_t count = data.size() / span;
  std::array<std::uint8_t, subtrees_at_once * sizeof(SkeinBlock)> results;
  std::array<Share, SkeinTree::most_threads> all_shares;
  const auto shares = std::span(all_shares).first(threads);
  for (std::size_t n = 0; n < threads; ++n) {
    const std::size_t first = count * n / threads;
    const std::size_t end = count * (n + 1) / threads;
    Share& share = shares[n];
    share.parent = this;
    share.top = top;
    share.position = node(0).position + first * span;
    share.data = data.subspan(first * span, (end - first) * span);
    share.results = &results[first * ubi_.block_bytes()];
    share.has_thread = n > 0 && pthread_create(&share.thread, nullptr, run_share, &share) == 0;
  }
  for (Share& share : shares) {
    if (!share.has_thread) run_share(&share);
  }
  for (const Share& share : shares) {
    if (share.has_thread) pthread_join(share.thread, nullptr);
  }

  for (std::size_t level = 0; level <= top; ++level) {
    node(level).position += data.size() / span_bytes(level) * node_bytes(level);
  }
  const auto used = std::span(results).first(count * ubi_.block_bytes());
  feed(top + 1, used);
  wipe(used);
}

void TreeWalk::feed_in_threads(ConstBytes data, std::size_t threads) {
  std::size_t top = 0;
  while (span_bytes(top) < good_subtree_bytes && span_bytes(top + 1) <= most_subtree_bytes) ++top;
  const std::uint64_t span = span_bytes(top);
  if (threads == 1 || span > data.size() / 2) return feed(0, data);

  const std::size_t to_boundary = (span - node(0).position % span) % span;
  feed(0, data.first(to_boundary));
  data = data.subspan(to_boundary);
  for (;;) {
    const auto count = std::min<std::uint64_t>(data.size() / span, subtrees_at_once);
    const auto useful =
        std::min<std::uint64_t>({threads, count, count * span / least_bytes_a_thread});
    if (useful < 2) return feed(0, data);
    run_subtrees(top, data.first(count * span), useful);
    data = data.subspan(count * span);
  }
}

}  // namespace roundfold::cpu
