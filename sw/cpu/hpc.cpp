// HPC's checks and backup cycles, and the one place that chooses its kernel.
#include "roundfold/hpc.hpp"

#include "sw/cpu/buffers.hpp"
#include "sw/cpu/hpc_kernels.hpp"

namespace roundfold {
namespace {

constexpr std::uint32_t most_backup = 0xFFFFFFF;

std::uint64_t bytes_in(std::uint64_t bits) { return bits / 8 + (bits % 8 != 0 ? 1 : 0); }

std::size_t sub_cipher_for(std::uint64_t bits) {
  if (bits <= cpu::hpc_tiny_bits) return 1;
  if (bits <= cpu::hpc_short_bits) return 2;
  if (bits <= cpu::hpc_medium_bits) return 3;
  return bits <= cpu::hpc_long_bits ? 4 : 5;
}

constexpr std::size_t table_start(std::size_t sub_cipher) {
  return (sub_cipher - 1) * cpu::hpc_expanded_words;
}

// For a sub-cipher, or with 0 for the key expansion.
std::size_t backup_count(std::uint32_t backup, std::size_t sub_cipher) {
  return backup % 16 + (backup >> (4 * sub_cipher + 4)) % 16;
}

void dispatch([[maybe_unused]] Tier tier, cpu::HpcCall call) {
  if (call.bits <= cpu::hpc_tiny_bits) return cpu::hpc_tiny(call);
#ifdef ROUNDFOLD_X86_KERNELS
  if (tier == Tier::avx512) cpu::hpc_avx512(call);
  if (tier != Tier::portable) cpu::hpc_avx2(call);
#endif
  cpu::hpc_portable(call);
}

void run_cycles(Tier tier, cpu::HpcCall& call, std::size_t last_cycle) {
  for (std::size_t k = 0; k <= last_cycle; ++k) {
    call.cycle = call.decrypt ? last_cycle - k : k;
    dispatch(tier, call);
    call.input = call.output;
  }
}

Status run_without_traces(std::uint64_t bits, bool is_lone, auto run) {
  Status status = Status::ok;
  cpu::without_traces(cpu::hpc_stack_bytes(bits, is_lone), [&] { status = run(); });
  return status;
}

}  // namespace

Hpc::~Hpc() { forget_key(); }

void Hpc::forget_key() noexcept {
  static_assert(std::tuple_size_v<decltype(tables_)> == table_start(6));
  if (!sizes_) return;
  const std::size_t start = table_start(sub_cipher_for(sizes_->least_bits));
  const std::size_t end = table_start(sub_cipher_for(sizes_->most_bits) + 1);
  cpu::wipe(std::span(tables_).subspan(start, end - start));
  sizes_.reset();
  block_bits_ = 0;
  lone_bytes_ = no_size;
}

Status Hpc::set_key(ConstBytes key, HpcBlockSizes sizes, const HpcKeyOptions& options) noexcept {
  forget_key();
  const std::uint64_t key_bits = options.key_bits.value_or(8 * std::uint64_t{key.size()});
  const bool repaired = options.revision == HpcRevision::v1999;
  if (bytes_in(key_bits) != key.size()) return Status::bad_key_length;
  if (sizes.least_bits > sizes.most_bits || sizes.most_bits > most_block_bits) {
    return Status::bad_block_size;
  }
  if (options.backup > most_backup || (!repaired && options.revision != HpcRevision::v1998)) {
    return Status::bad_parameter;
  }

  const cpu::HpcKey source{key, key_bits, repaired, backup_count(options.backup, 0)};
  const std::size_t last = sub_cipher_for(sizes.most_bits);
  cpu::without_traces(cpu::small_stack_bytes, [&] {
    for (std::size_t c = sub_cipher_for(sizes.least_bits); c <= last; ++c) {
      cpu::hpc_expand_key(source, c, &tables_[table_start(c)]);
    }
  });
  sizes_ = sizes;
  backup_ = options.backup;
  return use_block_bits(sizes.least_bits);
}

Status Hpc::use_block_bits(std::uint64_t bits) noexcept {
  if (!sizes_) return Status::no_key;
  if (bits < sizes_->least_bits || bits > sizes_->most_bits) return Status::bad_block_size;
  block_bits_ = bits;
  table_at_ = table_start(sub_cipher_for(bits));
  lone_bytes_ = no_size;
  if (bits > cpu::hpc_tiny_bits && backup_count(backup_, sub_cipher_for(bits)) == 0) {
    lone_bytes_ = bytes_in(bits);
    block_kernels_ = {cpu::hpc_block_kernel(bits, false), cpu::hpc_block_kernel(bits, true)};
  }
  return Status::ok;
}

template <bool Decrypt, bool Counts>
Status Hpc::run(Spice spice, ConstBytes input, MutableBytes output) const noexcept {
  if (input.size() != lone_bytes_ || output.size() != lone_bytes_ ||
      cpu::overlap_in_part(input.data(), output.data(), lone_bytes_)) [[unlikely]] {
    return run_any<Decrypt, Counts>(spice, input, output);
  }
  return block_kernels_[Decrypt](&tables_[table_at_], spice.data(), input.data(), block_bits_,
                                 output.data(), 0);
}

// Kept out of `run`, which then needs no frame.
template <bool Decrypt, bool Counts>
[[gnu::noinline]] Status Hpc::run_any(Spice spice, ConstBytes input,
                                      MutableBytes output) const noexcept {
  if (!sizes_) return Status::no_key;
  const std::uint64_t block_bytes = bytes_in(block_bits_);
  const Status status = cpu::check_buffers(input, output, block_bytes);
  if (status != Status::ok || input.empty()) return status;

  cpu::HpcCall call{.bits = block_bits_,
                    .decrypt = Decrypt,
                    .cycle = 0,
                    .table = &tables_[table_at_],
                    .spice = {},
                    .counter_step = Counts ? 1 : 0,
                    .input = input.data(),
                    .output = output.data(),
                    .blocks = static_cast<std::size_t>(input.size() / block_bytes)};
  std::memcpy(call.spice.data(), spice.data(), spice_bytes);
  run_cycles(tier(), call, backup_count(backup_, sub_cipher_for(block_bits_)));
  return Status::ok;
}

// A cycle walk takes many of these steps, and erases their traces once.
template Status Hpc::run<false, false>(Spice, ConstBytes, MutableBytes) const noexcept;
template Status Hpc::run<true, false>(Spice, ConstBytes, MutableBytes) const noexcept;

Status Hpc::encrypt_ecb(Spice spice, ConstBytes input, MutableBytes output) const noexcept {
  return run_without_traces(block_bits_, input.size() == lone_bytes_,
                            [&] { return run<false, false>(spice, input, output); });
}

Status Hpc::decrypt_ecb(Spice spice, ConstBytes input, MutableBytes output) const noexcept {
  return run_without_traces(block_bits_, input.size() == lone_bytes_,
                            [&] { return run<true, false>(spice, input, output); });
}

Status Hpc::encrypt_spice_counter(Spice spice, ConstBytes input,
                                  MutableBytes output) const noexcept {
  return run_without_traces(block_bits_, input.size() == lone_bytes_,
                            [&] { return run<false, true>(spice, input, output); });
}

Status Hpc::decrypt_spice_counter(Spice spice, ConstBytes input,
                                  MutableBytes output) const noexcept {
  return run_without_traces(block_bits_, input.size() == lone_bytes_,
                            [&] { return run<true, true>(spice, input, output); });
}

}  // namespace roundfold
