// The part of a record that runs it on this processor.
#pragma once

#include <functional>
#include <span>

#include "support/files.hpp"
#include "verif/record/message.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold {

// All that a kernel is told before it gets its data.
struct KernelRequest {
  std::string mode;
  std::string revision;
  KeyMaterial key{};
  Bytes iv{};
  Message settings{};
};

// The mode `many` takes its input as this many messages of one length.
inline std::size_t messages_in(const std::string& mode) { return mode == "many" ? 16 : 1; }

// From a message to its ciphertext or digest.
using Kernel = std::function<void(std::span<const std::uint8_t>, std::span<std::uint8_t>)>;

struct CpuKernels {
  Strings modes;  // the usual one first

  // Their hash tells when a timing is stale.
  std::function<std::vector<fs::path>()> sources;

  // The processor must have the tier.
  std::function<Kernel(const KernelRequest&, Tier)> kernel;

  // What a kernel is checked against, for modes other than those of block ciphers.
  std::function<Kernel(const KernelRequest&)> reference{};

  // For a hash, whose known answers can ask for more than a Kernel takes.
  std::function<Bytes(const HashInput&, const std::string& revision, Tier)> hash{};

  // Otherwise one piece of code is the reference and the only kernel.
  bool has_tiers = true;

  // The name and version of someone else's that does the work. It takes whole bytes only.
  std::string library{};

  // For kernels that are compiled apart and run in another process, where they must be timed.
  struct Elsewhere {
    std::string compiler;
    std::string flags;
    std::function<double(const KernelRequest&, std::span<const std::uint8_t>, std::size_t calls)>
        nanoseconds;
  };
  std::optional<Elsewhere> elsewhere{};
};

}  // namespace roundfold
