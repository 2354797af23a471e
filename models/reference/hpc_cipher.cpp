#include "models/reference/hpc_cipher.hpp"

#include "models/reference/hpc_parts.hpp"

namespace roundfold::hpc {
namespace {

modes::BlockCipher with_spice_step(const Cipher& cipher, const Spice& first_spice, Word step) {
  const std::size_t size = bytes_in(cipher.block_bits());
  const auto on_blocks = [&](auto direction) {
    return [=](std::span<std::uint8_t> blocks) {
      require(modes::is_whole_blocks(blocks.size(), size), "HPC's modes take whole blocks");
      Spice spice = first_spice;
      for (std::size_t at = 0; at < blocks.size(); at += size) {
        (cipher.*direction)(blocks.subspan(at, size), spice);
        spice[0] += step;
      }
    };
  };
  return {size, on_blocks(&Cipher::encrypt), on_blocks(&Cipher::decrypt)};
}

}  // namespace

Cipher::Cipher(const Key& key, std::size_t block_bits)
    : bits_(block_bits),
      backup_(key.backup),
      table_(expand_key(sub_cipher_for(block_bits), key.bytes,
                        key.bits.value_or(8 * key.bytes.size()), key.revision, key.backup)) {
  require(block_bits <= most_block_bits, "an HPC block has at most 2^37 bits");
}

void Cipher::encrypt(std::span<std::uint8_t> block, const Spice& spice) const {
  hpc::encrypt(table_, spice, bits_, block, block, backup_);
}

void Cipher::decrypt(std::span<std::uint8_t> block, const Spice& spice) const {
  hpc::decrypt(table_, spice, bits_, block, block, backup_);
}

modes::BlockCipher block_cipher(const Cipher& cipher, const Spice& spice) {
  return with_spice_step(cipher, spice, 0);
}

modes::BlockCipher spice_counter(const Cipher& cipher, const Spice& spice) {
  return with_spice_step(cipher, spice, 1);
}

}  // namespace roundfold::hpc
