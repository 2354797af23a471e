#include "verif/engines/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "verif/engines/check.hpp"

namespace roundfold {
namespace {

struct Reading {
  ReadOptions options;
  Strings differences{};  // from the user's reading
  Strings arguments{};    // that ask for it
};

struct Change {
  std::string difference;
  std::string argument;
  std::function<void(ReadOptions&)> apply;
};

using Changes = std::vector<Change>;

// A change for each value of an option but the present one.
Changes other_values(std::string ReadOptions::*option, const Strings& values,
                     const std::string& present, const std::string& kind, const std::string& flag) {
  Changes changes;
  for (const auto& value : values) {
    if (value == present) continue;
    changes.push_back(
        {kind + value, flag + value, [=](ReadOptions& options) { options.*option = value; }});
  }
  return changes;
}

Change to_byte_order(ByteOrder order) {
  return {"the other byte order",
          order == ByteOrder::reversed ? "--byte-order reversed" : "--byte-order memory",
          [=](ReadOptions& options) { options.byte_order = order; }};
}

// Those that differ least come first.
std::vector<Reading> other_readings(const Algorithms& family, const ReadOptions& given,
                                    const KnownAnswer& answer) {
  std::vector<Reading> readings{{given}};
  const auto vary = [&](const Changes& changes) {
    for (const Reading& base : std::vector(readings)) {
      for (const Change& change : changes) {
        Reading& reading = readings.emplace_back(base);
        change.apply(reading.options);
        reading.differences.push_back(change.difference);
        reading.arguments.push_back(change.argument);
      }
    }
  };
  if (std::holds_alternative<CipherQuestion>(answer.question)) {
    // Both, since a layout's own order may be neither.
    vary({to_byte_order(ByteOrder::memory), to_byte_order(ByteOrder::reversed)});
    if (answer.mode != "ecb") {
      vary(other_values(&ReadOptions::mode, {"cbc", "ctr", "xts"}, answer.mode, "", "--mode "));
    }
  } else if (!given.algorithm.empty()) {
    Strings sizes;
    for (const Algorithm* algorithm : family) sizes.push_back(algorithm->name);
    vary(other_values(&ReadOptions::algorithm, sizes, given.algorithm, "", "kat "));
  }
  vary(other_values(&ReadOptions::revision, family.front()->revisions, given.revision, "revision ",
                    "--revision "));

  readings.erase(readings.begin());
  std::ranges::stable_sort(readings, {}, [](const auto& each) { return each.differences.size(); });
  return readings;
}

}  // namespace

std::optional<std::string> other_reading(const Algorithms& family, const VectorSource& source,
                                         const KnownAnswer& answer, std::size_t index) {
  for (const Reading& reading : other_readings(family, source.options, answer)) {
    try {
      const KnownAnswers reread =
          family.front()->required_answers().read(source.text, source.file, reading.options);
      if (!reread.at(index).skip_reason.empty() || check_on_reference(reread[index])) continue;
    } catch (const InputError&) {
      continue;  // the file cannot be read that way
    }
    return fmt::format("the record is right for {}; try {}", join(reading.differences, " and "),
                       join(reading.arguments, " "));
  }
  return std::nullopt;
}

}  // namespace roundfold
