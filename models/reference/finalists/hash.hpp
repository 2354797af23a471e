// The hashes that Skein is compared with. A new one is a file of this folder, and an entry in
// registry.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace roundfold::finalists {

using ByteView = std::span<const std::uint8_t>;
using Digest = std::span<std::uint8_t>;

// The end of a message that stops inside a byte: the top `bits` of `byte`, from 0 to 7.
struct PartialByte {
  std::uint8_t byte = 0;
  std::size_t bits = 0;
};

// For messages of under 2^64 bits.
class Hasher {
 public:
  Hasher() = default;
  Hasher(const Hasher&) = delete;
  Hasher& operator=(const Hasher&) = delete;
  virtual ~Hasher() = default;

  virtual void update(ByteView bytes) = 0;

  // Fills `digest`, which has just the right size, and starts a new message.
  virtual void finish(PartialByte end, Digest digest) = 0;

  // The same, after the first `bits` bits of `bytes`.
  void finish_with(ByteView bytes, std::uint64_t bits, Digest digest) {
    update(bytes.first(bits / 8));
    finish(bits % 8 == 0 ? PartialByte{} : PartialByte{bytes[bits / 8], bits % 8}, digest);
  }
};

struct Answer {
  std::uint64_t bits;
  std::string_view message;  // in hex, as the digest is
  std::string_view digest;
};

struct Hash {
  std::string name;
  std::size_t digest_bits;
  std::size_t block_bytes;
  std::unique_ptr<Hasher> (*make)();
  std::string source;  // its file in this folder
  std::vector<Answer> answers;

  // The name and version of one that does the work. It then takes whole bytes only.
  std::string library{};

  [[nodiscard]] bool is_ours() const { return library.empty(); }
};

using Hashes = std::vector<Hash>;

const Hashes& all_hashes();
std::vector<std::string> names();

// Null if there is none of that name.
const Hash* find(std::string_view name);

// For the digests of 0, 5 and 1,152 bits in the SHA-3 competition's ShortMsgKAT.
std::vector<Answer> competition_answers(std::string_view empty, std::string_view partial_byte,
                                        std::string_view several_blocks);

}  // namespace roundfold::finalists
