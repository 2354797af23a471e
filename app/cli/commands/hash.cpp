// roundfold hash, which follows sha256sum.
#include "models/reference/finalists/hash.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "algorithms/registry.hpp"
#include "app/cli/files/checksum_list.hpp"
#include "app/cli/files/digester.hpp"
#include "app/cli/files/options.hpp"
#include "app/measure/engine_names.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_list_bytes = 1024 * mebibyte;

void complain(const std::string& message) {
  std::fflush(stdout);
  fmt::print(stderr, "roundfold: {}\n", message);
}

Strings files_or_standard_input(const Arguments& arguments) {
  return arguments.files.empty() ? Strings{"-"} : arguments.files;
}

// SKEIN-512, or SKEIN-512-256 for another size of digest. SHA256 is as sha256sum has it.
std::string tag_of(std::string algorithm, const Digester& digester, std::uint64_t bits) {
  if (algorithm.starts_with("sha-")) algorithm.erase(algorithm.find('-'), 1);
  for (char& letter : algorithm) letter = static_cast<char>(std::toupper(letter));
  return bits == digester.usual_bits ? algorithm : fmt::format("{}-{}", algorithm, bits);
}

ExitCode print_checksums(const Arguments& arguments, const std::string& algorithm,
                         const Digester& digester) {
  const std::uint64_t bits =
      arguments.number("--digest-bits", 1, most_digest_bits).value_or(digester.usual_bits);
  const std::string tag = arguments.has("--tag") ? tag_of(algorithm, digester, bits) : "";
  const LineStyle style{arguments.has("--binary"), arguments.has("--zero")};
  ExitCode code = ExitCode::done;
  for (const std::string& file : files_or_standard_input(arguments)) {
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
  ListChecker(const Arguments& arguments, const std::string& algorithm, const Digester& digester)
      : arguments_(arguments),
        algorithm_(algorithm),
        digester_(digester),
        given_bits_(arguments.number("--digest-bits", 1, most_digest_bits)),
        is_silent_(arguments.has("--status")) {
    // If a line could choose the size of a MAC, a forger would choose one byte.
    const bool is_keyed = arguments.has("--key") || arguments.has("--key-file");
    if ((is_keyed || digester.has_one_size) && !given_bits_) given_bits_ = digester.usual_bits;
  }

  // Whether all is well. Throws InputError if the list itself is of no use.
  bool check(const std::string& list) {
    const std::string name = list == "-" ? "standard input" : list;
    const std::string text = decode_text(InputStream(list).read_all(most_list_bytes), name);
    std::string_view rest = text;
    for (std::size_t number = 1; !rest.empty(); ++number) {
      std::string_view line = take_line(rest);
      if (line.ends_with('\r')) line.remove_suffix(1);
      if (trim(line).empty() || line.starts_with('#') || check_line(line, list)) continue;
      ++malformed_;
      if (arguments_.has("--warn")) {
        complain(fmt::format("{}: {}: improperly formatted checksum line", name, number));
      }
    }
    return summarize(name);
  }

 private:
  // Without --digest-bits, a line tells its own size. Nothing if it does not suit this command.
  [[nodiscard]] std::optional<std::uint64_t> bits_of(const Checksum& checksum) const {
    const std::uint64_t whole = 8 * checksum.digest.size();
    for (std::uint64_t bits = whole; bits + 8 > whole; --bits) {
      const bool suits_tag =
          checksum.tag.empty() || lower(checksum.tag) == lower(tag_of(algorithm_, digester_, bits));
      if (suits_tag && bits == given_bits_.value_or(bits)) return bits;
    }
    return std::nullopt;
  }

  // Whether the line is well formed.
  bool check_line(std::string_view line, const std::string& list) {
    const std::optional<Checksum> checksum = parse_checksum_line(line);
    const std::optional<std::uint64_t> bits = checksum ? bits_of(*checksum) : std::nullopt;
    if (!bits || (list == "-" && checksum->file == "-")) return false;
    ++listed_;
    std::error_code error;
    const bool is_missing = checksum->file != "-" && !fs::exists(checksum->file, error) && !error;
    if (is_missing && arguments_.has("--ignore-missing")) return true;

    const std::string verdict = verdict_on(*checksum, *bits);
    if (!is_silent_ && (verdict != "OK" || !arguments_.has("--quiet"))) {
      fmt::print("{}: {}\n", checked_name(checksum->file), verdict);
      std::fflush(stdout);
    }
    return true;
  }

  std::string verdict_on(const Checksum& checksum, std::uint64_t bits) {
    try {
      InputStream input(checksum.file);
      const bool matches = digester_.digest(input, bits) == checksum.digest;
      ++(matches ? matched_ : mismatched_);
      return matches ? "OK" : "FAILED";
    } catch (const InputError& error) {
      complain(error.what());
      ++unreadable_;
      return "FAILED open or read";
    }
  }

  void warn(std::size_t count, const char* of_one, const char* of_several) const {
    if (count == 0 || is_silent_) return;
    complain(fmt::format("WARNING: {} {}", count, count == 1 ? of_one : of_several));
  }

  [[nodiscard]] bool summarize(const std::string& name) const {
    if (listed_ == 0) {
      const std::string size = given_bits_ && !digester_.has_one_size
                                   ? fmt::format(" with --digest-bits {}", *given_bits_)
                                   : "";
      throw InputError(fmt::format("{}: no properly formatted checksum lines found for {}{}", name,
                                   algorithm_, size));
    }
    warn(malformed_, "line is improperly formatted", "lines are improperly formatted");
    warn(unreadable_, "listed file could not be read", "listed files could not be read");
    warn(mismatched_, "computed checksum did NOT match", "computed checksums did NOT match");
    if (matched_ == 0 && arguments_.has("--ignore-missing") && !is_silent_) {
      complain(name + ": no file was verified");
    }
    const bool is_too_untidy = malformed_ > 0 && arguments_.has("--strict");
    return matched_ > 0 && mismatched_ == 0 && unreadable_ == 0 && !is_too_untidy;
  }

  const Arguments& arguments_;
  const std::string& algorithm_;
  const Digester& digester_;
  std::optional<std::uint64_t> given_bits_;
  bool is_silent_;

  std::size_t listed_ = 0;
  std::size_t malformed_ = 0;
  std::size_t matched_ = 0;
  std::size_t mismatched_ = 0;
  std::size_t unreadable_ = 0;
};

ExitCode check_lists(const Arguments& arguments, const std::string& algorithm,
                     const Digester& digester) {
  ExitCode code = ExitCode::done;
  for (const std::string& list : files_or_standard_input(arguments)) {
    ListChecker checker(arguments, algorithm, digester);
    try {
      if (!checker.check(list)) code = std::max(code, ExitCode::check_failed);
    } catch (const InputError& error) {
      complain(error.what());
      code = ExitCode::bad_input;
    }
  }
  return code;
}

}  // namespace

