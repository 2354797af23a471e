// A cipher as the flags of encrypt and decrypt describe it, from one stream to another.
#pragma once

#include <functional>

#include "support/error.hpp"
#include "support/streams.hpp"

namespace roundfold {

using Filter = std::function<void(InputStream& input, OutputStream& output)>;

// A longer input is refused before any byte beyond the limit is worked on.
struct LengthLimit {
  std::uint64_t most_bytes = ~std::uint64_t{0};
  std::string refusal{};
};

std::string no_mode_refusal(const std::string& excess, const std::string& better_mode);

// In place, a chunk of whole `unit`s at a time. `check_length` gets the input's length as soon as
// that is known, which for a file is before anything is written.
Filter chunk_filter(std::size_t unit, const std::function<void(Chunk&)>& work,
                    const std::function<void(std::uint64_t)>& check_length = {},
                    const LengthLimit& limit = {});

// Throws an InputError, which ends with `remedy`.
void require_whole_blocks(std::uint64_t length, std::size_t block_bytes, const std::string& remedy);

// Adds to a little-endian number, which wraps round.
void add_to(std::span<std::uint8_t> number, std::uint64_t addend);

}  // namespace roundfold
