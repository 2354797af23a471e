// Serpent, in the byte order of NESSIE and the common libraries. No mode here detects tampering.
//
// No branch or address depends on key or data, and nothing allocates. Threads may share a context
// for its const calls.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "roundfold/bytes.hpp"
#include "roundfold/tier.hpp"

namespace roundfold {

class ROUNDFOLD_API Serpent : public Tiered {
 public:
  static constexpr std::size_t block_bytes = 16;
  static constexpr std::size_t most_key_bytes = 32;

  Serpent() noexcept = default;
  Serpent(const Serpent&) = default;
  Serpent& operator=(const Serpent&) = default;

  // Wipes the subkeys.
  ~Serpent();

  // Of 1 to 32 bytes. An error leaves no key at all.
  Status set_key(ConstBytes key) noexcept;

  // Whole blocks.
  Status encrypt_ecb(ConstBytes input, MutableBytes output) const noexcept;
  Status decrypt_ecb(ConstBytes input, MutableBytes output) const noexcept;

  // Whole blocks. `iv` becomes the last block of ciphertext, ready for the message's next part.
  Status encrypt_cbc(MutableBytes iv, ConstBytes input, MutableBytes output) const noexcept;
  Status decrypt_cbc(MutableBytes iv, ConstBytes input, MutableBytes output) const noexcept;

  // Both directions, at any length, from byte `offset` of the message on. The counter is the whole
  // block as one big-endian integer, which starts at `iv` and wraps round.
  Status crypt_ctr(ConstBytes iv, ConstBytes input, MutableBytes output,
                   std::uint64_t offset = 0) const noexcept;

 private:
  friend class SerpentXts;

  [[nodiscard]] auto keyed(Tier tier, bool decrypts) const noexcept;
  void forget_key() noexcept;

  std::array<std::uint32_t, 132> subkeys_{};
  bool keyed_ = false;
};

// XTS, as IEEE 1619 defines it for AES.
class ROUNDFOLD_API SerpentXts : public Tiered {
 public:
  // The data key and then the tweak key, of one length. An error leaves no key at all.
  Status set_key(ConstBytes keys) noexcept;

  // One data unit of 16 bytes or more, whose tweak has 16. A partial last block steals ciphertext
  // from the one before. A long unit may come in parts of a block or more, each with its `offset`
  // within the unit, which is a multiple of 16.
  Status encrypt(ConstBytes tweak, ConstBytes input, MutableBytes output,
                 std::uint64_t offset = 0) const noexcept;
  Status decrypt(ConstBytes tweak, ConstBytes input, MutableBytes output,
                 std::uint64_t offset = 0) const noexcept;

 private:
  Status run(bool decrypts, ConstBytes tweak, ConstBytes input, MutableBytes output,
             std::uint64_t offset) const noexcept;

  Serpent data_cipher_;
  Serpent tweak_cipher_;
};

}  // namespace roundfold