ExitCode hash_command(const Arguments& arguments) {
  const std::string algorithm = algorithm_named(arguments.subject).name;
  if (!contains(hash_algorithms(), algorithm)) {
    throw InputError(algorithm + " is a cipher; hash takes " + one_of(hash_algorithms()));
  }
  const finalists::Hash* finalist = finalists::find(algorithm);
  const auto digester = [&] {
    return finalist != nullptr ? finalist_digester(arguments, *finalist)
                               : skein_digester(arguments, algorithm);
  };
  Strings flags{"--digest-bits", "--personalization", "--public-key", "--key-id", "--nonce"};
  if (arguments.has("--derive-key")) {
    if (finalist != nullptr)
      throw InputError("--derive-key is for Skein, and not for " + algorithm);
    flags.emplace_back("--derive-key");
    allow_only(arguments, flags, "--derive-key");
    if (!arguments.files.empty()) throw InputError("--derive-key reads no files");
    fmt::print("{}\n", to_hex(skein_derived_key(arguments, algorithm)));
    return ExitCode::done;
  }

  append(flags, {"--message-bits", "--tree", "--threads"});
  if (arguments.has("--check")) {
    append(flags, {"--check", "--quiet", "--status", "--strict", "--warn", "--ignore-missing"});
    allow_only(arguments, flags, "--check");
    return check_lists(arguments, algorithm, digester());
  }
  append(flags, {"--tag", "--zero", "--binary", "--text"});
  allow_only(arguments, flags, "hashing without --check");
  return print_checksums(arguments, algorithm, digester());
}

}  // namespace roundfold
