// HPC on blocks of any size, a whole file, a range of numbers, or an alphabet.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <set>

#include "algorithms/common/library_calls.hpp"
#include "app/cli/files/alphabet.hpp"
#include "app/cli/files/filter.hpp"
#include "app/cli/files/number_range.hpp"
#include "app/cli/files/options.hpp"
#include "app/measure/software_point.hpp"
#include "roundfold/hpc.hpp"

namespace roundfold {
namespace {

using Spice = std::array<std::uint8_t, Hpc::spice_bytes>;

constexpr std::uint64_t usual_block_bits = 128;

// All that the flags say, but the size of a block.
class HpcArguments {
 public:
  HpcArguments(const Arguments& arguments, bool decrypts)
      : decrypt(decrypts),
        counts(at_place("--mode", [&] { return parse_mode("hpc", arguments.text("--mode")); }) !=
               "ecb"),
        lacks_mode(encrypts_without_mode(arguments, decrypts)),
        key_(required_key(arguments, purpose_of(decrypts))),
        tier_(chosen_tier(arguments)) {
    if (key_.empty() && !decrypt) throw wrong_key_length(arguments, key_, "at least 1");
    options_.key_bits = arguments.number("--key-bits", 0, 8 * key_.size());
    if (options_.key_bits && (*options_.key_bits + 7) / 8 != key_.size()) {
      throw wrong_key_length(arguments, key_,
                             fmt::format("{} for --key-bits", (*options_.key_bits + 7) / 8));
    }
    if (chosen_revision(arguments, "hpc") == "1998") options_.revision = HpcRevision::v1998;
    if (arguments.has("--backup")) options_.backup = parse_backup(arguments.text("--backup"));

    const Bytes spice = hex_option(arguments, "--tweak");
    if (spice.size() > spice_.size()) {
      throw InputError(fmt::format("--spice has {} bytes; it may have up to 64", spice.size()));
    }
    std::ranges::copy(spice, spice_.begin());
  }

  [[nodiscard]] std::shared_ptr<const Hpc> keyed(std::uint64_t block_bits) const {
    const auto cipher = std::make_shared<Hpc>();
    require_ok(cipher->use_tier(tier_));
    require_ok(cipher->set_key(key_, {block_bits}, options_));
    return cipher;
  }

  [[nodiscard]] Spice spice_plus(std::uint64_t count) const {
    Spice spice = spice_;
    add_to(std::span(spice).first(8), count);
    return spice;
  }

  bool decrypt;
  bool counts;  // in the spice
  bool lacks_mode;

 private:
  static std::uint32_t parse_backup(const std::string& digits) {
    constexpr std::size_t most_digits = 7;
    if (digits.empty() || digits.size() > most_digits ||
        lower(digits).find_first_not_of("0123456789abcdef") != std::string::npos) {
      throw InputError("--backup: expected 1 to 7 hex digits, not " + excerpt(digits));
    }
    return static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16));
  }

  Bytes key_;
  Tier tier_;
  HpcKeyOptions options_;
  Spice spice_{};
};

// The cipher would drop such bits, and they could never be had back.
void require_no_surplus_bits(const Chunk& chunk, std::uint64_t bits) {
  const std::size_t block_bytes = (bits + 7) / 8;
  for (std::size_t at = block_bytes - 1; at < chunk.data.size() && bits % 8 != 0;
       at += block_bytes) {
    if (chunk.data[at] >> (bits % 8) == 0) continue;
    throw InputError(fmt::format("the byte at offset {} has bits set above its block's {}",
                                 chunk.offset + at, bits));
  }
}

Filter block_filter(const HpcArguments& hpc, std::uint64_t bits) {
  const std::size_t block_bytes = (bits + 7) / 8;
  const auto ecb = hpc.decrypt ? &Hpc::decrypt_ecb : &Hpc::encrypt_ecb;
  const auto counter = hpc.decrypt ? &Hpc::decrypt_spice_counter : &Hpc::encrypt_spice_counter;
  const auto work = [=, cipher = hpc.keyed(bits)](Chunk& chunk) {
    require_no_surplus_bits(chunk, bits);
    const Spice spice = hpc.spice_plus(hpc.counts ? chunk.offset / block_bytes : 0);
    require_ok((*cipher.*(hpc.counts ? counter : ecb))(spice, chunk.data, chunk.data));
  };
  const auto check_length = [=](std::uint64_t length) {
    require_whole_blocks(length, block_bytes, "use --whole-file, or other --block-bits");
  };
  LengthLimit limit;
  if (hpc.lacks_mode) {
    const std::string excess = "it is more than one block of " + counted(bits, "bit");
    limit = {block_bytes, no_mode_refusal(excess, "spice-counter")};
  }
  return chunk_filter(block_bytes, work, check_length, limit);
}

