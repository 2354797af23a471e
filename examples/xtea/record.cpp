#include "record.hpp"

#include <array>
#include <functional>

#include "verif/vectors/any_file.hpp"

namespace roundfold::xtea {
namespace {

constexpr std::size_t block_bytes = 8;
constexpr std::size_t key_bytes = 16;
constexpr std::uint32_t cycles = 32;
constexpr std::uint32_t delta = 0x9E3779B9;

std::uint32_t load_big_endian(std::span<const std::uint8_t> bytes, std::size_t word) {
  std::uint32_t value = 0;
  for (const std::uint8_t byte : bytes.subspan(4 * word, 4)) value = value << 8 | byte;
  return value;
}

// Each of the 64 rounds adds a function of one half to the other.
void transform(const Bytes& key, bool decrypt, std::span<std::uint8_t> block) {
  std::array halves{load_big_endian(block, 0), load_big_endian(block, 1)};
  for (std::uint32_t step = 0; step < 2 * cycles; ++step) {
    const std::uint32_t round = decrypt ? 2 * cycles - 1 - step : step;
    const std::uint32_t side = round % 2;
    const std::uint32_t sum = (round + 1) / 2 * delta;
    const std::uint32_t subkey = sum + load_big_endian(key, (sum >> (11 * side)) % 4);
    const std::uint32_t other = halves[1 - side];
    const std::uint32_t mixed = ((other << 4 ^ other >> 5) + other) ^ subkey;
    halves[side] += decrypt ? -mixed : mixed;
  }
  for (std::size_t i = 0; i < block_bytes; ++i) {
    block[i] = static_cast<std::uint8_t>(halves[i / 4] >> (24 - 8 * (i % 4)));
  }
}

modes::BlockCipher keyed(const Bytes& key, const Bytes& /*tweak*/) {
  const auto direction = [&](bool decrypt) {
    return modes::block_by_block(block_bytes, std::bind_front(transform, key, decrypt));
  };
  return {block_bytes, direction(false), direction(true)};
}

Bytes run_reference(const KeyMaterial& key, const Message& message,
                    const std::string& /*revision*/) {
  const auto run = message.decrypt ? modes::ecb_decrypt : modes::ecb_encrypt;
  return run(keyed(key.bytes, {}), message.data);
}

KnownAnswers built_in_answers(const std::string& /*revision*/) {
  const CipherQuestion question{
      .key = counting_bytes(key_bytes),
      .trials = both_ways(parse_hex("4142434445464748"), parse_hex("497df3d072612cb5"))};
  return numbered_as_built_in({{"", "xtea", "ecb", {.cipher = keyed}, question}});
}

KnownAnswers read_answers(std::string_view text, const std::string& file,
                          const ReadOptions& options) {
  const PlainShape shape{.name = "xtea", .block_bytes = block_bytes, .key_lengths = {key_bytes}};
  return read_any_file(text, file, shape, {.cipher = keyed}, options);
}

}  // namespace

std::vector<Algorithm> records() {
  const Algorithm record{
      .name = "xtea",
      .family = "xtea",
      .kind = Algorithm::Kind::cipher,
      .block_bytes = block_bytes,
      .keys = KeyRule::exactly(key_bytes),
      .reference = run_reference,
      .answers = AnswerSource{{"ecb", "cbc", "ctr"}, built_in_answers, read_answers}};
  return {record};
}

}  // namespace roundfold::xtea
