#include "verif/record/random.hpp"

#include <algorithm>

namespace roundfold {

Bytes uniform_bytes(std::size_t size, Random& random) {
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

Bytes random_bytes(std::size_t size, Random& random) {
  Bytes bytes(size);
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (i % 8 == 0) {
      const std::uint64_t kind = random() % 16;
      word = random();
      if (kind == 0) word = 0;
      if (kind == 1) word = ~std::uint64_t{0};
    }
    bytes[i] = static_cast<std::uint8_t>(word >> (8 * (i % 8)));
  }
  return bytes;
}

std::size_t random_length(std::size_t block_bytes, Random& random) {
  const std::size_t blocks = random() % 16 == 0 ? 12 : 3;
  if (random() % 2 == 0) return random() % (blocks * block_bytes);
  const std::size_t boundary = random() % blocks * block_bytes;
  return std::max<std::size_t>(boundary + random() % 3, 1) - 1;
}

}  // namespace roundfold
