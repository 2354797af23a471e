// The key schedule of Threefish, and the one place that chooses its kernel.
#include "roundfold/threefish.hpp"

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/threefish_kernels.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t key_parity = 0x1BD11BDAA9FC1A22;

template <std::size_t Bytes>
std::array<std::uint64_t, Bytes / 8 + 1> extend(std::span<const std::uint8_t, Bytes> bytes,
                                                std::uint64_t parity) {
  std::array<std::uint64_t, Bytes / 8 + 1> words{};
  for (std::size_t i = 0; i < Bytes / 8; ++i) {
    words[i] = cpu::load_little_endian(bytes.data() + 8 * i);
    parity ^= words[i];
  }
  words.back() = parity;
  return words;
}

Status run_ecb([[maybe_unused]] Tier tier, std::size_t words, bool decrypt,
               const std::uint64_t* subkeys, std::span<const std::uint8_t> input,
               std::span<std::uint8_t> output) {
  const Status status = cpu::check_buffers(input, output, 8 * words);
  if (status != Status::ok) return status;

  cpu::ThreefishCall call{.words = words,
                          .decrypt = decrypt,
                          .subkeys = subkeys,
                          .input = input.data(),
                          .output = output.data(),
                          .blocks = input.size() / (8 * words)};
#ifdef ROUNDFOLD_X86_KERNELS
  if (tier == Tier::avx512) cpu::threefish_avx512(call);
  if (tier != Tier::portable) cpu::threefish_avx2(call);
#endif
  cpu::threefish_portable(call);
  return Status::ok;
}

}  // namespace

template <std::size_t Bits>
Threefish<Bits>::Threefish(std::span<const std::uint8_t, block_bytes> key,
                           std::span<const std::uint8_t, tweak_bytes> tweak) noexcept {
  constexpr std::size_t words = Bits / 64;
  auto extended_key = extend(key, key_parity);
  auto extended_tweak = extend(tweak, 0);
  for (std::size_t s = 0; s < subkey_count; ++s) {
    std::uint64_t* subkey = &subkeys_[s * words];
    for (std::size_t i = 0; i < words; ++i) subkey[i] = extended_key[(s + i) % (words + 1)];
    subkey[words - 3] += extended_tweak[s % 3];
    subkey[words - 2] += extended_tweak[(s + 1) % 3];
    subkey[words - 1] += s;
  }
  cpu::wipe(extended_key);
  cpu::wipe(extended_tweak);
}

template <std::size_t Bits>
Threefish<Bits>::~Threefish() {
  cpu::wipe(subkeys_);
}

template <std::size_t Bits>
Status Threefish<Bits>::use_tier(Tier tier) noexcept {
  if (!tier_supported(tier)) return Status::unsupported_tier;
  tier_ = tier;
  return Status::ok;
}

template <std::size_t Bits>
Status Threefish<Bits>::encrypt_ecb(std::span<const std::uint8_t> input,
                                    std::span<std::uint8_t> output) const noexcept {
  return run_ecb(tier_, Bits / 64, false, subkeys_.data(), input, output);
}

template <std::size_t Bits>
Status Threefish<Bits>::decrypt_ecb(std::span<const std::uint8_t> input,
                                    std::span<std::uint8_t> output) const noexcept {
  return run_ecb(tier_, Bits / 64, true, subkeys_.data(), input, output);
}

template class Threefish<256>;
template class Threefish<512>;
template class Threefish<1024>;

}  // namespace roundfold
