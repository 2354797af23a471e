#include "algorithms/files/digester.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace roundfold {

std::uint64_t bits_in_last_chunk(const InputStream& input, const Chunk& chunk,
                                 std::optional<std::uint64_t> message_bits) {
  if (!message_bits) return 8 * chunk.data.size();
  const std::uint64_t size = chunk.offset + chunk.data.size();
  if (size != (*message_bits + 7) / 8) {
    throw InputError(fmt::format("{} has {}, but --message-bits {} needs {}", input.name(),
                                 counted(size, "byte"), *message_bits, (*message_bits + 7) / 8));
  }
  return *message_bits - 8 * chunk.offset;
}

}  // namespace roundfold
