#include "algorithms/files/filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace roundfold {

std::string no_mode_refusal(const std::string& excess, const std::string& better_mode) {
  return fmt::format(
      "{}, and no --mode is named; give --mode {}, or --mode ecb, which shows where the input "
      "repeats",
      excess, better_mode);
}

Filter chunk_filter(std::size_t unit, const std::function<void(Chunk&)>& work,
                    const std::function<void(std::uint64_t)>& check_length,
                    const LengthLimit& limit) {
  return [=](InputStream& input, OutputStream& output) {
    const auto check = [&](std::uint64_t length, bool is_all) {
      if (length + (is_all ? 0 : 1) > limit.most_bytes) throw InputError(limit.refusal);
      if (is_all && check_length) check_length(length);
    };
    const auto checked_work = [&](Chunk& chunk) {
      at_place(input.name(), [&] {
        check(chunk.offset + chunk.data.size(), chunk.is_last);
        work(chunk);
      });
    };
    if (const auto size = input.size()) at_place(input.name(), [&] { check(*size, true); });
    for_each_chunk(input, std::max(unit, usual_chunk_bytes / unit * unit), checked_work, &output);
  };
}

void require_whole_blocks(std::uint64_t length, std::size_t block_bytes,
                          const std::string& remedy) {
  if (length % block_bytes == 0) return;
  throw InputError(fmt::format("its length, {}, is not a multiple of the block's {}; {}",
                               counted(length, "byte"), block_bytes, remedy));
}

void add_to(std::span<std::uint8_t> number, std::uint64_t addend) {
  for (std::uint8_t& byte : number) {
    const std::uint64_t sum = byte + addend % 256;
    byte = static_cast<std::uint8_t>(sum);
    addend = addend / 256 + sum / 256;
  }
}

}  // namespace roundfold
