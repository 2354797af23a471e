// The one form into which every layout reads its tests. cipher_file.hpp and hash_file.hpp make
// known answers of it, so that a layout needs to know no algorithm.
#pragma once

#include "verif/vectors/known_answer.hpp"
#include "verif/vectors/label.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold {

// A Trial, by the names of its fields.
struct TrialFields {
  bool decrypt;
  std::string input;
  std::string expected;
  std::size_t steps = 1;
};

struct Entry {
  // A cipher's has KEY, the fields of its trials, and perhaps IV, TWEAK and Seek. A hash's has Msg
  // and MD, and perhaps Len, Repeat and FirstMD.
  Record record;
  Label label{};
  bool is_hash = false;

  // As in a KnownAnswer. With the first, the rest may be missing.
  std::string skip_reason{};
  std::string doubtful_label{};

  // Of a cipher.
  std::vector<TrialFields> trials{};
  bool feeds_back_late = false;       // as in a Trial
  bool may_have_short_iv = false;     // which zeros fill
  bool is_of_aes_submission = false;  // whose byte order depends on the cipher

  // Of a hash.
  std::uint64_t digest_bits = 0;  // if the file states them
  std::size_t steps = 1;
  HashChain chain{};
  bool continues_chain = false;  // from the entry before, whatever its Msg is

  // Of the fields PLAINTEXT and CIPHERTEXT. `direction` is "encrypt" or "decrypt", or else both.
  void add_trials(const std::string& direction = "", std::size_t chain_steps = 1);

  [[nodiscard]] KnownAnswer skipped(const std::string& reason) const;
};

using Entries = std::vector<Entry>;

// What a file is read for.
struct FileReading {
  const VectorText& text;
  std::string algorithm;  // or a family
  const ReadOptions& options;

  // Under a label that decides, as a section's does. It is skipped if that is another algorithm's,
  // and then the layout need not understand its fields.
  [[nodiscard]] Entry entry_under(const Label& label, Record record) const;

  // For a name that may be informal, as a title's is: it, unless it is the algorithm's.
  [[nodiscard]] std::string doubtful(const std::string& title) const;
};

// Each has a file of its own. `read` throws InputError.
struct FileLayout {
  bool (*recognises)(const VectorText&);
  Entries (*read)(const FileReading&);
};

FileLayout acvp_layout();
FileLayout cryptopp_layout();
FileLayout nessie_layout();
FileLayout botan_layout();
FileLayout hash_response_layout();
FileLayout aes_submission_layout();
FileLayout cipher_response_layout();

// In the first of those layouts that recognises the file. Throws InputError.
Entries read_entries(const FileReading& reading);

}  // namespace roundfold
