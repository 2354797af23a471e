// Keeps the lanes of a vector busy with calls of UBI of any lengths. A lane that ends its job takes
// the next.
#include <algorithm>
#include <bit>
#include <cstring>

#include "sw/cpu/skein_ubi.hpp"

namespace roundfold::cpu {
namespace {

class LaneScheduler {
 public:
  LaneScheduler(const UbiKernels& kernels, std::span<const UbiJob> jobs)
      : kernels_(kernels), size_(kernels.block_bytes), jobs_(jobs) {}

  void run() {
    while (fill_lanes() > 1) run_lanes();
    if (busy_ == 1) finish_alone(lanes_.front());
  }

 private:
  // What is left of a job.
  struct Lane {
    std::uint8_t* chain;
    ConstBytes data;
    UbiTweak tweak;  // whose position is that of `data`
  };

  std::size_t fill_lanes() {
    for (; busy_ < kernels_.lanes && !jobs_.empty(); jobs_ = jobs_.subspan(1)) {
      const UbiJob& job = jobs_.front();
      lanes_[busy_++] = {job.chain, job.data, {job.start, job.flags | UbiTweak::first}};
    }
    return busy_;
  }

  [[nodiscard]] bool is_at_last_block(const Lane& lane) const { return lane.data.size() <= size_; }

  // The blocks for which its flags stay the same.
  [[nodiscard]] std::size_t run_length(const Lane& lane) const {
    return is_at_last_block(lane) ? 1 : (lane.data.size() - 1) >> std::countr_zero(size_);
  }

  [[nodiscard]] UbiTweak next_tweak(const Lane& lane) const {
    return {lane.tweak.position + std::min(size_, lane.data.size()),
            lane.tweak.flags | (is_at_last_block(lane) ? UbiTweak::last : 0)};
  }

  const std::uint8_t* next_blocks(const Lane& lane, SkeinBlock& padded) {
    if (lane.data.size() >= size_) return lane.data.data();
    for (std::size_t i = 0; i < size_; i += 32) std::memset(&padded[i], 0, 32);
    std::ranges::copy(lane.data, padded.begin());
    return padded.data();
  }

  void advance(Lane& lane, std::size_t blocks) const {
    lane.data = lane.data.subspan(blocks * size_);
    lane.tweak = {lane.tweak.position + blocks * size_, lane.tweak.flags & ~UbiTweak::first};
  }

  void run_lanes() {
    UbiLanes call;
    std::size_t blocks = run_length(lanes_.front());
    for (std::size_t n = 0; n < kernels_.lanes; ++n) {
      // An idle lane repeats the first, and so writes the same result to the same place.
      const std::size_t source = n < busy_ ? n : 0;
      const Lane& lane = lanes_[source];
      const UbiTweak tweak = next_tweak(lane);
      call.chains[n] = lane.chain;
      call.data[n] = n < busy_ ? next_blocks(lane, padded_[n]) : call.data.front();
      call.positions[n] = tweak.position;
      call.flags[n] = tweak.flags;
      blocks = std::min(blocks, run_length(lane));
    }
    kernels_.in_lanes(call, blocks);

    std::size_t kept = 0;
    for (Lane& lane : std::span(lanes_).first(busy_)) {
      if (is_at_last_block(lane)) continue;
      advance(lane, blocks);
      lanes_[kept++] = lane;
    }
    busy_ = kept;
  }

  void finish_alone(Lane lane) {
    for (;;) {
      const std::size_t blocks = run_length(lane);
      kernels_.serial(lane.chain, next_tweak(lane), next_blocks(lane, padded_.front()), blocks);
      if (is_at_last_block(lane)) return;
      advance(lane, blocks);
    }
  }

  const UbiKernels& kernels_;
  std::size_t size_;
  std::span<const UbiJob> jobs_;
  std::array<Lane, UbiLanes::most> lanes_;
  std::size_t busy_ = 0;
  std::array<SkeinBlock, UbiLanes::most> padded_;
};

// Out of line, so that a lone job does not run below the scheduler's large frame.
[[gnu::noinline]] void run_in_lanes(const UbiKernels& kernels, std::span<const UbiJob> jobs) {
  LaneScheduler(kernels, jobs).run();
}

}  // namespace

void Ubi::run_side_by_side(std::span<const UbiJob> jobs) const {
  if (uses_lanes(jobs.size())) return run_in_lanes(kernels_, jobs);
  for (const UbiJob& job : jobs) run(job);
}

}  // namespace roundfold::cpu
