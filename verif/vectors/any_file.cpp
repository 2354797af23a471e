#include "verif/vectors/any_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "verif/vectors/cipher_file.hpp"
#include "verif/vectors/hash_file.hpp"

namespace roundfold {
namespace {

HashFormat plain_hash_format(const PlainShape& shape, const Implementation& reference) {
  const auto answer = [&](const Entry& entry, HashQuestion question) {
    if (entry.label.arguments.size() > 1) {
      return entry.skipped("the record is for " + bare_excerpt(entry.label.text));
    }
    return KnownAnswer{{}, shape.name, "single", reference, std::move(question)};
  };
  return {shape.name, shape.digest_bits, answer};
}

CipherFormat plain_cipher_format(const PlainShape& shape, const Implementation& reference) {
  const auto size_for_key = [&](std::size_t bytes) -> std::optional<CipherFormat::Size> {
    if (std::ranges::count(shape.key_lengths, bytes) == 0) return std::nullopt;
    return CipherFormat::Size{shape.name, shape.block_bytes};
  };
  Strings lengths;
  for (const std::size_t bytes : shape.key_lengths) lengths.push_back(std::to_string(bytes));
  return {.family = shape.name,
          .size_for_key = size_for_key,
          .key_lengths = one_of(lengths),
          .skips_other_keys = true,
          .tweak_bytes = shape.tweak_bytes,
          .reference = reference};
}

// Those that are not skipped. There is at least one.
Entries usable_entries(const FileReading& reading) {
  Entries entries = read_entries(reading);
  std::set<std::string> reasons;
  for (const Entry& entry : entries) reasons.insert(entry.skip_reason);
  std::erase_if(entries, [](const Entry& entry) { return !entry.skip_reason.empty(); });
  if (!entries.empty()) return entries;
  if (reasons.empty()) throw InputError(reading.text.file + ": no records");
  throw InputError(fmt::format("{}: no record is for {}: {}", reading.text.file, reading.algorithm,
                               join({reasons.begin(), reasons.end()}, "; ")));
}

// A name such as aes-128 chooses among the sizes in a file, if it has that one.
template <typename BitsOf>
void keep_size_in_name(Entries& entries, const std::string& name, BitsOf bits_of) {
  const std::vector<std::uint64_t> sizes = sizes_in(name);
  const auto differs = [&](const Entry& entry) { return bits_of(entry) != sizes.back(); };
  if (!sizes.empty() && !std::ranges::all_of(entries, differs)) std::erase_if(entries, differs);
}

PlainShape hash_shape(Entries entries, const FileReading& reading) {
  const auto bits_of = [](const Entry& entry) { return 8 * entry.record.hex("MD").size(); };
  keep_size_in_name(entries, reading.algorithm, bits_of);
  const std::uint64_t given = reading.options.digest_bits;
  const std::size_t bits = given != 0 ? given : bits_of(entries.front());
  entries.front().record.require_length("MD", bits != 0, "at least 1");
  return {.name = reading.algorithm, .digest_bits = bits};
}

// A block is as long as an IV. Without one, it is the most that all the texts can be cut into.
PlainShape cipher_shape(Entries entries, const FileReading& reading) {
  const bool is_xts_file =
      reading.options.mode == "xts" || contains(reading.text.heading_words, "xts");
  const auto is_xts = [&](const Entry& entry) {
    if (!entry.label.mode.empty()) return entry.label.mode == "xts";
    return is_xts_file && (entry.record.has("IV") || entry.record.has("TWEAK"));
  };
  const auto key_bytes = [&](const Entry& entry) {
    return entry.record.hex("KEY").size() / (is_xts(entry) ? 2 : 1);
  };
  keep_size_in_name(entries, reading.algorithm,
                    [&](const Entry& entry) { return 8 * key_bytes(entry); });

  PlainShape shape{.name = reading.algorithm};
  std::set<std::size_t> key_lengths;
  std::size_t common_length = 0;
  for (const Entry& entry : entries) {
    const Record& record = entry.record;
    record.require_length("KEY", key_bytes(entry) > 0, "at least 1");
    key_lengths.insert(key_bytes(entry));
    if (is_xts(entry)) {
      shape.block_bytes = modes::xts_block_bytes;
      continue;
    }
    shape.tweak_bytes = std::max(shape.tweak_bytes, record.hex("TWEAK").size());
    if (record.has("IV") && entry.label.mode != "ecb") {
      shape.block_bytes = std::max(shape.block_bytes, record.hex("IV").size());
    } else {
      common_length = std::gcd(common_length, record.hex(entry.trials.front().expected).size());
    }
  }
  shape.key_lengths.assign(key_lengths.begin(), key_lengths.end());
  if (shape.block_bytes == 0) shape.block_bytes = common_length;
  if (shape.block_bytes == 0) throw InputError(reading.text.file + ": no record has a block");
  return shape;
}

}  // namespace

KnownAnswers read_any_file(std::string_view text, const std::string& file, const PlainShape& shape,
                           const Implementation& reference, const ReadOptions& options) {
  const VectorText lines(text, file);
  return shape.digest_bits != 0
             ? read_hash_file(lines, plain_hash_format(shape, reference), options)
             : read_cipher_file(lines, plain_cipher_format(shape, reference), options);
}

PlainShape shape_in_file(std::string_view text, const std::string& file, const std::string& name,
                         const ReadOptions& options) {
  const VectorText lines(text, file);
  const FileReading reading{lines, name, options};
  Entries entries = usable_entries(reading);
  const bool is_hash = entries.front().is_hash;
  std::erase_if(entries, [&](const Entry& entry) { return entry.is_hash != is_hash; });
  return (is_hash ? hash_shape : cipher_shape)(std::move(entries), reading);
}

}  // namespace roundfold
