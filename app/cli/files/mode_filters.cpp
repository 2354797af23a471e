// Serpent and Threefish in their modes, and Skein's stream cipher.
#include <fmt/format.h>

#include <algorithm>

#include "algorithms/common/library_calls.hpp"
#include "algorithms/registry.hpp"
#include "app/cli/files/filter.hpp"
#include "app/cli/files/options.hpp"
#include "app/measure/software_point.hpp"
#include "roundfold/serpent.hpp"

namespace roundfold {
namespace {

// IEEE 1619 allows a data unit 2^20 blocks.
constexpr std::uint64_t most_sector_bytes = 16 * mebibyte;
constexpr std::size_t least_xts_half_bytes = 16;

void require_sound_xts_key(const Arguments& arguments, const Bytes& key) {
  const std::size_t half = key.size() / 2;
  if (half < least_xts_half_bytes) {
    throw wrong_key_length(arguments, key, "32 or more, since each half is a key of XTS");
  }
  if (std::ranges::equal(std::span(key).first(half), std::span(key).last(half))) {
    throw InputError("the key's halves are equal; XTS needs a data key and a different tweak key");
  }
}

Bytes checked_key(const Arguments& arguments, const std::string& algorithm, const std::string& mode,
                  bool decrypt) {
  Bytes key = required_key(arguments, purpose_of(decrypt));
  const KeyRule& rule = algorithm_named(algorithm).keys;
  const std::size_t most = rule.most_bytes;
  if (mode == "xts" && (key.empty() || key.size() > 2 * most || key.size() % 2 != 0)) {
    throw wrong_key_length(arguments, key, "two keys of one length, up to 64 in all");
  }
  if (mode == "xts" && !decrypt) require_sound_xts_key(arguments, key);
  if (mode != "xts" && !rule.allows(key.size()))
    throw wrong_key_length(arguments, key, rule.describe());
  return key;
}

Bytes sized_option(const Arguments& arguments, const std::string& flag, std::size_t size) {
  Bytes bytes = hex_option(arguments, flag);
  if (bytes.size() == size) return bytes;
  if (!arguments.has(flag)) {
    throw InputError(fmt::format("this mode needs {}, of {} bytes in hex", flag, size));
  }
  throw InputError(
      fmt::format("{} has {}; it must have {}", flag, counted(bytes.size(), "byte"), size));
}

// PKCS #7: n bytes of the value n, from one to a whole block.
void pad(Chunk& chunk, std::size_t block_bytes) {
  const std::size_t count = block_bytes - chunk.data.size() % block_bytes;
  chunk.data = {chunk.data.data(), chunk.data.size() + count};
  std::ranges::fill(chunk.data.last(count), static_cast<std::uint8_t>(count));
}

void unpad(Chunk& chunk, std::size_t block_bytes) {
  const std::size_t count = chunk.data.empty() ? 0 : chunk.data.back();
  if (count == 0 || count > block_bytes ||
      !std::ranges::all_of(chunk.data.last(count), [&](auto byte) { return byte == count; })) {
    throw InputError("it does not end in padding; is the key right, and was it made with --pad?");
  }
  chunk.data = chunk.data.first(chunk.data.size() - count);
}

// Padding takes at least one byte of a block.
LengthLimit one_block(std::size_t block_bytes, bool padded) {
  const std::string excess = fmt::format("{}it is more than one block of {} bytes",
                                         padded ? "once padded, " : "", block_bytes);
  return {block_bytes - (padded ? 1 : 0),
          no_mode_refusal(excess, padded ? "cbc with --iv" : "ctr with --iv")};
}

Filter whole_block_filter(const CipherCall& call, Bytes iv, std::size_t block_bytes, bool decrypt,
                          bool padded, const LengthLimit& limit) {
  const auto work = [=](Chunk& chunk) mutable {
    if (padded && chunk.is_last && !decrypt) pad(chunk, block_bytes);
    call(iv, chunk.data, chunk.data, chunk.offset);
    if (padded && chunk.is_last && decrypt) unpad(chunk, block_bytes);
  };
  const auto check_length = [=](std::uint64_t length) {
    if (padded && !decrypt) return;
    require_whole_blocks(
        length, block_bytes,
        decrypt ? "is it cut short, or in another mode?" : "add --pad, or use --mode ctr");
  };
  return chunk_filter(block_bytes, work, check_length, limit);
}

// Without sectors, the whole input is one data unit.
Filter xts_filter(const CipherCall& call, Bytes tweak, std::optional<std::uint64_t> sector_bytes,
                  bool decrypt) {
  const auto work = [=](Chunk& chunk) mutable {
    if (!sector_bytes) return call(tweak, chunk.data, chunk.data, chunk.offset);
    for (MutableBytes rest = chunk.data; !rest.empty(); add_to(tweak, 1)) {
      const MutableBytes sector = rest.first(std::min<std::size_t>(*sector_bytes, rest.size()));
      call(tweak, sector, sector, 0);
      rest = rest.subspan(sector.size());
    }
  };
  const auto check_length = [=](std::uint64_t length) {
    const std::uint64_t last = sector_bytes ? length % *sector_bytes : length;
    if (last >= Serpent::block_bytes || (sector_bytes && last == 0)) return;
    throw InputError(fmt::format("{} has {}; XTS needs at least 16",
                                 sector_bytes ? "its last sector" : "it", counted(last, "byte")));
  };
  LengthLimit limit;
  if (!decrypt && !sector_bytes) {
    limit = {most_sector_bytes,
             "it is more than the 16 MiB of one XTS data unit; give --sector-bytes, such as 4096"};
  }
  return chunk_filter(sector_bytes.value_or(Serpent::block_bytes), work, check_length, limit);
}

}  // namespace

Filter block_mode_filter(const Arguments& arguments, const std::string& algorithm, bool decrypt) {
  const Algorithm& record = algorithm_named(algorithm);
  const std::size_t block_bytes = record.block_bytes;
  const std::string mode =
      at_place("--mode", [&] { return parse_mode(algorithm, arguments.text("--mode")); });
  const bool has_tweak = record.tweak_bytes > 0;
  const std::string iv_flag =
      mode == "xts" && !arguments.has("--iv") && arguments.has("--tweak") ? "--tweak" : "--iv";
  Strings flags{mode == "ecb" || mode == "cbc" ? "--pad" : "",
                mode == "xts" ? "--sector-bytes" : ""};
  if (mode != "ecb") flags.push_back(iv_flag);
  if (has_tweak) flags.emplace_back("--tweak");
  allow_only(arguments, flags, fmt::format("{} with --mode {}", algorithm, mode));

  CipherChoice choice{record.family, mode, decrypt,
                      checked_key(arguments, algorithm, mode, decrypt)};
  choice.revision = threefish_revision_named(chosen_revision(arguments, algorithm));
  if (has_tweak && arguments.has("--tweak")) {
    choice.tweak = sized_option(arguments, "--tweak", Threefish::tweak_bytes);
  }
  Bytes iv = mode == "ecb" ? Bytes{} : sized_option(arguments, iv_flag, block_bytes);
  const CipherCall call = library_cipher(choice, chosen_tier(arguments));
  if (mode == "xts") {
    return xts_filter(call, iv, arguments.number("--sector-bytes", block_bytes, most_sector_bytes),
                      decrypt);
  }
  if (mode != "ctr") {
    const bool padded = arguments.has("--pad");
    const LengthLimit limit =
        encrypts_without_mode(arguments, decrypt) ? one_block(block_bytes, padded) : LengthLimit{};
    return whole_block_filter(call, iv, block_bytes, decrypt, padded, limit);
  }
  return chunk_filter(
      block_bytes, [=](Chunk& chunk) mutable { call(iv, chunk.data, chunk.data, chunk.offset); });
}

Filter skein_stream_filter(const Arguments& arguments, const std::string& algorithm, bool decrypt) {
  const std::string nonce_flag = arguments.has("--nonce") ? "--nonce" : "--iv";
  const std::string subject = "the stream cipher " + algorithm;
  allow_only(arguments, {nonce_flag, "--personalization", "--public-key", "--key-id"}, subject);
  if (arguments.has("--mode")) throw InputError("--mode does not apply to " + subject);
  if (!arguments.has(nonce_flag)) throw InputError(subject + " needs --nonce, in hex");
  const SkeinArguments skein(arguments, algorithm, purpose_of(decrypt));
  if (skein.options(0).key.empty()) throw InputError(subject + " needs --key or --key-file");

  SkeinStream cipher;
  require_ok(cipher.use_tier(chosen_tier(arguments)));
  require_ok(cipher.configure(skein.options(0)));
  return chunk_filter(
      1, [=](Chunk& chunk) { require_ok(cipher.crypt(chunk.data, chunk.data, chunk.offset)); });
}

}  // namespace roundfold
