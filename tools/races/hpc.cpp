// Our HPC, in units of the yardstick.
#include "roundfold/hpc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "sw/cpu/byte_order.hpp"
#include "tools/races/contender.hpp"

namespace roundfold::peers {
namespace {

constexpr std::array<std::size_t, 2> compared_bits{128, 512};

// Just above a power of two, half of each visiting order lies outside the block.
constexpr std::array<std::size_t, 11> extended_bytes{
    128, 256, 1024, 4096, 16384, 16392, 65536, 262144, 1048576, 4194304, 16777216};

// The inputs of the author's len-scan-1200, whose plaintext is "a" and then zeros.
constexpr std::array<std::uint8_t, 1> key{'x'};
constexpr std::array<std::uint8_t, Hpc::spice_bytes> spice{1};

// The first word of its ciphertext, by the block's bits.
const std::map<std::size_t, std::uint64_t> published_words{{128, 0x662E608D93FC9607},
                                                           {512, 0xF7291FD61F4A105F},
                                                           {1024, 0x6C89020694630CA1},
                                                           {1200, 0xF366AFD74E95D132}};

struct Workload {
  Workload(std::size_t bits, std::size_t bytes, Tier tier)
      : block_bytes(bits / 8), input(counting_bytes(bytes)), output(bytes) {
    ok = cipher.use_tier(tier) == Status::ok &&
         cipher.set_key(key, {bits}, {.revision = HpcRevision::v1998}) == Status::ok;
  }

  void note(Status status) { ok = ok && status == Status::ok; }

  void ecb() { note(cipher.encrypt_ecb(spice, input, output)); }
  void spice_counter() { note(cipher.encrypt_spice_counter(spice, input, output)); }

  // A call for each block. The processor may start one before the last has ended.
  void one_block() {
    const std::span from(input);
    const std::span to(output);
    for (std::size_t at = 0; at < from.size(); at += block_bytes) {
      note(cipher.encrypt_ecb(spice, from.subspan(at, block_bytes), to.subspan(at, block_bytes)));
    }
  }

  // Likewise, but each block is the ciphertext of the last.
  void chained() {
    const auto block = std::span(output).first(block_bytes);
    for (std::size_t at = 0; at < output.size(); at += block_bytes) {
      note(cipher.encrypt_ecb(spice, block, block));
    }
  }

  Hpc cipher;
  std::size_t block_bytes;
  Bytes input;
  Bytes output;
  bool ok;
};

bool gives_published_answers(Tier tier) {
  return std::ranges::all_of(published_words, [&](const auto& answer) {
    Workload work(answer.first, answer.first / 8, tier);
    std::ranges::fill(work.input, 0);
    work.input.front() = 'a';
    work.ecb();
    return work.ok && cpu::load_little_endian(work.output.data()) == answer.second;
  });
}

// Lone blocks give the published answers, and take the whole message back to its plaintext.
bool is_right(Workload work, bool counts) {
  counts ? work.spice_counter() : work.ecb();
  std::array own_spice = spice;
  for (std::size_t at = 0; at < work.output.size(); at += work.block_bytes) {
    const auto block = std::span(work.output).subspan(at, work.block_bytes);
    work.note(work.cipher.decrypt_ecb(own_spice, block, block));
    if (counts) cpu::store_little_endian(2 + at / work.block_bytes, own_spice.data());
  }
  return work.ok && work.output == work.input && gives_published_answers(work.cipher.tier());
}

Contender contender(const std::string& name, const Workload& source, void (Workload::*run)(),
                    Tier tier) {
  const auto work = std::make_shared<Workload>(source);
  return {name, source.input.size(), [=] { (*work.*run)(); },
          [=] { return is_right(*work, run == &Workload::spice_counter); }, tier};
}

std::string name_of(std::size_t bits, std::string_view way) {
  return fmt::format("hpc-{}/{}", bits, way);
}

std::string mode_on(std::string_view mode, Tier tier) {
  return fmt::format("{}/{}", mode, tier_name(tier));
}

std::string extended_name(std::size_t bytes) { return fmt::format("hpc-extended/{}", bytes); }

}  // namespace

Contenders hpc_contenders() {
  Contenders contenders;
  for (const std::size_t bits : compared_bits) {
    const auto add = [&](const std::string& way, void (Workload::*run)(), Tier tier) {
      contenders.push_back(contender(name_of(bits, way), {bits, message_bytes, tier}, run, tier));
    };
    for (const Tier tier : all_tiers) add(mode_on("ecb", tier), &Workload::ecb, tier);
    add(mode_on("spice-counter", best_tier()), &Workload::spice_counter, best_tier());
    add("one-block", &Workload::one_block, best_tier());
    add("chained", &Workload::chained, best_tier());
  }
  for (const std::size_t bytes : extended_bytes) {
    const Workload work(8 * bytes, bytes, best_tier());
    contenders.push_back(contender(extended_name(bytes), work, &Workload::ecb, best_tier()));
  }
  return contenders;
}

void print_hpc_ratios(const NsPerByte& times) {
  const auto unit = times.find(yardstick_name);
  const auto is_hpc = [](const auto& entry) { return entry.first.starts_with("hpc"); };
  if (unit == times.end() || std::ranges::none_of(times, is_hpc)) return;
  const auto cell = [&](const std::string& name) {
    if (!times.contains(name)) return fmt::format("{:>24}", "-");
    const double ns = times.at(name);
    return fmt::format("{:7.3f} ns/byte {:6.3f} Y", ns, ns / unit->second);
  };

  fmt::print("\nMedian wall time at {} bytes. Y is Serpent-CTR in libgcrypt {}: {:.3f} ns/byte\n",
             message_bytes, gcrypt.version(), unit->second);
  fmt::print("{:<22}{:>24}  {:>24}\n", "HPC", "128-bit blocks", "512-bit blocks");
  std::vector<std::string> ways;
  for (const Tier tier : all_tiers) {
    if (tier_supported(tier)) ways.push_back(mode_on("ecb", tier));
  }
  ways.insert(ways.end(), {mode_on("spice-counter", best_tier()), "one-block", "chained"});
  for (const auto& way : ways) {
    fmt::print("{:<22}{}  {}\n", way, cell(name_of(128, way)), cell(name_of(512, way)));
  }

  fmt::print("\nOne Extended block, by its bytes\n");
  for (const std::size_t bytes : extended_bytes) {
    fmt::print("{:<22}{}\n", bytes, cell(extended_name(bytes)));
  }
}

}  // namespace roundfold::peers
