#include "app/cli/file_flags.hpp"

#include "app/cli/shared_flags.hpp"
#include "app/measure/engine_names.hpp"

namespace roundfold {

void add_key_flags(Subcommand& command, KeyFlags& key, const std::string& help) {
  command.text("--key", key.digits, "HEX", help);
  command.text("--key-file", key.file, "FILE", "The key, in a file");
  command.text("--key-format", key.format, "raw|hex",
               "How that file holds it (raw, unless it looks typed)");
}

void add_file_flags(Subcommand& command, FileFlags& flags, TextFlag& engine) {
  add_key_flags(command, flags.key, "The key, which other users of this machine can see");
  command.text("--personalization", flags.personalization, "TEXT",
               "Skein's personalization string");
  command.text("--public-key", flags.public_key, "HEX", "Skein's public key");
  command.text("--key-id", flags.key_id, "HEX", "Skein's key identifier");
  command.text("--nonce", flags.nonce, "HEX", "Skein's nonce");
  add_revision(command, flags.revision);
  command.text("--on", engine, "ENGINE", one_of(cpu_engine_names()));
}

Tier chosen_tier(const Algorithm& record, const TextFlag& engine) {
  if (!engine) return best_tier();
  const EngineChoice choice = engine.parsed([&](const std::string& name) {
    Strings names = cpu_engine_names();
    if (!record.required_cpu().has_tiers) names.emplace_back("reference");
    require_known("engine", lower(name), names);
    return parse_engine(record, name);
  });
  if (const auto reason = unavailable_because(choice)) throw ToolError(*reason);
  return choice.tier;
}

}  // namespace roundfold
