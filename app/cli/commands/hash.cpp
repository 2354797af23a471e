// roundfold hash, which follows sha256sum.
#include <fmt/format.h>

#include <algorithm>

#include "algorithms/registry.hpp"
#include "app/cli/checksum_list.hpp"
#include "app/cli/file_flags.hpp"
#include "verif/vectors/label.hpp"

namespace roundfold {
namespace {

struct HashFlags : DigestFlags {
  std::string algorithm;
  Strings files;
  TextFlag engine;
  bool derive_key = false;
  Flag ignore_missing;
  Flag quiet;
  Flag status;
  Flag strict;
  Flag warn;
  Flag tag;
  Flag zero;
  Flag binary;
  Flag text;

  [[nodiscard]] FlagList for_checking() const {
    return {&ignore_missing, &quiet, &status, &strict, &warn};
  }
  [[nodiscard]] FlagList for_printing() const { return {&tag, &zero, &binary, &text}; }
};

constexpr std::size_t most_list_bytes = 1024 * mebibyte;

void complain(const std::string& message) {
  std::fflush(stdout);
  fmt::print(stderr, "roundfold: {}\n", message);
}

Strings files_or_standard_input(const HashFlags& flags) {
  return flags.files.empty() ? Strings{"-"} : flags.files;
}

// SKEIN-512, or SKEIN-512-256 for another size of digest.
std::string tag_of(const Digester& digester, std::uint64_t bits) {
  std::string algorithm = digester.tag;
  for (char& letter : algorithm) letter = static_cast<char>(std::toupper(letter));
  return bits == digester.usual_bits ? algorithm : fmt::format("{}-{}", algorithm, bits);
}

ExitCode print_checksums(const HashFlags& flags, const Digester& digester) {
  const std::uint64_t bits = flags.given_digest_bits().value_or(digester.usual_bits);
  const std::string tag = flags.tag ? tag_of(digester, bits) : "";
  const LineStyle style{flags.binary.is_given, flags.zero.is_given};
  ExitCode code = ExitCode::done;
  for (const std::string& file : files_or_standard_input(flags)) {
    try {
      InputStream input(file);
      fmt::print("{}", checksum_line({digester.digest(input, bits), file, tag}, style));
      std::fflush(stdout);
    } catch (const InputError& error) {
      complain(error.what());
      code = ExitCode::bad_input;
    }
  }
  return code;
}

class ListChecker {
 public:
  ListChecker(const HashFlags& flags, const std::string& algorithm, const Digester& digester)
      : flags_(flags),
        algorithm_(algorithm),
        digester_(digester),
        given_bits_(flags.given_digest_bits()),
        is_silent_(flags.status.is_given) {
    // If a line could choose the size of a MAC, a forger would choose one byte.
    const bool is_keyed = flags.key.digits || flags.key.file;
    if ((is_keyed || digester.has_one_size) && !given_bits_) given_bits_ = digester.usual_bits;
  }

  // Whether all is well. Throws InputError if the list itself is of no use.
  bool check(const std::string& list) {
    const std::string name = list == "-" ? "standard input" : list;
    std::size_t number = 0;
    for (const std::string& line :
         lines_of_list(InputStream(list).read_all(most_list_bytes), name)) {
      ++number;
      if (trim(line).empty() || line.starts_with('#') || check_line(line, list)) continue;
      ++malformed_;
      if (flags_.warn) {
        complain(fmt::format("{}: {}: improperly formatted checksum line", name, number));
      }
    }
    return summarize(name);
  }

 private:
  // Each program has its own spelling, such as Skein512 or SHA2-256.
  [[nodiscard]] bool is_tag_for(const std::string& tag, std::uint64_t bits) const {
    const std::string spelling = usual_spelling(tag);
    return spelling == usual_spelling(tag_of(digester_, bits)) ||
           spelling == usual_spelling(fmt::format("{}-{}", digester_.tag, bits));
  }

