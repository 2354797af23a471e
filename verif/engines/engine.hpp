// Anything that can run a cipher: the reference, a CPU kernel, a cycle model or Verilated RTL.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "verif/families/design.hpp"

namespace roundfold {

// What `--on` names.
struct EngineChoice {
  enum class Kind { reference, cpu, model, rtl };

  Kind kind = Kind::reference;
  Tier tier = Tier::portable;      // for cpu
  Settings settings{};             // for model and rtl
  std::string name = "reference";  // with `cpu` resolved to its tier

  [[nodiscard]] bool is_software() const { return kind == Kind::reference || kind == Kind::cpu; }
};

Strings software_engine_names();
Strings engine_names();

// Throws InputError.
EngineChoice parse_engine(std::string_view text);

// Why this machine cannot run the engine at all, if so.
std::optional<std::string> unavailable_because(const EngineChoice& choice);

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  [[nodiscard]] virtual bool decrypts() const { return true; }

  // `message` may hold several blocks.
  virtual Bytes run(const Bytes& key, const Message& message) = 0;
};

// Only the reference takes a revision other than the current one.
std::unique_ptr<Engine> make_engine(const EngineChoice& choice, const std::string& algorithm,
                                    const std::string& revision, const fs::path& rtl_folder = {});

}  // namespace roundfold
