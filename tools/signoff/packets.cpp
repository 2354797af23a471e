#include "tools/signoff/packets.hpp"

#include <algorithm>
#include <bit>

namespace roundfold::signoff {
namespace {

class PacketMaker {
 public:
  PacketMaker(const Design& design, const CoreFacts& core, const KeyMaterial& key, Random& random)
      : design_(design),
        core_(core),
        key_(key),
        random_(random),
        beat_bytes_(core.bits_of("in_data_i") / 8) {}

  Packet make() {
    if (core_.is_hash()) {
      add_hashed_message();
    } else if (core_.takes_any_block()) {
      add_block_of_any_size();
    } else {
      add_blocks();
    }
    if (beat_bytes_ > 1 && one_in(8)) spoil_a_beat();
    add_empty_beats();
    return packet_;
  }

 private:
  bool one_in(std::uint64_t times) { return random_() % times == 0; }
  [[nodiscard]] std::uint64_t full_keep() const { return (std::uint64_t{1} << beat_bytes_) - 1; }

  // Bit 0 decrypts, and the tweak lies above it.
  static Bytes user_bits(bool decrypt, const Bytes& tweak) {
    Bytes user{static_cast<std::uint8_t>(decrypt ? 1 : 0)};
    for (const std::uint8_t byte : tweak) {
      user.back() |= static_cast<std::uint8_t>(byte << 1);
      user.push_back(byte >> 7);
    }
    return user;
  }

  void add_beats(const Bytes& bytes, const Bytes& user) {
    for (std::size_t start = 0; start < bytes.size(); start += beat_bytes_) {
      const std::size_t kept = std::min(beat_bytes_, bytes.size() - start);
      StreamBeat beat{random_bytes(beat_bytes_, random_), (std::uint64_t{1} << kept) - 1, user};
      std::copy_n(&bytes[start], kept, beat.data.begin());
      packet_.beats.push_back(beat);
    }
  }

  void add_hashed_message() {
    const Message message{.data = random_bytes(random_length(core_.block_bytes, random_), random_),
                          .digest_bits = core_.traits.digest_bits};
    add_beats(message.data, {});
    const std::size_t ids = core_.traits.ids;
    packet_.id = random_() % (ids == 1 ? 1 : std::bit_ceil(ids));
    if (packet_.id < ids) {
      packet_.answer = design_.result(key_, message).value();
    } else {
      packet_.is_error = packet_.has_bad_beat = true;
    }
  }

  // Sends all but the last `missing` bytes, which count as zeros. Returns the core's result.
  std::optional<Bytes> add_block(std::size_t bytes, std::size_t missing) {
    const auto lead = static_cast<std::ptrdiff_t>(core_.lead_bytes());
    Bytes input = random_bytes(core_.lead_bytes() + bytes, random_);
    std::fill_n(input.rbegin(), missing, 0);
    const Bytes port_tweak = random_bytes(core_.bits_of("in_tweak_i") / 8, random_);
    const Message message{
        .data = {input.begin() + lead, input.end()},
        .tweak = lead == 0 ? port_tweak : Bytes(input.begin(), input.begin() + lead),
        .decrypt = one_in(core_.traits.decrypts ? 2 : 16)};
    input.resize(input.size() - missing);
    add_beats(input, user_bits(message.decrypt, port_tweak));
    if (message.decrypt && !core_.traits.decrypts) return std::nullopt;
    std::optional<Bytes> result = design_.result(key_, message);
    if (result) result->resize(bytes);
    return result;
  }

  void add_block_of_any_size() {
    if (one_in(8)) {
      add_block(0, 1 + random_() % core_.lead_bytes());
      packet_.is_error = true;
      return;
    }
    const std::size_t most = std::stoul(design_.setting("buffer")) / 8;
    const auto result = add_block(random_() % (one_in(4) ? most + most / 4 : 20), 0);
    packet_.answer = result.value_or(Bytes{});
    packet_.is_error = !result;
  }

  void add_blocks() {
    const std::size_t input_bytes = core_.lead_bytes() + core_.block_bytes;
    for (std::size_t left = random_() % 5; left > 0; --left) {
      const bool is_short = left == 1 && one_in(4);
      const auto result =
          add_block(core_.block_bytes, is_short ? 1 + random_() % (input_bytes - 1) : 0);
      const Bytes block = result.value_or(Bytes(core_.block_bytes));
      packet_.answer.insert(packet_.answer.end(), block.begin(), block.end());
      packet_.is_error |= is_short || !result;
    }
  }

  // Makes a gap in a full beat, or shortens one that is not the last.
  void spoil_a_beat() {
    if (packet_.beats.empty()) return;
    const std::size_t place = random_() % packet_.beats.size();
    StreamBeat& beat = packet_.beats[place];
    if (beat.keep != full_keep()) return;
    const bool is_last = place + 1 == packet_.beats.size();
    beat.keep ^= std::uint64_t{1} << random_() % (is_last ? beat_bytes_ - 1 : beat_bytes_);
    packet_.is_error = packet_.has_bad_beat = true;

    if (core_.takes_any_block()) return packet_.answer.clear();
    const std::size_t input_bytes = core_.lead_bytes() + core_.block_bytes;
    const std::size_t good_blocks = core_.is_hash() ? 0 : place * beat_bytes_ / input_bytes;
    const std::size_t size = packet_.answer.size();
    packet_.answer.resize(good_blocks * core_.block_bytes);
    packet_.answer.resize(size);
  }

  void add_empty_beats() {
    std::vector<StreamBeat>& beats = packet_.beats;
    const StreamBeat empty{random_bytes(beat_bytes_, random_), 0, {}};
    if (!beats.empty() && one_in(4)) {
      beats.insert(beats.begin() + static_cast<std::ptrdiff_t>(random_() % beats.size()), empty);
    }
    if (beats.empty() || (beats.back().keep == full_keep() && one_in(4))) beats.push_back(empty);
  }

  const Design& design_;
  const CoreFacts& core_;
  const KeyMaterial& key_;
  Random& random_;
  std::size_t beat_bytes_;
  Packet packet_;
};

}  // namespace

Packet random_packet(const Design& design, const CoreFacts& core, const KeyMaterial& key,
                     Random& random) {
  return PacketMaker(design, core, key, random).make();
}

}  // namespace roundfold::signoff