  // Ours may have a size after it, unless there is only one.
  [[nodiscard]] bool is_other_algorithm(const std::string& tag) const {
    const std::string ours = usual_spelling(digester_.tag);
    const std::string theirs = usual_spelling(tag);
    if (tag.empty() || theirs == ours) return false;
    return digester_.has_one_size || !theirs.starts_with(ours + " ");
  }

  // Without --digest-bits, a line tells its own size. Nothing if it does not suit this command.
  [[nodiscard]] std::optional<std::uint64_t> bits_of(const Checksum& checksum) const {
    const std::uint64_t whole = 8 * checksum.digest.size();
    for (std::uint64_t bits = whole; bits + 8 > whole; --bits) {
      const bool suits_tag = checksum.tag.empty() || is_tag_for(checksum.tag, bits);
      if (suits_tag && bits == given_bits_.value_or(bits)) return bits;
    }
    return std::nullopt;
  }

  // Whether the line is well formed.
  bool check_line(std::string_view line, const std::string& list) {
    const std::optional<Checksum> checksum = parse_checksum_line(line);
    const std::optional<std::uint64_t> bits = checksum ? bits_of(*checksum) : std::nullopt;
    if (checksum && !bits && is_other_algorithm(checksum->tag)) {
      ++other_algorithms_[excerpt(checksum->tag)];
      return true;
    }
    if (!bits || (list == "-" && checksum->file == "-")) return false;
    ++listed_;
    std::error_code error;
    const bool is_missing = checksum->file != "-" && !fs::exists(checksum->file, error) && !error;
    if (is_missing && flags_.ignore_missing) return true;

    try {
      InputStream input(checksum->file);
      const bool matches = digester_.digest(input, *bits) == checksum->digest;
      ++(matches ? matched_ : mismatched_);
      if (!matches || !flags_.quiet) print_verdict(*checksum, matches ? "OK" : "FAILED");
    } catch (const InputError& refusal) {
      complain(refusal.what());
      ++unreadable_;
      print_verdict(*checksum, "FAILED open or read");
    }
    return true;
  }

  void print_verdict(const Checksum& checksum, const char* verdict) const {
    if (is_silent_) return;
    fmt::print("{}: {}\n", checked_name(checksum.file), verdict);
    std::fflush(stdout);
  }

  void warn(std::size_t count, const char* of_one, const char* of_several) const {
    if (count == 0 || is_silent_) return;
    complain(fmt::format("WARNING: {} {}", count, count == 1 ? of_one : of_several));
  }

  [[nodiscard]] bool summarize(const std::string& name) const {
    Strings others;
    std::size_t skipped = 0;
    for (const auto& [tag, count] : other_algorithms_) {
      others.push_back(tag);
      skipped += count;
    }
    if (listed_ == 0) {
      const std::string size = given_bits_ && !digester_.has_one_size
                                   ? fmt::format(" with --digest-bits {}", *given_bits_)
                                   : "";
      throw InputError(
          fmt::format("{}: no properly formatted checksum lines found for {}{}{}", name, algorithm_,
                      size, others.empty() ? "" : "; it has lines for " + join(others, ", ")));
    }
    if (skipped > 0 && !is_silent_) {
      complain(fmt::format("WARNING: skipped {} for {}", counted(skipped, "line"), one_of(others)));
    }
    warn(malformed_, "line is improperly formatted", "lines are improperly formatted");
    warn(unreadable_, "listed file could not be read", "listed files could not be read");
    warn(mismatched_, "computed checksum did NOT match", "computed checksums did NOT match");
    if (matched_ == 0 && flags_.ignore_missing && !is_silent_) {
      complain(name + ": no file was verified");
    }
    const bool is_too_untidy = malformed_ + skipped > 0 && flags_.strict;
    return matched_ > 0 && mismatched_ == 0 && unreadable_ == 0 && !is_too_untidy;
  }

  const HashFlags& flags_;
  const std::string& algorithm_;
  const Digester& digester_;
  std::optional<std::uint64_t> given_bits_;
  bool is_silent_;

