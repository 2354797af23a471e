#include "models/reference/serpent_cipher.hpp"

#include "models/reference/serpent.hpp"

namespace roundfold::serpent {

modes::BlockCipher block_cipher(modes::ByteView key) {
  const Subkeys subkeys = expand_key(key);
  const auto on_bytes = [&](auto direction) {
    return modes::block_by_block(block_bytes, [=](std::span<std::uint8_t> block) {
      store_little_endian(direction(subkeys, load_little_endian(block)), block);
    });
  };
  return {block_bytes, on_bytes(encrypt), on_bytes(decrypt)};
}

}  // namespace roundfold::serpent
