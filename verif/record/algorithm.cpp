#include "verif/record/algorithm.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace roundfold {

KeyRule KeyRule::one_of(std::vector<std::size_t> lengths) {
  if (lengths.empty()) return {};
  const std::size_t usual = lengths.front();
  std::ranges::sort(lengths);
  return {lengths.front(), usual, lengths.back(), lengths};
}

bool KeyRule::allows(std::size_t bytes) const {
  if (!only.empty()) return std::ranges::binary_search(only, bytes);
  return bytes >= least_bytes && bytes <= most_bytes;
}

std::string KeyRule::describe() const {
  if (is_fixed()) return std::to_string(most_bytes);
  if (only.empty()) return fmt::format("{} to {}", least_bytes, most_bytes);
  Strings lengths;
  for (const std::size_t bytes : only) lengths.push_back(std::to_string(bytes));
  return roundfold::one_of(lengths);
}

std::string Algorithm::current_revision() const {
  return revisions.empty() ? "" : revisions.front();
}

std::vector<mcu::Kernel> Algorithm::kernels_for(const std::string& target) const {
  std::vector<mcu::Kernel> kernels = small_kernels;
  std::erase_if(kernels, [&](const mcu::Kernel& kernel) { return kernel.target != target; });
  for (mcu::Kernel& kernel : kernels) kernel.algorithm = this;
  return kernels;
}

Kernel Algorithm::reference_kernel(const KernelRequest& request) const {
  if (cpu && cpu->reference) return cpu->reference(request);
  const auto keying = [this, request](const Bytes& key) {
    const auto direction = [&](bool decrypt) {
      return [=, this](std::span<std::uint8_t> blocks) {
        Message message = request.settings;
        message.data.assign(blocks.begin(), blocks.end());
        message.decrypt = decrypt;
        std::ranges::copy(reference({key}, message, request.revision), blocks.begin());
      };
    };
    return modes::BlockCipher{block_bytes, direction(false), direction(true)};
  };
  return [=](auto input, auto output) {
    const Bytes result = modes::run_named(request.mode, request.settings.decrypt, keying,
                                          request.key.bytes, request.iv, input);
    std::ranges::copy(result, output.begin());
  };
}

std::optional<std::string> Algorithm::hash_refusal(const HashInput& input) const {
  if (!takes_any_digest_size && input.digest_bits != digest_bits) {
    return fmt::format("the record's digest has {} bits, and that of {} has {}", input.digest_bits,
                       name, digest_bits);
  }
  // That is the longest message of the SHA-3 competition's files.
  if (origin && input.bits / 8 > 1024 * mebibyte / std::max<std::uint64_t>(input.repeats, 1)) {
    return "a message of over 1 GiB is too long to hand over in one piece";
  }
  if (input.bits % 8 == 0 || !cpu || cpu->library.empty()) return std::nullopt;
  return fmt::format("{} comes from {}, which takes whole bytes only", name, cpu->library);
}

const AnswerSource& Algorithm::required_answers() const {
  if (!answers) throw InputError(name + " has no known answers, and no reader of vector files");
  return *answers;
}

const Hardware& Algorithm::required_hardware() const {
  if (hardware != nullptr) return *hardware;
  throw InputError(name + " has no cores; sim, kat and synth take your own with --rtl FILE...");
}

const CpuKernels& Algorithm::required_cpu() const {
  if (!cpu) throw InputError(name + " has no CPU kernels");
  return *cpu;
}

std::string Algorithm::checked_revision(const std::string& revision) const {
  if (revision.empty()) return current_revision();
  if (revisions.empty()) {
    throw InputError(name + " has no revisions; an earlier version has a name of its own");
  }
  require_known("revision", revision, revisions);
  return revision;
}

std::string Algorithm::checked_mode(const std::string& mode) const {
  const Strings& modes = required_cpu().modes;
  if (mode.empty()) return modes.front();
  require_known("mode", lower(mode), modes);
  return lower(mode);
}

void Algorithm::require_key_length(std::size_t bytes) const {
  if (keys.allows(bytes)) return;
  if (keys.most_bytes == 0) throw InputError(name + " takes no key");
  throw InputError(fmt::format("{} has keys of {} bytes, not {}", name, keys.describe(), bytes));
}

void Algorithm::require_digest_bits(std::uint64_t bits) const {
  if (bits == 0) return;
  if (!is_hash()) throw InputError("--digest-bits is for hashes, and " + name + " is a cipher");
  if (takes_any_digest_size || bits == digest_bits) return;
  throw InputError(
      fmt::format("--digest-bits: {} has digests of {} bits, not {}", name, digest_bits, bits));
}

}  // namespace roundfold
