#include "verif/engines/finalist_engine.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/locations.hpp"
#include "verif/vectors/sha3.hpp"

namespace roundfold {
namespace {

using finalists::Hash;

Implementation implementation_of(const Hash& hash) {
  return {.hash = [&hash](const HashInput& input) {
    const auto hasher = hash.make();
    for (std::uint64_t i = 1; i < input.repeats; ++i) {
      throw_if_interrupted();
      hasher->update(input.data);
    }
    Bytes digest(hash.digest_bits / 8);
    hasher->finish_with(input.data, input.bits, digest);
    return digest;
  }};
}

class FinalistEngine final : public Engine {
 public:
  explicit FinalistEngine(const Hash& hash) : hash_(hash) {}

  [[nodiscard]] std::optional<std::string> refusal(const KnownAnswer& answer) const override {
    const HashInput& input = std::get<HashQuestion>(answer.question).input;
    if (input.digest_bits == hash_.digest_bits) return length_refusal(hash_, input.bits);
    return fmt::format("the record's digest has {} bits, and that of {} has {}", input.digest_bits,
                       hash_.name, hash_.digest_bits);
  }

  Implementation implementation(const KnownAnswer& answer) override { return answer.reference; }

 private:
  const Hash& hash_;
};

}  // namespace

void refuse_finalist(const std::string& algorithm) {
  const Hash* hash = finalists::find(lower(trim(split(algorithm, ':').front())));
  if (hash == nullptr) return;
  throw InputError(hash->name +
                   " is here only to be compared with Skein, so it has no cores, models or tuned "
                   "kernels; hash, kat and bench take it");
}

EngineChoice parse_finalist_engine(const Hash& hash, const std::string& name) {
  const std::string own = hash.is_ours() ? "cpu:portable" : "cpu";
  const std::string wanted = lower(trim(name));
  if (wanted == "reference") return {};
  if (wanted == "cpu" || wanted == own) return {.kind = EngineChoice::Kind::cpu, .name = own};
  throw InputError(
      fmt::format("{} is here only to be compared with Skein, and has no engine {}; use reference "
                  "or cpu, which "
                  "both run {}",
                  hash.name, excerpt(name), hash.is_ours() ? "its portable code" : hash.library));
}

std::unique_ptr<Engine> make_finalist_engine(const Hash& hash) {
  return std::make_unique<FinalistEngine>(hash);
}

Kernel finalist_kernel(const Hash& hash) {
  return [hasher = std::shared_ptr(hash.make())](auto message, auto digest) {
    hasher->update(message);
    hasher->finish({}, digest);
  };
}

std::vector<fs::path> finalist_sources(const Hash& hash) {
  const fs::path folder = data_folder() / "models/reference/finalists";
  std::vector<fs::path> files{folder / "blocks.hpp", folder / hash.source};
  const fs::path header = fs::path(files.back()).replace_extension("hpp");
  if (fs::exists(header)) files.push_back(header);
  return files;
}

KnownAnswers built_in_answers_of(const Hash& hash) {
  KnownAnswers answers;
  for (const auto& [bits, message, digest] : hash.answers) {
    const HashInput input{
        .data = parse_hex(message), .bits = bits, .digest_bits = hash.digest_bits};
    const HashQuestion question{input, parse_hex(digest)};
    answers.push_back({"", hash.name, "single", implementation_of(hash), question});
  }
  return numbered_as_built_in(answers);
}

KnownAnswers read_answers_of(const Hash& hash, std::string_view text, const std::string& file,
                             const ReadOptions& options) {
  return read_sha3_file(VectorText(text, file), implementation_of(hash), options);
}

void require_digest_bits(const Hash& hash, std::uint64_t bits) {
  if (bits == 0 || bits == hash.digest_bits) return;
  throw InputError(fmt::format("--digest-bits: {} has digests of {} bits, not {}", hash.name,
                               hash.digest_bits, bits));
}

void require_no_revision(const Hash& hash, const std::string& revision) {
  if (revision.empty()) return;
  throw InputError(hash.name + " has no revisions; an earlier version has a name of its own");
}

std::optional<std::string> length_refusal(const Hash& hash, std::uint64_t bits) {
  if (hash.is_ours() || bits % 8 == 0) return std::nullopt;
  return fmt::format("{} comes from {}, which takes whole bytes only", hash.name, hash.library);
}

}  // namespace roundfold
