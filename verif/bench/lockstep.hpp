// A cycle model and its RTL as one Core. Every output port and every probe of the model is compared
// on every clock from the first reset on, and the first difference is thrown as DifferenceFound.
#pragma once

#include <string>
#include <vector>

#include "models/cycle/core.hpp"

namespace roundfold {

class Lockstep final : public Core {
 public:
  // Throws CheckFailure if the RTL's ports are not the model's, or it lacks a probed signal.
  Lockstep(Core& model, Core& rtl);

  [[nodiscard]] PortWidths ports() const override { return rtl_.ports(); }
  const Outputs& settle(const Inputs& inputs) override;
  void clock() override;

 private:
  struct Pair {
    Probe model;
    const void* rtl;
  };

  [[noreturn]] void report(const Probe& model, const void* rtl) const;

  Core& model_;
  Core& rtl_;
  std::vector<Pair> pairs_;
  std::uint64_t cycle_ = 0;
  bool resetting_ = false;
  bool was_reset_ = false;
};

}  // namespace roundfold
