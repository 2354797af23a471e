// A hash with no key and one size of digest.
#include "algorithms/files/file_commands.hpp"

namespace roundfold {
namespace {

void require_plain(const Algorithm& record, const DigestFlags& flags) {
  for (const TextFlag* flag :
       {&flags.key.digits, &flags.key.file, &flags.key.format, &flags.personalization,
        &flags.public_key, &flags.key_id, &flags.nonce, &flags.tree, &flags.threads}) {
    if (*flag) throw InputError(flag->name + " is for Skein, and not for " + record.name);
  }
  static_cast<void>(record.checked_revision(flags.revision));
  record.require_digest_bits(flags.given_digest_bits().value_or(0));
  const HashInput input{.bits = flags.given_message_bits().value_or(0),
                        .digest_bits = record.digest_bits};
  if (const auto reason = record.hash_refusal(input))
    throw InputError("--message-bits: " + *reason);
}

}  // namespace

std::shared_ptr<const FileCommands> plain_hash_files(const StreamHash& hash,
                                                     const std::string& tag) {
  const auto digester = [=](const Algorithm& record, const DigestFlags& flags, Tier /*tier*/) {
    require_plain(record, flags);
    const auto message_bits = flags.given_message_bits();
    const auto digest = [=](InputStream& input, std::uint64_t /*digest_bits*/) {
      return hash(input, message_bits);
    };
    return Digester{
        .tag = tag, .usual_bits = record.digest_bits, .digest = digest, .has_one_size = true};
  };
  return std::make_shared<FileCommands>(FileCommands{.digester = digester});
}

}  // namespace roundfold
