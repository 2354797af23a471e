#include "verif/engines/kat.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold {
namespace {

// What is wrong, or nothing.
std::optional<std::string> check(Engine& engine, const KnownAnswer& answer) {
  for (const bool decrypt : {false, true}) {
    const bool applies =
        decrypt ? answer.check_decryption && engine.decrypts() : answer.check_encryption;
    if (!applies) continue;
    const char* direction = decrypt ? "decryption" : "encryption";
    const Bytes& input = decrypt ? answer.ciphertext : answer.plaintext;
    const Bytes& expected = decrypt ? answer.plaintext : answer.ciphertext;
    try {
      const Bytes actual = engine.run(answer.key, {input, answer.tweak, decrypt});
      if (actual == expected) continue;
      // One block's worth is enough to see, however long the record is.
      const auto block =
          static_cast<std::ptrdiff_t>(family_of(answer.algorithm).block_bytes(answer.algorithm));
      const auto first =
          (std::ranges::mismatch(expected, actual).in1 - expected.begin()) / block * block;
      const auto shown = [&](const Bytes& bytes) {
        const auto end = std::min(first + block, std::ssize(bytes));
        return to_hex(Bytes(bytes.begin() + std::min(first, end), bytes.begin() + end));
      };
      return fmt::format("{} differs in block {}\n  expected {}\n  got      {}", direction,
                         first / block, shown(expected), shown(actual));
    } catch (const CheckFailure& failure) {
      return fmt::format("{}: {}", direction, failure.what());
    }
  }
  return std::nullopt;
}

class KatRunner {
 public:
  explicit KatRunner(const KatRequest& request)
      : request_(request),
        algorithms_(algorithms_named(request.algorithm)),
        family_(family_of(algorithms_.front())),
        revision_(request.revision.empty() ? family_.revisions().front() : request.revision) {
    require_known("revision", revision_, family_.revisions());
    if (request.engine.is_software()) return;
    for (const auto& algorithm : algorithms_) {
      at_place("engine " + excerpt(request.engine.name),
               [&] { return make_design(algorithm, request.engine.settings); });
    }
  }

  std::vector<KatTally> run() {
    if (request_.files.empty()) {
      auto answers = family_.built_in_answers(revision_);
      std::erase_if(answers, [&](const KnownAnswer& answer) { return !wanted(answer.algorithm); });
      return {tally("built-in answers", answers)};
    }
    std::vector<std::vector<KnownAnswer>> contents;
    contents.reserve(request_.files.size());
    for (const auto& file : request_.files) contents.push_back(read(file));
    std::vector<KatTally> tallies;
    tallies.reserve(contents.size());
    for (std::size_t i = 0; i < contents.size(); ++i) {
      tallies.push_back(tally(request_.files[i], contents[i]));
    }
    return tallies;
  }

 private:
  [[nodiscard]] bool wanted(const std::string& algorithm) const {
    return contains(algorithms_, algorithm);
  }

  [[nodiscard]] std::vector<KnownAnswer> read(const fs::path& file) const {
    auto answers = family_.read_answers(read_text(file, vector_file_limits), file, {});
    if (answers.empty()) {
      throw InputError(file.string() + ": no records; expected lines such as KEY = 0011...");
    }
    return answers;
  }

  Engine& engine_for(const std::string& algorithm) {
    auto& engine = engines_[algorithm];
    if (!engine) engine = make_engine(request_.engine, algorithm, revision_, request_.rtl_folder);
    return *engine;
  }

  std::optional<std::string> reason_to_skip(const KnownAnswer& answer) {
    if (!wanted(answer.algorithm)) return "the record is for " + answer.algorithm;
    if (auto reason = unavailable_because(request_.engine)) return reason;
    if (request_.engine.kind != EngineChoice::Kind::reference &&
        revision_ != family_.revisions().front()) {
      return fmt::format("only the reference has revision {}", revision_);
    }
    if (!answer.check_encryption && !engine_for(answer.algorithm).decrypts()) {
      return "the design only encrypts; add direction=both";
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string revision_hint(const KnownAnswer& answer) const {
    for (const auto& revision : family_.revisions()) {
      if (revision == revision_ || check(*make_engine({}, answer.algorithm, revision), answer))
        continue;
      return fmt::format("\n  the record is right for revision {0}; try --revision {0}", revision);
    }
    return "";
  }

  KatTally tally(const std::string& source, const std::vector<KnownAnswer>& answers) {
    KatTally result{.source = source};
    for (const KnownAnswer& answer : answers) {
      throw_if_interrupted();
      if (const auto reason = reason_to_skip(answer)) {
        ++result.skips[*reason];
        continue;
      }
      Engine& engine = engine_for(answer.algorithm);
      if (const auto problem = check(engine, answer)) {
        result.failures.push_back(answer.place + ": " + *problem + revision_hint(answer));
        continue;
      }
      ++result.passed;
      if (answer.check_decryption && !engine.decrypts()) ++result.encryption_only;
    }
    return result;
  }

  const KatRequest& request_;
  Strings algorithms_;
  const Family& family_;
  std::string revision_;
  std::map<std::string, std::unique_ptr<Engine>> engines_;
};

}  // namespace

std::size_t KatTally::skipped() const {
  std::size_t total = 0;
  for (const auto& [reason, count] : skips) total += count;
  return total;
}

std::vector<KatTally> run_known_answers(const KatRequest& request) {
  return KatRunner(request).run();
}

}  // namespace roundfold