  std::map<std::string, std::size_t> other_algorithms_;  // their lines, by tag
  std::size_t listed_ = 0;
  std::size_t malformed_ = 0;
  std::size_t matched_ = 0;
  std::size_t mismatched_ = 0;
  std::size_t unreadable_ = 0;
};

ExitCode check_lists(const HashFlags& flags, const std::string& algorithm,
                     const Digester& digester) {
  ExitCode code = ExitCode::done;
  for (const std::string& list : files_or_standard_input(flags)) {
    ListChecker checker(flags, algorithm, digester);
    try {
      if (!checker.check(list)) code = std::max(code, ExitCode::check_failed);
    } catch (const InputError& error) {
      complain(error.what());
      code = ExitCode::bad_input;
    }
  }
  return code;
}

ExitCode print_derived_key(const HashFlags& flags, const Algorithm& record) {
  if (!record.files->derived_key)
    throw InputError("--derive-key is for Skein, and not for " + record.name);
  FlagList refused{&flags.check, &flags.message_bits, &flags.tree, &flags.threads};
  append(refused, flags.for_checking());
  append(refused, flags.for_printing());
  refuse_flags(refused, "--derive-key");
  if (!flags.files.empty()) throw InputError("--derive-key reads no files");
  const Tier tier = chosen_tier(record, flags.engine);
  fmt::print("{}\n", to_hex(record.files->derived_key(record, flags, tier)));
  return ExitCode::done;
}

ExitCode hash_command(const HashFlags& flags) {
  const Algorithm& record = algorithm_named(flags.algorithm);
  if (!hashes_files(record)) {
    throw InputError(fmt::format("{} {}; hash takes {}", record.name,
                                 record.is_hash() ? "cannot hash files" : "is a cipher",
                                 one_of(algorithms_where(hashes_files))));
  }
  if (flags.derive_key) return print_derived_key(flags, record);

  if (flags.check) {
    refuse_flags(flags.for_printing(), "--check");
  } else {
    refuse_flags(flags.for_checking(), "hashing without --check");
  }
  const Digester digester =
      record.files->digester(record, flags, chosen_tier(record, flags.engine));
  return flags.check ? check_lists(flags, record.name, digester) : print_checksums(flags, digester);
}

}  // namespace

void declare_hash(CommandLine& commands) {
  auto [command, flags] =
      commands.add("hash", "Print or check digests, as sha256sum does", hash_command);
  command.required_text("ALGORITHM", flags.algorithm, "", one_of(algorithms_where(hashes_files)));
  command.files("FILE", flags.files, "Without any, or for -, standard input");
  command.flag("--check,-c", flags.check, "Read digests from the files, and check them");
  command.flag("--ignore-missing", flags.ignore_missing,
               "When checking, pass over files that do not exist");
  command.flag("--quiet", flags.quiet, "When checking, print only failures");
  command.flag("--status", flags.status, "When checking, answer by the exit code alone");
  command.flag("--strict", flags.strict,
               "When checking, fail on a line that is badly formed or skipped");
  command.flag("--warn,-w", flags.warn, "When checking, name each line that is badly formed");
  command.flag("--tag", flags.tag, "Write lines in the BSD style");
  command.flag("--zero,-z", flags.zero, "End each line with a zero byte, and escape no names");
  command.flag("--binary,-b", flags.binary, "Mark each name with *; the digest is the same");
  command.flag("--text,-t", flags.text, "Do not mark them, as is the default");
  command.text("--digest-bits", flags.digest_bits, "N",
               "Size of the digest (the state's; when checking, each line's)");
  command.text("--message-bits", flags.message_bits, "N",
               "Size of a message that ends inside its last byte");
  command.text("--tree", flags.tree, "L,F,H",
               "Hash as a tree: leaves of 2^L blocks, fan-out 2^F, height at most H");
  command.text("--threads", flags.threads, "N", "Threads for a tree (one for each processor)");
  command.flag("--derive-key", flags.derive_key,
               "Print the key derived from --key and --key-id, and hash no file");
  add_file_flags(command, flags, flags.engine);
}

}  // namespace roundfold
