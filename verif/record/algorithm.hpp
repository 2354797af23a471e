// An algorithm's record: all that the tool knows of it. algorithms/ fills one in for each.
#pragma once

#include <limits>
#include <memory>

#include "support/error.hpp"
#include "verif/record/cpu_kernels.hpp"
#include "verif/record/hardware.hpp"
#include "verif/record/origin.hpp"
#include "verif/record/small_kernel.hpp"
#include "verif/record/trace.hpp"

namespace roundfold {

// The lengths of key that an algorithm takes. With the defaults, it takes none.
struct KeyRule {
  static constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

  std::size_t least_bytes = 0;
  std::size_t usual_bytes = 0;  // with which cores and kernels are timed
  std::size_t most_bytes = 0;
  std::vector<std::size_t> only{};  // if not every length between those; from the least up

  static KeyRule exactly(std::size_t bytes) { return {bytes, bytes, bytes}; }
  static KeyRule any_length(std::size_t usual_bytes) { return {0, usual_bytes, no_limit}; }
  static KeyRule one_of(std::vector<std::size_t> lengths);  // the usual one first

  [[nodiscard]] bool is_fixed() const { return least_bytes == most_bytes; }
  [[nodiscard]] bool has_limit() const { return most_bytes != no_limit; }
  [[nodiscard]] bool allows(std::size_t bytes) const;

  // "32", "1 to 32" or "16, 24 or 32".
  [[nodiscard]] std::string describe() const;
};

struct AnswerSource {
  Strings modes;  // that an answer may be in

  // Both give answers for any algorithm of the family. The second throws InputError.
  std::function<KnownAnswers(const std::string& revision)> built_in;
  std::function<KnownAnswers(std::string_view text, const std::string& file, const ReadOptions&)>
      read;

  bool are_published = true;  // the built-in ones; or else a user's model gave them
};

struct FileCommands;  // in algorithms/files/

struct Algorithm {
  enum class Kind { cipher, hash };

  std::string name;
  std::string family;  // the name of all its sizes together, or else its own
  Kind kind;

  std::size_t block_bytes;
  std::size_t tweak_bytes = 0;
  std::size_t digest_bits = 0;
  bool takes_any_block_size = false;  // so that `block_bytes` is only the usual one
  bool takes_any_digest_size = false;
  KeyRule keys{};
  Strings revisions{};         // the current one first; none if there has been only one
  std::string revised_part{};  // what a hint puts before a revision, as in "the key schedule of"

  // A hash answers a message of any length, and a cipher any number of blocks.
  std::function<Bytes(const KeyMaterial&, const Message&, const std::string& revision)> reference;

  // The rest may be missing.
  std::optional<AnswerSource> answers{};
  Tracer tracer{};
  const Hardware* hardware = nullptr;
  std::optional<CpuKernels> cpu{};
  std::vector<mcu::Kernel> small_kernels{};
  std::shared_ptr<const FileCommands> files{};

  // Of a user's own algorithm.
  std::shared_ptr<const Origin> origin{};
  bool decrypts = true;

  [[nodiscard]] bool is_hash() const { return kind == Kind::hash; }
  [[nodiscard]] std::string current_revision() const;
  [[nodiscard]] std::vector<mcu::Kernel> kernels_for(const std::string& target) const;

  // The reference as a kernel, with its key setup in every call.
  [[nodiscard]] Kernel reference_kernel(const KernelRequest& request) const;

  // Why it cannot give that digest, or hash a message of that length, if so.
  [[nodiscard]] std::optional<std::string> hash_refusal(const HashInput& input) const;

  // The rest throw InputError. These return a part, or say that there is none.
  [[nodiscard]] const AnswerSource& required_answers() const;
  [[nodiscard]] const Hardware& required_hardware() const;
  [[nodiscard]] const CpuKernels& required_cpu() const;

  // The current one if `revision` is empty.
  [[nodiscard]] std::string checked_revision(const std::string& revision) const;

  // A mode of its CPU kernels, in any letter case; the usual one if `mode` is empty.
  [[nodiscard]] std::string checked_mode(const std::string& mode) const;

  void require_key_length(std::size_t bytes) const;
  void require_digest_bits(std::uint64_t bits) const;  // 0 is the usual size
};

using Algorithms = std::vector<const Algorithm*>;

}  // namespace roundfold
