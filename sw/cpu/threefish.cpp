// The key schedule of Threefish, and the one place that chooses its kernel.
#include "roundfold/threefish.hpp"

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/byte_order.hpp"
#include "sw/cpu/modes.hpp"
#include "sw/cpu/threefish_kernels.hpp"

namespace roundfold {
namespace {

cpu::BlockKernels kernels_of([[maybe_unused]] Tier tier, ThreefishRevision revision,
                             std::size_t words, bool decrypts) {
#ifdef ROUNDFOLD_X86_KERNELS
  if (revision == ThreefishRevision::v1_3) {
    if (tier == Tier::avx512) return cpu::threefish_avx512(words, decrypts);
    if (tier == Tier::avx2) return cpu::threefish_avx2(words, decrypts);
  }
#endif
  return cpu::threefish_portable(words, decrypts, revision);
}

void expand_key(ConstBytes key, ThreefishRevision revision, std::uint64_t* subkeys) {
  const std::size_t words = key.size() / 8;
  const std::size_t last = cpu::threefish_last_subkey(words);

  // The key and its parity word, repeated, so that each subkey is a window on them.
  std::array<std::uint64_t, cpu::threefish_last_subkey(16) + 16> repeated;
  repeated[words] = cpu::threefish_parity(revision);
  for (std::size_t i = 0; i < words; ++i) {
    repeated[i] = cpu::load_little_endian(&key[8 * i]);
    repeated[words] ^= repeated[i];
  }
  for (std::size_t i = words + 1; i < last + words; ++i) repeated[i] = repeated[i - words - 1];
  for (std::size_t s = 0; s <= last; ++s) {
    for (std::size_t i = 0; i < words; ++i) subkeys[s * words + i] = repeated[s + i];
    subkeys[(s + 1) * words - 1] += s;
  }
}

}  // namespace

auto Threefish::keyed(bool decrypts) const noexcept {
  return cpu::KeyedCipher{kernels_of(tier(), revision_, words_, decrypts), subkeys_.data(),
                          block_bytes()};
}

Threefish::~Threefish() { forget_key(); }

void Threefish::forget_key() noexcept {
  cpu::wipe(std::span(subkeys_).first((cpu::threefish_last_subkey(words_) + 1) * words_));
  cpu::wipe(tweak_);
  words_ = 0;
}

Status Threefish::set_key(ConstBytes key, ThreefishRevision revision) noexcept {
  forget_key();
  if (key.size() != 32 && key.size() != 64 && key.size() != 128) return Status::bad_key_length;
  if (revision != ThreefishRevision::v1_3 && revision != ThreefishRevision::v1_1) {
    return Status::bad_parameter;
  }
  words_ = key.size() / 8;
  revision_ = revision;
  cpu::without_traces(2 * cpu::small_stack_bytes,
                      [&] { expand_key(key, revision, subkeys_.data()); });
  return Status::ok;
}

Status Threefish::set_tweak(ConstBytes tweak) noexcept {
  if (words_ == 0) return Status::no_key;
  if (tweak.size() != tweak_bytes) return Status::bad_length;
  cpu::without_traces(cpu::small_stack_bytes, [&] {
    const std::uint64_t low = cpu::load_little_endian(tweak.data());
    const std::uint64_t high = cpu::load_little_endian(&tweak[8]);
    const std::array next{low, high, low ^ high};
    for (std::size_t s = 0; s <= cpu::threefish_last_subkey(words_); ++s) {
      subkeys_[(s + 1) * words_ - 3] += next[s % 3] - tweak_[s % 3];
      subkeys_[(s + 1) * words_ - 2] += next[(s + 1) % 3] - tweak_[(s + 1) % 3];
    }
    tweak_ = next;
  });
  return Status::ok;
}

Status Threefish::encrypt_ecb(ConstBytes input, MutableBytes output) const noexcept {
  return cpu::run_ecb(keyed(false), input, output);
}

Status Threefish::decrypt_ecb(ConstBytes input, MutableBytes output) const noexcept {
  return cpu::run_ecb(keyed(true), input, output);
}

Status Threefish::encrypt_cbc(MutableBytes iv, ConstBytes input,
                              MutableBytes output) const noexcept {
  return cpu::encrypt_cbc(keyed(false), iv, input, output);
}

Status Threefish::decrypt_cbc(MutableBytes iv, ConstBytes input,
                              MutableBytes output) const noexcept {
  return cpu::decrypt_cbc(keyed(true), iv, input, output);
}

Status Threefish::crypt_ctr(ConstBytes iv, ConstBytes input, MutableBytes output,
                            std::uint64_t offset) const noexcept {
  return cpu::run_ctr(keyed(false), iv, input, output, offset);
}

}  // namespace roundfold
