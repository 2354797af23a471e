#include "verif/bench/usual_causes.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "verif/bench/driver.hpp"

namespace roundfold {
namespace {

constexpr std::size_t whole = 0;

// Reverses the order of pieces of `piece` bytes, within each `span` bytes.
struct Reversal {
  const char* what;
  std::size_t piece;
  std::size_t span;

  [[nodiscard]] Bytes of(const Bytes& bytes) const {
    const std::size_t length = span == whole ? bytes.size() : span;
    if (length == 0 || length % piece != 0 || bytes.size() % length != 0) return bytes;
    Bytes result(bytes.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const std::size_t within = i % length;
      result[i] = bytes[i - within + length - piece - within / piece * piece + within % piece];
    }
    return result;
  }
};

constexpr std::array reversals{Reversal{"the bytes", 1, whole},
                               Reversal{"the 32-bit words", 4, whole},
                               Reversal{"the 64-bit words", 8, whole},
                               Reversal{"the bytes of each 16-bit word", 1, 2},
                               Reversal{"the bytes of each 32-bit word", 1, 4},
                               Reversal{"the bytes of each 64-bit word", 1, 8}};

struct Sample {
  Bytes key;
  Bytes tweak;
  Bytes input;
  Bytes output;
};

constexpr std::array<std::pair<const char*, Bytes Sample::*>, 4> parts{
    {{"key", &Sample::key},
     {"tweak", &Sample::tweak},
     {"input", &Sample::input},
     {"output", &Sample::output}}};

class Detective {
 public:
  Detective(Core& core, const Design& design) : design_(design) {
    Random random;
    const auto distinct_bytes = [&](std::size_t size) { return uniform_bytes(size, random); };
    message_ = design.random_message(random);
    message_.bits.reset();
    sample_.tweak = message_.tweak = distinct_bytes(message_.tweak.size());
    sample_.input = message_.data = distinct_bytes(design.block_bytes());

    Driver driver(core);
    if (design.traits().keyed) driver.send_key(sample_.key = distinct_bytes(design.key_bytes()));
    sample_.output = driver.exchange(message_);
  }

  [[nodiscard]] std::optional<std::string> cause() const {
    const std::string usual = design_.revision();
    if (explains(sample_, usual)) return std::nullopt;
    if (auto order = reversal_in(usual)) return "the core " + *order;
    for (const std::string& revision : design_.record->revisions) {
      const std::string other = fmt::format("has {} {}", design_.record->revised_part, revision);
      if (explains(sample_, revision)) return "the core " + other;
      if (auto order = reversal_in(revision))
        return fmt::format("the core {}, and {}", other, *order);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool explains(const Sample& sample, const std::string& revision) const {
    Message message = message_;
    message.tweak = sample.tweak;
    message.data = sample.input;
    // A host's table is no key, and has no revision.
    return sample.output == (design_.traits().key_is_table
                                 ? design_.result({sample.key}, message)
                                 : design_.record->reference({sample.key}, message, revision));
  }

  // Each bit of `chosen` stands for one of the parts.
  [[nodiscard]] std::optional<std::string> reversal_in(const std::string& revision) const {
    for (const Reversal& reversal : reversals) {
      for (unsigned chosen = 1; chosen < 1U << parts.size(); ++chosen) {
        Sample sample = sample_;
        Strings names;
        for (std::size_t i = 0; i < parts.size(); ++i) {
          if ((chosen >> i & 1) == 0) continue;
          sample.*parts[i].second = reversal.of(sample.*parts[i].second);
          names.emplace_back(parts[i].first);
        }
        if (!explains(sample, revision)) continue;
        return fmt::format("has {} in reverse order, in its {}; byte 0 belongs in bits 7:0",
                           reversal.what, replace_all(one_of(names), " or ", " and "));
      }
    }
    return std::nullopt;
  }

  const Design& design_;
  Message message_;
  Sample sample_;
};

}  // namespace

std::optional<std::string> usual_cause(Core& core, const Design& design) {
  if (design.own && design.own->adaptation) return design.own->adaptation->cause;
  try {
    return Detective(core, design).cause();
  } catch (const CheckFailure&) {
    return std::nullopt;
  }
}

DifferenceFound in_own_names(const DifferenceFound& found, const Design& design) {
  if (!design.own || !design.own->adaptation) return found;
  Difference difference = found.difference;
  for (const auto& [ours, theirs] : design.own->adaptation->port_names) {
    difference.context = replace_all(difference.context, ours, theirs);
    if (!found.difference.signal.starts_with(ours)) continue;
    difference.signal = theirs + found.difference.signal.substr(ours.size());
  }
  return DifferenceFound(difference);
}

}  // namespace roundfold
