#include "app/files/filter.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace roundfold {

Filter chunk_filter(std::size_t unit, const std::function<void(Chunk&)>& work,
                    const std::function<void(std::uint64_t)>& check_length) {
  constexpr std::size_t usual_chunk_bytes = 2 * mebibyte;
  return [=](InputStream& input, OutputStream& output) {
    const auto check = [&](std::optional<std::uint64_t> length) {
      if (length && check_length) at_place(input.name(), [&] { check_length(*length); });
    };
    const auto checked_work = [&](Chunk& chunk) {
      if (chunk.is_last) check(chunk.offset + chunk.data.size());
      at_place(input.name(), [&] { work(chunk); });
    };
    check(input.size());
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
