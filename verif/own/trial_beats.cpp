#include "verif/own/trial_beats.hpp"

#include <algorithm>

namespace roundfold {
namespace {

Bytes padded_message(Bytes data, const Padding& padding, std::size_t block_bytes) {
  const std::uint64_t bits = 8 * data.size();
  const std::size_t field = padding.length_bytes(block_bytes);
  data.push_back(padding.marker);
  data.resize((data.size() + field + block_bytes - 1) / block_bytes * block_bytes);
  if (!padding.has_length) data.back() |= 0x80;
  for (std::size_t i = 0; i < std::min(field, sizeof bits); ++i) {
    const std::size_t from_end = padding.is_big_endian ? i + 1 : field - i;
    data[data.size() - from_end] = static_cast<std::uint8_t>(bits >> 8 * i);
  }
  return data;
}

}  // namespace

std::vector<TrialBeat> trial_beats(const Message& message, const PortMap& map,
                                   const AdapterShape& shape) {
  const std::size_t width = shape.beat_bytes;
  Bytes data = message.data;
  if (map.padding != nullptr) data = padded_message(data, *map.padding, shape.block_bytes);
  const std::size_t length = data.size();
  const bool ends_empty = length == 0 || (shape.adds_empty_beat && length % width == 0);
  data.resize((length + width - 1) / width * width + (ends_empty ? width : 0));

  const ByteLayout layout = map.layout(PortRole::input);
  const auto places = layout.places(width, width);
  std::vector<TrialBeat> beats;
  for (std::size_t at = 0; at < data.size(); at += width) {
    const auto part = std::span(data).subspan(at, width);
    TrialBeat beat{
        .data = layout.on_port({part.begin(), part.end()}, width),
        .keep = Bytes((width + 7) / 8),
        .tweak = map.layout(PortRole::tweak).on_port(message.tweak, message.tweak.size()),
        .bytes = std::min(width, length - at),
        .decrypt = message.decrypt,
        .first = at == 0,
        .last = at + width == data.size(),
        .ends_block = (at + width) % shape.block_bytes == 0};
    for (std::size_t i = 0; i < beat.bytes; ++i) {
      beat.keep[places[i] / 8] |= static_cast<std::uint8_t>(1U << places[i] % 8);
    }
    beats.push_back(std::move(beat));
  }
  return beats;
}

}  // namespace roundfold
