#include "models/reference/threefish_cipher.hpp"

#include <stdexcept>

namespace roundfold::threefish {
namespace {

template <std::size_t Words>
modes::BlockCipher sized_cipher(modes::ByteView key_bytes, const Tweak& tweak, Revision revision) {
  const auto key = load_little_endian<Words>(key_bytes);
  const auto on_bytes = [&](auto direction) {
    return modes::block_by_block(8 * Words, [=](std::span<std::uint8_t> block) {
      store_little_endian(direction(key, tweak, load_little_endian<Words>(block), revision), block);
    });
  };
  return {8 * Words, on_bytes(encrypt<Words>), on_bytes(decrypt<Words>)};
}

}  // namespace

modes::BlockCipher block_cipher(modes::ByteView key, modes::ByteView tweak, Revision revision) {
  if (tweak.size() != sizeof(Tweak)) throw std::invalid_argument("a Threefish tweak has 16 bytes");
  const Tweak words = load_little_endian<2>(tweak);
  if (key.size() == 32) return sized_cipher<4>(key, words, revision);
  if (key.size() == 64) return sized_cipher<8>(key, words, revision);
  if (key.size() == 128) return sized_cipher<16>(key, words, revision);
  throw std::invalid_argument("a Threefish key has 32, 64 or 128 bytes");
}

}  // namespace roundfold::threefish
