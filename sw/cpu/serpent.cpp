// Serpent's contexts, and the one place that chooses its kernel.
#include "roundfold/serpent.hpp"

#include <algorithm>

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/modes.hpp"
#include "sw/cpu/serpent_kernels.hpp"

namespace roundfold {
namespace {

cpu::BlockKernels kernels_of([[maybe_unused]] Tier tier, bool decrypts) {
#ifdef ROUNDFOLD_X86_KERNELS
  if (tier == Tier::avx512) return cpu::serpent_avx512(decrypts);
  if (tier == Tier::avx2) return cpu::serpent_avx2(decrypts);
#endif
  return cpu::serpent_portable(decrypts);
}

}  // namespace

auto Serpent::keyed(Tier tier, bool decrypts) const noexcept {
  return cpu::KeyedCipher{kernels_of(tier, decrypts), subkeys_.data(), keyed_ ? block_bytes : 0};
}

Serpent::~Serpent() { forget_key(); }

void Serpent::forget_key() noexcept {
  cpu::wipe(subkeys_);
  keyed_ = false;
}

Status Serpent::set_key(ConstBytes key) noexcept {
  if (key.empty() || key.size() > most_key_bytes) {
    forget_key();
    return Status::bad_key_length;
  }
  cpu::without_traces(cpu::small_stack_bytes, [&] {
    std::array<std::uint8_t, most_key_bytes> padded{};
    std::ranges::copy(key, padded.begin());
    if (key.size() < most_key_bytes) padded[key.size()] = 1;
    cpu::serpent_expand_key(padded.data(), subkeys_.data());
  });
  keyed_ = true;
  return Status::ok;
}

Status Serpent::encrypt_ecb(ConstBytes input, MutableBytes output) const noexcept {
  return cpu::run_ecb(keyed(tier(), false), input, output);
}

Status Serpent::decrypt_ecb(ConstBytes input, MutableBytes output) const noexcept {
  return cpu::run_ecb(keyed(tier(), true), input, output);
}

Status Serpent::encrypt_cbc(MutableBytes iv, ConstBytes input, MutableBytes output) const noexcept {
  return cpu::encrypt_cbc(keyed(tier(), false), iv, input, output);
}

Status Serpent::decrypt_cbc(MutableBytes iv, ConstBytes input, MutableBytes output) const noexcept {
  return cpu::decrypt_cbc(keyed(tier(), true), iv, input, output);
}

Status Serpent::crypt_ctr(ConstBytes iv, ConstBytes input, MutableBytes output,
                          std::uint64_t offset) const noexcept {
  return cpu::run_ctr(keyed(tier(), false), iv, input, output, offset);
}

Status SerpentXts::set_key(ConstBytes keys) noexcept {
  // An odd length gives both an empty key, which they refuse.
  const std::size_t half = keys.size() % 2 == 0 ? keys.size() / 2 : 0;
  const Status status = data_cipher_.set_key(keys.first(half));
  return std::max(status, tweak_cipher_.set_key(keys.last(half)));
}

Status SerpentXts::run(bool decrypts, ConstBytes tweak, ConstBytes input, MutableBytes output,
                       std::uint64_t offset) const noexcept {
  const cpu::XtsCiphers ciphers{data_cipher_.keyed(tier(), decrypts),
                                tweak_cipher_.keyed(tier(), false), decrypts};
  return cpu::run_xts(ciphers, tweak, input, output, offset);
}

Status SerpentXts::encrypt(ConstBytes tweak, ConstBytes input, MutableBytes output,
                           std::uint64_t offset) const noexcept {
  return run(false, tweak, input, output, offset);
}

Status SerpentXts::decrypt(ConstBytes tweak, ConstBytes input, MutableBytes output,
                           std::uint64_t offset) const noexcept {
  return run(true, tweak, input, output, offset);
}

}  // namespace roundfold
