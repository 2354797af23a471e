// HPC on blocks of any size, a whole file, a range of numbers, or an alphabet.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <set>

#include "algorithms/files/file_commands.hpp"
#include "algorithms/hpc/alphabet.hpp"
#include "algorithms/hpc/number_range.hpp"
#include "algorithms/hpc/record.hpp"
#include "roundfold/hpc.hpp"

namespace roundfold::hpc {
namespace {

using SpiceBytes = std::array<std::uint8_t, Hpc::spice_bytes>;

// All that the flags say, but the size of a block.
class CipherSettings {
 public:
  CipherSettings(const Algorithm& record, const CipherFlags& flags, Tier tier)
      : decrypt(flags.decrypt),
        counts(at_place(flags.mode.name, [&] { return record.checked_mode(flags.mode.text); }) !=
               "ecb"),
        lacks_mode(flags.encrypts_without_mode()),
        key_(flags.key.required(purpose_of(flags.decrypt))),
        tier_(tier) {
    if (key_.empty() && !decrypt) throw flags.key.wrong_length(key_, "at least 1");
    options_.key_bits = flags.key_bits.number(0, 8 * key_.size());
    if (options_.key_bits && (*options_.key_bits + 7) / 8 != key_.size()) {
      throw flags.key.wrong_length(key_,
                                   fmt::format("{} for --key-bits", (*options_.key_bits + 7) / 8));
    }
    if (record.checked_revision(flags.revision) == "1998") options_.revision = HpcRevision::v1998;
    if (flags.backup) options_.backup = parse_backup(flags.backup.text);

    const Bytes spice = flags.tweak.hex();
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

  [[nodiscard]] SpiceBytes spice_plus(std::uint64_t count) const {
    SpiceBytes spice = spice_;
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
  SpiceBytes spice_{};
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

Filter block_filter(const CipherSettings& settings, std::uint64_t bits) {
  const std::size_t block_bytes = (bits + 7) / 8;
  const auto ecb = settings.decrypt ? &Hpc::decrypt_ecb : &Hpc::encrypt_ecb;
  const auto counter = settings.decrypt ? &Hpc::decrypt_spice_counter : &Hpc::encrypt_spice_counter;
  const auto work = [=, cipher = settings.keyed(bits)](Chunk& chunk) {
    require_no_surplus_bits(chunk, bits);
    const SpiceBytes spice = settings.spice_plus(settings.counts ? chunk.offset / block_bytes : 0);
    require_ok((*cipher.*(settings.counts ? counter : ecb))(spice, chunk.data, chunk.data));
  };
  const auto check_length = [=](std::uint64_t length) {
    require_whole_blocks(length, block_bytes, "use --whole-file, or other --block-bits");
  };
  LengthLimit limit;
  if (settings.lacks_mode) {
    const std::string excess = "it is more than one block of " + counted(bits, "bit");
    limit = {block_bytes, no_mode_refusal(excess, "spice-counter")};
  }
  return chunk_filter(block_bytes, work, check_length, limit);
}

Filter whole_file_filter(const CipherSettings& settings) {
  return [=](InputStream& input, OutputStream& output) {
    std::string content = input.read_all(Hpc::most_block_bits / 8);
    const MutableBytes block(reinterpret_cast<std::uint8_t*>(content.data()), content.size());
    const auto run = settings.decrypt ? &Hpc::decrypt_ecb : &Hpc::encrypt_ecb;
    require_ok((*settings.keyed(8 * block.size()).*run)(settings.spice_plus(0), block, block));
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
Filter range_filter(const CipherSettings& settings, const NumberRange& range) {
  if (range.block_bits() == 0 && !settings.decrypt) {
    throw InputError("--range: one number can only become itself; give a range of two or more");
  }
  const auto run = settings.decrypt ? &Hpc::decrypt_in_range : &Hpc::encrypt_in_range;
  return
      [=, cipher = settings.keyed(range.block_bits())](InputStream& input, OutputStream& output) {
        std::uint64_t numbers = 0;
        std::set<Bytes> seen;
        rewrite_lines(input, output, 2 * NumberRange::most_digits, [&](std::string_view line) {
          if (trim(line).empty()) return std::string(line);
          Bytes block = range.block_of(line);
          if (!settings.decrypt) require_bare_number(line);
          if (settings.lacks_mode && !seen.insert(block).second) {
            throw InputError(no_mode_refusal("this number has come before", "spice-counter"));
          }
          const SpiceBytes spice = settings.spice_plus(settings.counts ? numbers : 0);
          ++numbers;
          require_ok((*cipher.*run)(spice, range.largest_block(), block));
          return range.digits_of(block);
        });
      };
}

Filter alphabet_filter(const CipherSettings& settings, const std::string& letters,
                       bool keeps_others) {
  const Bytes alphabet(letters.begin(), letters.end());
  if (alphabet.empty() || std::ranges::max(alphabet) > 127) {
    throw InputError("--alphabet: expected one or more ASCII characters, not " + excerpt(letters));
  }
  if (!settings.decrypt) at_place("--alphabet", [&] { require_written_out(letters); });
  const auto run = settings.decrypt ? &Hpc::decrypt_text : &Hpc::encrypt_text;
  const auto cipher = settings.keyed(std::bit_width(std::ranges::max(alphabet)));
  const std::string allowed = letters + "\r\n";
  return chunk_filter(1, [=, kept = KeptCharacters(letters)](Chunk& chunk) mutable {
    if (keeps_others && !settings.decrypt) kept.check(chunk);
    const std::string_view text(reinterpret_cast<const char*>(chunk.data.data()),
                                chunk.data.size());
    const std::size_t other = keeps_others ? text.npos : text.find_first_not_of(allowed);
    if (other != text.npos) {
      throw InputError(fmt::format(
          "the byte at offset {}, 0x{:02x}, is not in the alphabet; add it, or give --keep-others",
          chunk.offset + other, chunk.data[other]));
    }
    require_ok((*cipher.*run)(settings.spice_plus(chunk.offset), alphabet, chunk.data,
                              HpcOthers::unchanged));
  });
}

Filter chosen_filter(const Algorithm& record, const CipherFlags& flags, Tier tier) {
  const auto for_use = [&](const Flag& use, const Flag* companion = nullptr) {
    flags.allow_only({&flags.tweak, &flags.key_bits, &flags.backup, &use, companion},
                     use ? "hpc with " + use.name : "hpc on blocks");
    return CipherSettings(record, flags, tier);
  };
  if (flags.whole_file) return whole_file_filter(for_use(flags.whole_file));
  if (flags.range) {
    const NumberRange range =
        at_place(flags.range.name, [&] { return NumberRange(flags.range.text); });
    return range_filter(for_use(flags.range), range);
  }
  if (flags.alphabet) {
    refuse_flags({&flags.mode}, "hpc with --alphabet");
    return alphabet_filter(for_use(flags.alphabet, &flags.keep_others), flags.alphabet.text,
                           flags.keep_others.is_given);
  }
  const auto bits = flags.block_bits.number(1, Hpc::most_block_bits);
  return block_filter(for_use(flags.block_bits), bits.value_or(8 * record.block_bytes));
}

}  // namespace

std::shared_ptr<const FileCommands> file_commands() {
  return std::make_shared<FileCommands>(FileCommands{.filter = chosen_filter});
}

}  // namespace roundfold::hpc
