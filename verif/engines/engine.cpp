#include "verif/engines/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/locations.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"
#include "verif/engines/check.hpp"
#include "verif/engines/core_engine.hpp"

namespace roundfold {
namespace {

std::string cpu_engine_name(Tier tier) { return fmt::format("cpu:{}", tier_name(tier)); }

class ReferenceEngine final : public Engine {
 public:
  [[nodiscard]] std::optional<std::string> refusal(const KnownAnswer& /*answer*/) const override {
    return std::nullopt;
  }

  Implementation implementation(const KnownAnswer& answer) override { return answer.reference; }
};

// A lone block would only ever reach the portable tail. Among this many, some go through each path
// of the tier.
constexpr std::size_t copies = 63;

// All the copies must agree.
modes::BlockFunction on_many_copies(const Kernel& kernel) {
  return [kernel](std::span<std::uint8_t> blocks) {
    Bytes buffer;
    for (std::size_t i = 0; i < copies; ++i)
      buffer.insert(buffer.end(), blocks.begin(), blocks.end());
    kernel(buffer, buffer);

    const std::size_t size = blocks.size();
    for (std::size_t i = size; i < buffer.size(); ++i) {
      if (buffer[i] == buffer[i % size]) continue;
      throw CheckFailure(
          fmt::format("copies 0 and {} of the input gave different results", i / size));
    }
    std::copy_n(buffer.begin(), size, blocks.begin());
  };
}

// Where a block's result depends on its place, the input runs alone and then ahead of padding.
modes::BlockFunction alone_and_padded(const Kernel& kernel) {
  return [kernel](std::span<std::uint8_t> blocks) {
    Bytes padded(blocks.begin(), blocks.end());
    padded.resize(copies * blocks.size());
    kernel(padded, padded);
    kernel(blocks, blocks);
    if (!std::ranges::equal(blocks, std::span(padded).first(blocks.size()))) {
      throw CheckFailure("the input gave another result when more blocks followed it");
    }
  };
}

class CpuEngine final : public Engine {
 public:
  CpuEngine(const Family& family, EngineChoice choice)
      : family_(family), choice_(std::move(choice)) {}

  [[nodiscard]] std::optional<std::string> refusal(const KnownAnswer& answer) const override {
    if (family_.kernel_sources().empty()) {
      return family_.name() + " has no CPU kernel; use --on reference";
    }
    if (const auto* question = std::get_if<ReferenceQuestion>(&answer.question)) {
      return only_the_reference(question->feature);
    }
    return unavailable_because(choice_);
  }

  Implementation implementation(const KnownAnswer& answer) override {
    return {.cipher = keying(answer, false), .spice_counter = keying(answer, true)};
  }

 private:
  [[nodiscard]] Implementation::Keying keying(const KnownAnswer& answer, bool spice_counter) const {
    Message settings = settings_of(answer);
    settings.spice_counter = spice_counter;
    const std::string revision =
        answer.revision.empty() ? family_.revisions().front() : answer.revision;
    const std::size_t block_bytes = block_bytes_of(answer);
    const auto on_every_path = spice_counter ? alone_and_padded : on_many_copies;

    return [=, this](const Bytes& key, const Bytes& tweak) {
      const auto kernel = [&](bool decrypt) {
        Message message = settings;
        message.tweak = tweak;
        message.decrypt = decrypt;
        return on_every_path(family_.kernel(choice_.tier, key, message, revision));
      };
      return modes::BlockCipher{block_bytes, kernel(false), kernel(true)};
    };
  }

  const Family& family_;
  EngineChoice choice_;
};

}  // namespace

Strings software_engine_names() {
  Strings names{"reference", "cpu"};
  for (const Tier tier : all_tiers) names.push_back(cpu_engine_name(tier));
  return names;
}

Strings engine_names() {
  Strings names = software_engine_names();
  append(names, {"model[:PARAMS]", "rtl[:PARAMS]"});
  return names;
}

EngineChoice parse_engine(std::string_view text) {
  using Kind = EngineChoice::Kind;
  const std::string name = lower(trim(text));
  const std::string base = name.substr(0, name.find(':'));
  if (base == "model" || base == "rtl") {
    const std::string parameters = name.substr(std::min(name.size(), base.size() + 1));
    return {
        .kind = base == "rtl" ? Kind::rtl : Kind::model,
        .settings = at_place("engine " + excerpt(name), [&] { return parse_settings(parameters); }),
        .name = name};
  }
  require_known("engine", name, engine_names());
  for (const Tier tier : all_tiers) {
    if (name == cpu_engine_name(tier) || (name == "cpu" && tier == best_tier())) {
      return {.kind = Kind::cpu, .tier = tier, .name = cpu_engine_name(tier)};
    }
  }
  return {};
}

std::optional<std::string> unavailable_because(const EngineChoice& choice) {
  if (choice.kind != EngineChoice::Kind::cpu || tier_supported(choice.tier)) return std::nullopt;
  return fmt::format("this processor cannot run {}; its best tier is {}", choice.name,
                     cpu_engine_name(best_tier()));
}

std::string only_the_reference(const std::string& feature) {
  return fmt::format("only the reference has {}; use --on reference", feature);
}

std::unique_ptr<Engine> make_engine(const EngineChoice& choice, const std::string& algorithm,
                                    const fs::path& rtl_folder) {
  using Kind = EngineChoice::Kind;
  if (choice.kind == Kind::reference) return std::make_unique<ReferenceEngine>();
  if (choice.kind == Kind::cpu) return std::make_unique<CpuEngine>(family_of(algorithm), choice);

  const Design design = at_place("engine " + excerpt(choice.name),
                                 [&] { return make_design(algorithm, choice.settings); });
  if (choice.kind == Kind::model) {
    return make_core_engine(design, [design] { return design.family->cycle_model(design); });
  }
  return make_core_engine(design, [design, rtl_folder] {
    const CacheEntry built =
        verilate(Cache(cache_folder()), read_rtl(design, rtl_folder), Tracing::off);
    return load_verilated_core(simulator_library(built));
  });
}

}  // namespace roundfold
