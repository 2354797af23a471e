// The messages that Karunakaran hashed. His report gives no recipes, so these were found by trial.
#include <fmt/format.h>

#include <algorithm>

#include "app/analysis/studies/trials.hpp"
#include "support/streams.hpp"
#include "verif/vectors/hash_file.hpp"

namespace roundfold::studies {
namespace {

// Each byte is hashed a thousand times over, by every hash. The published study's had 6.7 MB.
constexpr std::size_t most_document_bytes = 8 * mebibyte;
constexpr std::size_t small_window_bytes = 10'240;

void add_message(MessageSet& set, const Bytes& bytes, std::size_t bits) {
  set.messages.push_back({set.data.size(), bits});
  set.data.insert(set.data.end(), bytes.begin(), bytes.end());
}

// Big-endian, in as few bytes as hold each.
MessageSet numbers() {
  MessageSet set{"numbers"};
  for (unsigned number = 0; number < 4000; ++number) {
    Bytes bytes{static_cast<std::uint8_t>(number)};
    if (number > 0xFF) bytes.insert(bytes.begin(), static_cast<std::uint8_t>(number >> 8));
    add_message(set, bytes, 8 * bytes.size());
  }
  return set;
}

// The messages themselves, and the text of their Msg fields, which is nearest to what he hashed.
std::vector<MessageSet> known_answer_sets(const Flags& flags) {
  std::vector<MessageSet> sets{{"kat"}, {"kat-text"}};
  if (!flags.messages) {
    for (MessageSet& set : sets) set.skipped_because = "no --messages FILE was given";
    return sets;
  }
  const std::string& file = flags.messages.text;
  const std::string content = read_text(file, vector_file_limits);
  const std::vector<HashInput> messages = read_sha3_messages(VectorText(content, file));
  if (messages.empty()) throw InputError(file + ": no messages; expected lines of Len = and Msg =");
  for (const HashInput& message : messages) {
    add_message(sets[0], message.data, message.bits);
    const std::string text =
        message.bits == 0 ? "00" : fmt::format("{:02X}", fmt::join(message.data, ""));
    add_message(sets[1], Bytes(text.begin(), text.end()), 8 * text.size());
  }
  if (messages.size() != 2048) {
    sets[0].note = fmt::format("the file has {}, and the competition's has 2048",
                               counted(messages.size(), "message"));
  }
  return sets;
}

MessageSet windows(const std::string& name, const std::optional<Bytes>& document, std::size_t width,
                   std::size_t step) {
  MessageSet set{name};
  if (!document) {
    set.skipped_because = "no --document FILE was given";
    return set;
  }
  set.data = *document;
  if (set.data.size() > most_document_bytes) {
    set.data.resize(most_document_bytes);
    set.note = fmt::format("only the first {} MiB of the document were used",
                           most_document_bytes / mebibyte);
  }
  for (std::size_t start = 0; start + width <= set.data.size(); start += step) {
    set.messages.push_back({start, 8 * width});
  }
  if (set.messages.empty()) {
    set.skipped_because = fmt::format("the document has {}, and a window has {}",
                                      counted(set.data.size(), "byte"), width);
  }
  return set;
}

std::optional<Bytes> document_of(const Flags& flags) {
  if (!flags.document) return std::nullopt;
  Bytes document(most_document_bytes + 1);
  document.resize(InputStream(flags.document.text).fill(document));
  if (document.size() < small_window_bytes) {
    throw InputError(fmt::format("{} has {}, and the smallest window has {}", flags.document.text,
                                 counted(document.size(), "byte"), small_window_bytes));
  }
  return document;
}

// Equal messages have equal digests, which the tests would hold against the hash.
void note_repeats(MessageSet& set) {
  std::vector<std::size_t> fingerprints;
  fingerprints.reserve(set.messages.size());
  for (const auto& [offset, bits] : set.messages) {
    const std::string_view bytes(reinterpret_cast<const char*>(set.data.data()) + offset,
                                 (bits + 7) / 8);
    fingerprints.push_back(std::hash<std::string_view>{}(bytes) + bits);
  }
  std::ranges::sort(fingerprints);
  const std::size_t repeats = std::ranges::unique(fingerprints).size();
  if (repeats == 0) return;
  set.note += fmt::format("{}{} of its {} messages repeat others, and so do their digests",
                          set.note.empty() ? "" : "; ", repeats, set.messages.size());
}

}  // namespace

std::vector<MessageSet> message_sets(const Flags& flags) {
  std::vector<MessageSet> sets = at_place("--messages", [&] { return known_answer_sets(flags); });
  sets.insert(sets.begin(), numbers());
  const auto document = at_place("--document", [&] { return document_of(flags); });
  // These steps give the published lengths of both sequences, from one document.
  sets.push_back(windows("windows-10kb", document, small_window_bytes, 1024));
  sets.push_back(windows("windows-100kb", document, 102'400, 100));
  std::ranges::for_each(sets, note_repeats);
  return sets;
}

}  // namespace roundfold::studies
