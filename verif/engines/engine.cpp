#include "verif/engines/engine.hpp"

#include <fmt/format.h>

#include "support/locations.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"

namespace roundfold {
namespace {

std::string cpu_engine_name(Tier tier) { return fmt::format("cpu:{}", tier_name(tier)); }

class ReferenceEngine final : public Engine {
 public:
  ReferenceEngine(const std::string& algorithm, std::string revision)
      : family_(family_of(algorithm)), algorithm_(algorithm), revision_(std::move(revision)) {}

  Bytes run(const Bytes& key, const Message& message) override {
    return family_.reference(algorithm_, key, message, revision_);
  }

 private:
  const Family& family_;
  std::string algorithm_;
  std::string revision_;
};

class CpuEngine final : public Engine {
 public:
  CpuEngine(const Family& family, Tier tier) : family_(family), tier_(tier) {}

  // A lone block would only ever reach the portable tail. Among this many copies, some go through
  // each path of the tier, and all must agree.
  Bytes run(const Bytes& key, const Message& message) override {
    constexpr std::size_t copies = 63;
    Bytes buffer;
    for (std::size_t i = 0; i < copies; ++i) {
      buffer.insert(buffer.end(), message.data.begin(), message.data.end());
    }
    family_.kernel(tier_, key, message)(buffer, buffer);

    const std::size_t size = message.data.size();
    for (std::size_t i = size; i < buffer.size(); ++i) {
      if (buffer[i] == buffer[i % size]) continue;
      throw CheckFailure(
          fmt::format("copies 0 and {} of the input gave different results", i / size));
    }
    buffer.resize(size);
    return buffer;
  }

 private:
  const Family& family_;
  Tier tier_;
};

class CoreEngine final : public Engine {
 public:
  CoreEngine(const Design& design, std::unique_ptr<Core> core)
      : traits_(design.family->traits(design)),
        block_bytes_(design.family->block_bytes(design.algorithm)),
        core_(std::move(core)) {}

  [[nodiscard]] bool decrypts() const override { return traits_.decrypts; }

  Bytes run(const Bytes& key, const Message& message) override {
    Driver driver(*core_);
    driver.send_key(key);
    const auto block_bytes = static_cast<std::ptrdiff_t>(block_bytes_);
    Bytes result;
    for (auto block = message.data.begin(); block != message.data.end(); block += block_bytes) {
      const Bytes part =
          driver.exchange({{block, block + block_bytes}, message.tweak, message.decrypt});
      result.insert(result.end(), part.begin(), part.end());
    }
    return result;
  }

 private:
  CoreTraits traits_;
  std::size_t block_bytes_;
  std::unique_ptr<Core> core_;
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

std::unique_ptr<Engine> make_engine(const EngineChoice& choice, const std::string& algorithm,
                                    const std::string& revision, const fs::path& rtl_folder) {
  using Kind = EngineChoice::Kind;
  const Family& family = family_of(algorithm);
  if (choice.kind == Kind::reference) return std::make_unique<ReferenceEngine>(algorithm, revision);
  if (choice.kind == Kind::cpu) return std::make_unique<CpuEngine>(family, choice.tier);

  const Design design = make_design(algorithm, choice.settings);
  if (choice.kind == Kind::model) {
    return std::make_unique<CoreEngine>(design, family.cycle_model(design));
  }
  const CacheEntry built =
      verilate(Cache(cache_folder()), read_rtl(design, rtl_folder), Tracing::off);
  return std::make_unique<CoreEngine>(design, load_verilated_core(simulator_library(built)));
}

}  // namespace roundfold
