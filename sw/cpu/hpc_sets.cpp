// HPC on ranges and alphabets, by cycle walking. A walk from a member must end, if only by coming
// back to it.
#include <algorithm>
#include <bit>

#include "roundfold/hpc.hpp"
#include "sw/cpu/buffers.hpp"
#include "sw/cpu/hpc_kernels.hpp"

namespace roundfold {
namespace {

using Direction = Status (Hpc::*)(Hpc::Spice, ConstBytes, MutableBytes) const noexcept;

// Without a key every call fails, so an empty one tells.
bool has_key(const Hpc& cipher, Direction direction, Hpc::Spice spice) {
  return (cipher.*direction)(spice, {}, {}) == Status::ok;
}

std::size_t walk_stack_bytes(const Hpc& cipher) {
  return cpu::hpc_stack_bytes(cipher.block_bits(), false) + cpu::small_stack_bytes;
}

template <typename IsMember>
Status walk(const Hpc& cipher, Direction direction, Hpc::Spice spice, MutableBytes block,
            IsMember is_member) {
  for (;;) {
    const Status status = (cipher.*direction)(spice, block, block);
    if (status != Status::ok || is_member()) return status;
  }
}

Status run_in_range(const Hpc& cipher, Direction direction, Hpc::Spice spice, ConstBytes largest,
                    MutableBytes number) {
  if (!has_key(cipher, direction, spice)) return Status::no_key;
  const std::uint64_t bits = cipher.block_bits();
  if (largest.size() != (bits + 7) / 8 || number.size() != largest.size()) {
    return Status::bad_length;
  }
  if (bits > 0 && largest.back() >> ((bits - 1) % 8) != 1) return Status::bad_block_size;
  if (cpu::overlap(largest, number)) return Status::overlapping_buffers;
  const auto is_member = [&] {
    return !std::lexicographical_compare(largest.rbegin(), largest.rend(), number.rbegin(),
                                         number.rend());
  };
  if (!is_member()) return Status::not_a_member;
  Status status = Status::ok;
  cpu::without_traces(walk_stack_bytes(cipher),
                      [&] { status = walk(cipher, direction, spice, number, is_member); });
  return status;
}

Status run_on_text(const Hpc& cipher, Direction direction, Hpc::Spice first_spice,
                   ConstBytes alphabet, MutableBytes text, HpcOthers others) {
  if (!has_key(cipher, direction, first_spice)) return Status::no_key;
  if (alphabet.empty() || (others != HpcOthers::refused && others != HpcOthers::unchanged)) {
    return Status::bad_parameter;
  }
  if (std::uint64_t(std::bit_width(std::ranges::max(alphabet))) != cipher.block_bits()) {
    return Status::bad_block_size;
  }
  std::array<bool, 256> is_member{};
  for (const std::uint8_t character : alphabet) is_member[character] = true;
  if (others == HpcOthers::refused &&
      !std::ranges::all_of(text, [&](std::uint8_t character) { return is_member[character]; })) {
    return Status::not_a_member;
  }
  if (cipher.block_bits() == 0) return Status::ok;

  Status status = Status::ok;
  cpu::without_traces(walk_stack_bytes(cipher), [&] {
    std::array<std::uint8_t, Hpc::spice_bytes> spice;
    std::ranges::copy(first_spice, spice.begin());
    for (std::uint8_t& character : text) {
      cpu::store_little_endian(cpu::load_little_endian(spice.data()) + 1, spice.data());
      if (!is_member[character]) continue;
      status =
          walk(cipher, direction, spice, {&character, 1}, [&] { return is_member[character]; });
      if (status != Status::ok) return;
    }
  });
  return status;
}

}  // namespace

Status Hpc::encrypt_in_range(Spice spice, ConstBytes largest, MutableBytes number) const noexcept {
  return run_in_range(*this, &Hpc::run<false, false>, spice, largest, number);
}

Status Hpc::decrypt_in_range(Spice spice, ConstBytes largest, MutableBytes number) const noexcept {
  return run_in_range(*this, &Hpc::run<true, false>, spice, largest, number);
}

Status Hpc::encrypt_text(Spice spice, ConstBytes alphabet, MutableBytes text,
                         HpcOthers others) const noexcept {
  return run_on_text(*this, &Hpc::run<false, false>, spice, alphabet, text, others);
}

Status Hpc::decrypt_text(Spice spice, ConstBytes alphabet, MutableBytes text,
                         HpcOthers others) const noexcept {
  return run_on_text(*this, &Hpc::run<true, false>, spice, alphabet, text, others);
}

}  // namespace roundfold
