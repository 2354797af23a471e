// Prints the Skein-256 digest of the byte 0xff, after a trip through Serpent in CTR and back.
#include <array>
#include <cstdio>
#include <roundfold/serpent.hpp>
#include <roundfold/skein.hpp>

int main() {
  using roundfold::Status;
  const std::array<std::uint8_t, 32> key{1, 2, 3};
  const std::array<std::uint8_t, 16> iv{4, 5, 6};
  std::array<std::uint8_t, 1> message{0xff};

  roundfold::Serpent cipher;
  if (cipher.set_key(key) != Status::ok) return 1;
  if (cipher.crypt_ctr(iv, message, message) != Status::ok) return 1;
  if (cipher.crypt_ctr(iv, message, message) != Status::ok) return 1;

  roundfold::Skein hash;
  std::array<std::uint8_t, 32> digest{};
  if (hash.configure({.state_bits = 256}) != Status::ok) return 1;
  if (hash.hash(message, digest) != Status::ok) return 1;
  for (const std::uint8_t byte : digest) std::printf("%02x", byte);
  std::printf("\n");
}
