#include "algorithms/serpent/answers.hpp"

#include "models/reference/serpent.hpp"
#include "models/reference/serpent_cipher.hpp"
#include "verif/vectors/cipher_file.hpp"
#include "verif/vectors/monte_carlo.hpp"

namespace roundfold::serpent {
namespace {

// The key counts up from 0, and the block is 00112233...ff.
struct BlockAnswer {
  std::size_t key_bytes;
  std::string_view ciphertext;
  std::string_view after_100_times{};
};

constexpr auto block_answers = std::to_array<BlockAnswer>({
    // NESSIE, set 4, vector 0.
    {16, "563e2cf8740a27c164804560391e9b27", "70795d35dec6561f8ad83b2f454f9cc5"},
    {24, "6ab816c82de53b93005008afa2246a02", "d8789291a6307a1dfcfb310cb5cee8e1"},
    {32, "2868b7a2d28ecd5e4fdefac3c4330074", "8bf56992354f3f1a0f4e49dcba82cbc0"},
    // From Nettle 3.8. The padding falls on each byte of a word.
    {1, "6170e48941f50a0b63bcffb8fa35022a"},
    {10, "31205689c448eeaba5fcb45389a4e848"},
    {20, "297b3315e87219f5cff9c4d0056f58bb"},
    {31, "e7e66d70fba557589a8a5a3ac7f8c404"},
});

// The key counts up from 0x10, and the plaintext from 0.
struct ModeAnswer {
  std::string_view mode;
  std::size_t key_bytes;
  std::string_view iv;
  std::string_view ciphertext;
};

constexpr std::string_view counting_iv = "808182838485868788898a8b8c8d8e8f";

// From Botan 2.19. The counter wraps round, and the last one steals ciphertext.
constexpr auto mode_answers = std::to_array<ModeAnswer>({
    {"cbc", 24, counting_iv,
     "c798487e55a66dd537809791aa72a72157e3ecd6991113436d033ce8c8a59617"
     "f4d850075e11c9ec31f9f7485fe9be86"},
    {"ctr", 16, "ffffffffffffffffffffffffffffffff",
     "9061f81a2bbc75bde6170138ff67ffa4340d4f01e49dd35fd9ff370751d177a6"
     "b4"},
    {"xts", 64, counting_iv,
     "f671a5dce5f78d6ba38de7e8c6df5fd5abc0c04cdc1bcb9efd9646df25914cb2"
     "eca589dcdb4aac86592a15b92d13a1de"},
    {"xts", 32, counting_iv,
     "64814ce2e8278f6203f90624df7d9e03bc42f661b40fe7256a929ce546f3990b"
     "af2dc62e17"},
});

// The key, the IV and the input are 16 zero bytes each.
struct ChainAnswer {
  std::string_view mode;
  bool decrypt;
  std::string_view output;
};

// The first record of each Monte Carlo file of the AES submission, in that file's byte order.
constexpr auto chain_answers = std::to_array<ChainAnswer>({
    {"ecb", false, "90e7a5ba9497fa1bfc00f7d1a3a86a1e"},
    {"ecb", true, "47c6786045bb9d30f4029e7ccccd1cae"},
    {"cbc", false, "9ea101ecebaa41c712bcb0d9bab3e2e4"},
    {"cbc", true, "0c81512847a5c6e7a1b8c7d15efa1acb"},
});

CipherQuestion question_of(const BlockAnswer& source) {
  const Bytes plaintext = counting_bytes(block_bytes, 0, 0x11);
  std::vector<Trial> trials = both_ways(plaintext, parse_hex(source.ciphertext));
  if (!source.after_100_times.empty()) {
    trials.push_back(
        {.input = plaintext, .expected = parse_hex(source.after_100_times), .steps = 100});
  }
  return {.key = counting_bytes(source.key_bytes), .trials = trials};
}

CipherQuestion question_of(const ModeAnswer& source) {
  const Bytes ciphertext = parse_hex(source.ciphertext);
  return {.key = counting_bytes(source.key_bytes, 0x10),
          .iv = parse_hex(source.iv),
          .trials = both_ways(counting_bytes(ciphertext.size()), ciphertext)};
}

CipherQuestion question_of(const ChainAnswer& source) {
  const Bytes zeros(block_bytes);
  return {.key = zeros,
          .iv = zeros,
          .byte_order = ByteOrder::reversed,
          .trials = {{source.decrypt, zeros, parse_hex(source.output), aes_monte_carlo_steps}}};
}

std::optional<CipherFormat::Size> size_for_key(std::size_t key_bytes) {
  if (key_bytes == 0 || key_bytes > most_key_bytes) return std::nullopt;
  return CipherFormat::Size{"serpent", block_bytes};
}

Implementation reference() {
  return {.cipher = [](const Bytes& key, const Bytes& /*tweak*/) { return block_cipher(key); }};
}

}  // namespace

KnownAnswers read_answers(std::string_view content, const std::string& file,
                          const ReadOptions& options) {
  const CipherFormat format{.family = "serpent",
                            .size_for_key = size_for_key,
                            .key_lengths = "1 to 32",
                            .aes_submission_order = ByteOrder::reversed,
                            .reference = reference()};
  return read_cipher_file({content, file}, format, options);
}

KnownAnswers built_in_answers(const std::string& /*revision*/) {
  KnownAnswers answers;
  const auto add = [&](std::string_view mode, const CipherQuestion& question) {
    answers.push_back({{}, "serpent", std::string(mode), reference(), question});
  };
  for (const auto& source : block_answers) add("ecb", question_of(source));
  for (const auto& source : mode_answers) add(source.mode, question_of(source));
  for (const auto& source : chain_answers) add(source.mode, question_of(source));
  return numbered_as_built_in(std::move(answers));
}

}  // namespace roundfold::serpent
