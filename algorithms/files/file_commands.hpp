// The part of a record behind hash, encrypt and decrypt.
#pragma once

#include "algorithms/common/library_calls.hpp"
#include "algorithms/files/digester.hpp"
#include "algorithms/files/filter.hpp"
#include "algorithms/files/flags.hpp"
#include "verif/record/algorithm.hpp"

namespace roundfold {

// Any may be missing. Each checks its flags before any input is read, and throws InputError.
struct FileCommands {
  std::function<Digester(const Algorithm&, const DigestFlags&, Tier)> digester{};
  std::function<Bytes(const Algorithm&, const DigestFlags&, Tier)> derived_key{};
  std::function<Filter(const Algorithm&, const CipherFlags&, Tier)> filter{};
};

inline bool hashes_files(const Algorithm& record) { return record.files && record.files->digester; }
inline bool encrypts_files(const Algorithm& record) { return record.files && record.files->filter; }

// Hashes a stream, which has `message_bits` bits if they are given.
using StreamHash = std::function<Bytes(InputStream&, std::optional<std::uint64_t> message_bits)>;

// For a hash with no key and one size of digest. `tag` is as in Digester.
std::shared_ptr<const FileCommands> plain_hash_files(const StreamHash& hash,
                                                     const std::string& tag);

// For a block cipher, in the modes of its CPU kernels.
std::shared_ptr<const FileCommands> block_cipher_files(LibraryCipher cipher);

}  // namespace roundfold
