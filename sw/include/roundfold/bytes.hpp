// The buffers of the C++ API. None needs any alignment. An output is as long as its input, and is
// either that same buffer or apart from it.
#pragma once

#include <cstdint>
#include <span>

namespace roundfold {

using ConstBytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

}  // namespace roundfold
