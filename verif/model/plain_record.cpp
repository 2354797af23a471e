#include "verif/model/plain_record.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "verif/model/own_record.hpp"

namespace roundfold {
namespace {

Algorithm& kept(Algorithm record) {
  static std::mutex mutex;
  static std::list<Algorithm> records;
  const std::scoped_lock lock(mutex);
  return records.emplace_back(std::move(record));
}

}  // namespace

Algorithm& new_plain_record(const PlainShape& shape, const Origin& origin,
                            const Implementation& implementation) {
  const bool is_hash = shape.digest_bits > 0;
  const auto reference = [=](const KeyMaterial& key, const Message& message,
                             const std::string& /*revision*/) {
    if (is_hash) {
      return implementation.hash({.data = message.data,
                                  .bits = 8 * message.data.size(),
                                  .digest_bits = shape.digest_bits});
    }
    const auto run = message.decrypt ? modes::ecb_decrypt : modes::ecb_encrypt;
    return run(implementation.cipher(key.bytes, message.tweak), message.data);
  };
  PlainShape for_readers = shape;
  std::ranges::sort(for_readers.key_lengths);
  const AnswerSource answers{
      .modes = is_hash ? Strings{"single"} : Strings{"ecb", "cbc", "ctr", "xts"},
      .built_in = [](const std::string& /*revision*/) { return KnownAnswers{}; },
      .read =
          [=](std::string_view text, const std::string& file, const ReadOptions& options) {
            return read_any_file(text, file, for_readers, implementation, options);
          }};
  return kept({.name = shape.name,
               .family = shape.name,
               .kind = is_hash ? Algorithm::Kind::hash : Algorithm::Kind::cipher,
               .block_bytes = shape.block_bytes,
               .tweak_bytes = shape.tweak_bytes,
               .digest_bits = shape.digest_bits,
               .keys = KeyRule::one_of(shape.key_lengths),
               .reference = reference,
               .answers = answers,
               .origin = std::make_shared<const Origin>(origin)});
}

const Algorithm& record_of_name(const std::string& name, const Origin& origin) {
  return new_plain_record({name}, origin, {});
}

}  // namespace roundfold
