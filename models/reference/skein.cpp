#include "models/reference/skein.hpp"

#include <algorithm>

namespace roundfold::skein {
namespace {

using ByteView = std::span<const std::uint8_t>;

template <std::size_t Words>
Block<Words> ubi(Block<Words> chain, ByteView data, Type type, Revision revision) {
  std::size_t position = 0;
  do {
    std::array<std::uint8_t, 8 * Words> block{};
    const bool first = position == 0;
    const std::size_t count = std::min(block.size(), data.size() - position);
    std::ranges::copy(data.subspan(position, count), block.begin());
    position += count;
    chain = compress(chain, make_tweak(position, type, first, position == data.size()),
                     threefish::load_little_endian<Words>(block), revision);
  } while (position < data.size());
  return chain;
}

template <std::size_t Words>
std::vector<std::uint8_t> hash_with(std::size_t output_bits, ByteView key, ByteView message,
                                    Revision revision) {
  Block<Words> chain{};
  if (!key.empty()) chain = ubi(chain, key, Type::key, revision);
  chain = compress(chain, make_tweak(configuration_bytes, Type::configuration, true, true),
                   configuration_block<Words>(output_bits), revision);
  chain = ubi(chain, message, Type::message, revision);

  const Tweak tweak = make_tweak(output_counter_bytes, Type::output, true, true);
  std::vector<std::uint8_t> output;
  for (std::uint64_t counter = 0; 8 * output.size() < output_bits; ++counter) {
    output.resize(output.size() + 8 * Words);
    threefish::store_little_endian(compress<Words>(chain, tweak, {counter}, revision),
                                   std::span(output).last(8 * Words));
  }
  output.resize((output_bits + 7) / 8);
  return output;
}

}  // namespace

std::vector<std::uint8_t> hash(std::size_t state_bits, std::size_t output_bits, ByteView key,
                               ByteView message, Revision revision) {
  if (state_bits == 256) return hash_with<4>(output_bits, key, message, revision);
  if (state_bits == 512) return hash_with<8>(output_bits, key, message, revision);
  return hash_with<16>(output_bits, key, message, revision);
}

}  // namespace roundfold::skein
