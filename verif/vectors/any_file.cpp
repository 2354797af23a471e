#include "verif/vectors/any_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verif/vectors/cipher_file.hpp"
#include "verif/vectors/sha3.hpp"

namespace roundfold {

KnownAnswers read_any_file(std::string_view text, const std::string& file, const PlainShape& shape,
                           const Implementation& reference, const ReadOptions& options) {
  if (shape.digest_bits != 0) {
    ReadOptions named = options;
    named.algorithm = shape.name;
    return read_sha3_file({text, file}, reference, named);
  }
  const auto size_for_key = [&](std::size_t bytes) -> std::optional<CipherFormat::Size> {
    if (std::ranges::count(shape.key_lengths, bytes) == 0) return std::nullopt;
    return CipherFormat::Size{shape.name, shape.block_bytes};
  };
  const CipherFormat format{.size_for_key = size_for_key,
                            .key_lengths = fmt::format("{}", fmt::join(shape.key_lengths, ", ")),
                            .tweak_bytes = shape.tweak_bytes,
                            .reference = reference};
  return read_cipher_file({text, file}, format, options);
}

PlainShape shape_in_file(std::string_view text, const std::string& file, const std::string& name,
                         const ReadOptions& /*options*/) {
  const VectorText lines(text, file);
  const FieldRules rules{{{"COUNT"}},      {{"KEY"}}, {{"TWEAK"}}, {{"PLAINTEXT"}},
                         {{"CIPHERTEXT"}}, {{"Len"}}, {{"Msg"}},   {{"MD"}}};
  const std::vector<Record> records = parse_records(lines, rules);
  if (records.empty()) throw InputError(file + ": no records");
  const Record& first = records.front();
  if (first.has("MD")) return {.name = name, .digest_bits = 8 * first.hex("MD").size()};
  return {
      name, first.hex("PLAINTEXT").size(), first.hex("TWEAK").size(), {first.hex("KEY").size()}};
}

}  // namespace roundfold
