// HPC with a key and a block size, for the modes. In a message, each block has whole bytes of its
// own. What is out of range throws std::invalid_argument.
#pragma once

#include <optional>

#include "models/reference/hpc.hpp"
#include "models/reference/modes.hpp"

namespace roundfold::hpc {

struct Key {
  modes::Bytes bytes;
  std::optional<std::size_t> bits{};  // unless every bit of `bytes` counts
  Revision revision = Revision::v1999;
  Backup backup = 0;
};

class Cipher {
 public:
  Cipher(const Key& key, std::size_t block_bits);

  [[nodiscard]] std::size_t block_bits() const { return bits_; }

  // One block, in place.
  void encrypt(std::span<std::uint8_t> block, const Spice& spice) const;
  void decrypt(std::span<std::uint8_t> block, const Spice& spice) const;

 private:
  std::size_t bits_;
  Backup backup_;
  Table table_;
};

// Every block gets the same spice.
modes::BlockCipher block_cipher(const Cipher& cipher, const Spice& spice = {});

// The spice-counter mode: block i of each call has i added to word 0 of the spice, modulo 2^64.
modes::BlockCipher spice_counter(const Cipher& cipher, const Spice& spice = {});

}  // namespace roundfold::hpc
