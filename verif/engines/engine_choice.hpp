// Which engine is to run an algorithm.
#pragma once

#include "verif/mcu/target.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

class SerialBoard;

// What `--on` names.
struct EngineChoice {
  enum class Kind { reference, cpu, mcu, model, rtl, serial };

  Kind kind = Kind::reference;
  Tier tier = Tier::portable;            // for cpu
  Settings settings{};                   // for model and rtl
  const mcu::Target* target = nullptr;   // for mcu
  std::string variant{};                 // likewise
  Strings algorithms{};                  // that have that variant
  std::optional<OwnCore> own{};          // for rtl, if it is not ours
  std::string port{};                    // for serial
  std::shared_ptr<SerialBoard> board{};  // on that port, once it has been opened
  std::string name = "reference";        // with `cpu` resolved to its tier

  [[nodiscard]] bool is_simulated() const {
    return kind == Kind::mcu || kind == Kind::model || kind == Kind::rtl;
  }
};

std::string cpu_engine_name(Tier tier);

// Why an 8-bit engine has no kernel of that algorithm and revision, if so.
std::optional<std::string> kernel_absent_because(const EngineChoice& choice,
                                                 const Algorithm& algorithm,
                                                 const std::string& revision);

// An empty revision is the current one. Throws InputError if there is no such kernel.
mcu::Kernel mcu_kernel(const EngineChoice& choice, const Algorithm& algorithm,
                       const std::string& revision);

// Why this machine cannot run the engine at all, if so.
std::optional<std::string> unavailable_because(const EngineChoice& choice);

}  // namespace roundfold
