// roundfold cache
#include <fmt/format.h>

#include "app/cli/subcommand.hpp"
#include "support/cache_contents.hpp"
#include "support/json.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

struct CacheFlags {
  std::string action = "show";
  TextFlag older_than;
  TextFlag max_size;
  bool all = false;
  bool json = false;
};

using Units = std::map<std::string, std::uint64_t>;

// A whole number and its unit, which is never implied: 10 could cost a user the whole cache.
std::optional<std::uint64_t> quantity(const TextFlag& flag, const Units& units,
                                      const char* examples) {
  if (!flag) return std::nullopt;
  constexpr std::size_t most_digits = 6;
  const std::string text = lower(trim(flag.text));
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto unit = units.find(std::string(trim(text.substr(digits))));
  if (digits == 0 || digits > most_digits || unit == units.end()) {
    throw InputError(fmt::format("{}: expected a whole number and a unit, such as {}, not {}",
                                 flag.name, examples, excerpt(flag.text)));
  }
  return std::stoull(text) * unit->second;
}

Units size_units() {
  Units units;
  std::uint64_t bytes = 1;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    bytes *= 1024;
    for (const char* ending : {"", "b", "ib"}) units[letter + ending] = bytes;
  }
  return units;
}

PruneLimits limits_in(const CacheFlags& flags) {
  const Units seconds{{"h", 3600}, {"d", 24 * 3600}, {"w", 7 * 24 * 3600}};
  PruneLimits limits;
  if (const auto age = quantity(flags.older_than, seconds, "12h, 30d or 8w")) {
    // File times overflow at a few centuries.
    limits.age = std::min<std::chrono::seconds>(std::chrono::seconds(*age), std::chrono::years(50));
  }
  limits.bytes = quantity(flags.max_size, size_units(), "500M or 10G");
  if (!flags.all) return limits;
  if (limits.age || limits.bytes) throw InputError("give --all or a limit, not both");
  return {.age = std::nullopt, .bytes = 0};
}

std::string size_text(std::uint64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / mebibyte;
  return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes)
                          : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

Json share_json(const CacheShare& share) {
  return {{"entries", share.entries}, {"bytes", share.bytes}};
}

Json contents_json(const CacheContents& contents) {
  Json fields = {{"path", cache_folder().string()}};
  fields.update(share_json(contents.total));
  fields["kinds"] = Json::object();
  for (const auto& [kind, share] : contents.kinds) fields["kinds"][kind] = share_json(share);
  return fields;
}

void print_contents(const CacheContents& contents) {
  constexpr const char* line = "{:<18}{:>9}{:>13}\n";
  fmt::print("{}\n\n", cache_folder().string());
  fmt::print(line, "Kind", "Entries", "Size");
  for (const auto& [kind, share] : contents.kinds) {
    fmt::print(line, kind, share.entries, size_text(share.bytes));
  }
  fmt::print(line, "Total", contents.total.entries, size_text(contents.total.bytes));
}

void show(bool json) {
  const CacheContents contents = survey_cache(cache_folder());
  if (!json) return print_contents(contents);
  fmt::print("{}", to_text(document(contents_json(contents))));
}

void prune(const PruneLimits& limits, bool json) {
  const Pruning pruning = prune_cache(cache_folder(), limits);
  if (json) {
    Json fields = contents_json(pruning.left);
    fields.update({{"removed", share_json(pruning.removed)}, {"in_use", pruning.in_use}});
    return fmt::print("{}", to_text(document(fields)));
  }
  print_contents(pruning.left);
  fmt::print("\nRemoved {} and freed {}.\n", pruning.removed.entries,
             size_text(pruning.removed.bytes));
  if (pruning.in_use > 0) fmt::print("Kept {} that running commands may need.\n", pruning.in_use);
}

ExitCode cache_command(const CacheFlags& flags) {
  require_known("action", flags.action, {"show", "prune"});
  const PruneLimits limits = limits_in(flags);
  const bool has_limit = limits.age || limits.bytes;
  if (flags.action == "prune") {
    if (!has_limit) throw InputError("say what to prune: --older-than, --max-size or --all");
    prune(limits, flags.json);
  } else {
    if (has_limit) throw InputError("--older-than, --max-size and --all go with: cache prune");
    show(flags.json);
  }
  return ExitCode::done;
}

}  // namespace

void declare_cache(CommandLine& commands) {
  auto [command, flags] = commands.add("cache", "Show or prune the cache", cache_command);
  command.text("ACTION", flags.action, "", "show or prune");
  command.text("--older-than", flags.older_than, "AGE",
               "Prune what has not been used for 12h, 30d or 8w, say");
  command.text("--max-size", flags.max_size, "SIZE",
               "Prune the least recently used, down to 500M or 10G, say");
  command.flag("--all", flags.all, "Prune all that is not in use");
}

}  // namespace roundfold
