// The size of a hash's block, for one that does not tell it.
#pragma once

#include <cstdint>
#include <functional>

namespace roundfold {

inline constexpr std::size_t most_hash_block_bytes = 256;

// `work` is any count of what it takes to hash that many bytes. It jumps once a block.
std::size_t block_bytes_by_work(const std::function<std::uint64_t(std::size_t bytes)>& work);

}  // namespace roundfold