Filter whole_file_filter(const HpcArguments& hpc) {
  return [=](InputStream& input, OutputStream& output) {
    std::string content = input.read_all(Hpc::most_block_bits / 8);
    const MutableBytes block(reinterpret_cast<std::uint8_t*>(content.data()), content.size());
    const auto run = hpc.decrypt ? &Hpc::decrypt_ecb : &Hpc::encrypt_ecb;
    require_ok((*hpc.keyed(8 * block.size()).*run)(hpc.spice_plus(0), block, block));
    output.write(block);
  };
}

// Decryption gives a number's digits and no more. Passing its padding on would show its size.
void require_bare_number(std::string_view line) {
  if (trim(line) != line) {
    throw InputError("the blanks around this number would be lost; remove them");
  }
  if (line.size() > 1 && line.starts_with('0')) {
    throw InputError(
        "this number's leading zeros would be lost; remove them, or keep its width with --alphabet "
        "0123456789 in place of --range");
  }
}

// A number on each line. Blank lines stay as they are.
Filter range_filter(const HpcArguments& hpc, const NumberRange& range) {
  if (range.block_bits() == 0 && !hpc.decrypt) {
    throw InputError("--range: one number can only become itself; give a range of two or more");
  }
  const auto run = hpc.decrypt ? &Hpc::decrypt_in_range : &Hpc::encrypt_in_range;
  return [=, cipher = hpc.keyed(range.block_bits())](InputStream& input, OutputStream& output) {
    std::uint64_t numbers = 0;
    std::set<Bytes> seen;
    rewrite_lines(input, output, 2 * NumberRange::most_digits, [&](std::string_view line) {
      if (trim(line).empty()) return std::string(line);
      Bytes block = range.block_of(line);
      if (!hpc.decrypt) require_bare_number(line);
      if (hpc.lacks_mode && !seen.insert(block).second) {
        throw InputError(no_mode_refusal("this number has come before", "spice-counter"));
      }
      const Spice spice = hpc.spice_plus(hpc.counts ? numbers : 0);
      ++numbers;
      require_ok((*cipher.*run)(spice, range.largest_block(), block));
      return range.digits_of(block);
    });
  };
}

Filter alphabet_filter(const HpcArguments& hpc, const std::string& letters, bool keeps_others) {
  const Bytes alphabet(letters.begin(), letters.end());
  if (alphabet.empty() || std::ranges::max(alphabet) > 127) {
    throw InputError("--alphabet: expected one or more ASCII characters, not " + excerpt(letters));
  }
  if (!hpc.decrypt) at_place("--alphabet", [&] { require_written_out(letters); });
  const auto run = hpc.decrypt ? &Hpc::decrypt_text : &Hpc::encrypt_text;
  const auto cipher = hpc.keyed(std::bit_width(std::ranges::max(alphabet)));
  const std::string allowed = letters + "\r\n";
  return chunk_filter(1, [=, kept = KeptCharacters(letters)](Chunk& chunk) mutable {
    if (keeps_others && !hpc.decrypt) kept.check(chunk);
    const std::string_view text(reinterpret_cast<const char*>(chunk.data.data()),
                                chunk.data.size());
    const std::size_t other = keeps_others ? text.npos : text.find_first_not_of(allowed);
    if (other != text.npos) {
      throw InputError(fmt::format(
          "the byte at offset {}, 0x{:02x}, is not in the alphabet; add it, or give --keep-others",
          chunk.offset + other, chunk.data[other]));
    }
    require_ok(
        (*cipher.*run)(hpc.spice_plus(chunk.offset), alphabet, chunk.data, HpcOthers::unchanged));
  });
}

}  // namespace

Filter hpc_filter(const Arguments& arguments, bool decrypt) {
  const auto for_use = [&](const std::string& flag, const std::string& companion = "") {
    allow_only(arguments, {"--tweak", "--key-bits", "--backup", flag, companion},
               arguments.has(flag) ? "hpc with " + flag : "hpc on blocks");
    return HpcArguments(arguments, decrypt);
  };
  if (arguments.has("--whole-file")) return whole_file_filter(for_use("--whole-file"));
  if (arguments.has("--range")) {
    return range_filter(for_use("--range"), at_place("--range", [&] {
                          return NumberRange(arguments.text("--range"));
                        }));
  }
  if (arguments.has("--alphabet")) {
    if (arguments.has("--mode")) throw InputError("--mode does not apply to hpc with --alphabet");
    return alphabet_filter(for_use("--alphabet", "--keep-others"), arguments.text("--alphabet"),
                           arguments.has("--keep-others"));
  }
  return block_filter(
      for_use("--block-bits"),
      arguments.number("--block-bits", 1, Hpc::most_block_bits).value_or(usual_block_bits));
}

}  // namespace roundfold
