// The context of Skein's tree hash.
#include "roundfold/skein.hpp"
#include "sw/cpu/buffers.hpp"
#include "sw/cpu/skein_levels.hpp"

namespace roundfold {

SkeinTree::~SkeinTree() {
  reset();
  cpu::wipe(&start_, sizeof start_);
}

Status SkeinTree::configure(const SkeinOptions& options, SkeinTreeShape shape) noexcept {
  reset();
  cpu::wipe(&start_, sizeof start_);
  if (shape.leaf < 1 || shape.fan_out < 1 || shape.height < 2) return Status::bad_parameter;
  shape_ = shape;
  return cpu::start_skein_hash(options, shape, tier(), start_);
}

Status SkeinTree::use_threads(std::size_t count) noexcept {
  if (count < 1 || count > most_threads) return Status::bad_parameter;
  threads_ = count;
  return Status::ok;
}

void SkeinTree::reset() noexcept {
  for (detail::SkeinNode& level : levels_) {
    // Only the leaf of an empty message has been used without getting a byte.
    if (level.position == 0 && &level != &levels_.front()) break;
    cpu::wipe(&level, sizeof level);
  }
  cpu::wipe(&partial_byte_, sizeof partial_byte_);
}

Status SkeinTree::update(ConstBytes data) noexcept {
  if (start_.words == 0) return Status::no_key;
  if (partial_byte_.is_present && !data.empty()) return Status::message_ended;
  cpu::TreeWalk(start_, shape_, tier(), levels_).feed_in_threads(data, threads_);
  return Status::ok;
}

Status SkeinTree::update_bits(ConstBytes data, std::uint64_t bits) noexcept {
  return cpu::update_bits(*this, partial_byte_, data, bits);
}

Status SkeinTree::finish(MutableBytes digest) noexcept {
  if (start_.words == 0) return Status::no_key;
  if (digest.size() != start_.digest_bytes) return Status::bad_length;
  cpu::TreeWalk(start_, shape_, tier(), levels_).finish(partial_byte_.bytes(), digest);
  reset();
  return Status::ok;
}

}  // namespace roundfold
