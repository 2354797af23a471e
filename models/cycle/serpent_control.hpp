// What runs a wide Serpent datapath: the model of rf_serpent_loop or of rf_serpent_pipeline.
#pragma once

#include <memory>

#include "models/cycle/serpent_keys.hpp"

namespace roundfold::serpent {

struct ControlWires {
  KeyWires key;
  bool advance = false;
  bool offered = false;  // a block, with no key to hold it back
  bool offered_decrypt = false;
  bool accept = false;
  bool occupied = false;
};

class Control {
 public:
  virtual ~Control() = default;

  virtual void probe(const ProbeScope& core) const = 0;
  virtual void clock(const ControlWires& wires) = 0;

  // Its RAM, after a reset or wipe.
  [[nodiscard]] virtual bool erasing() const { return false; }

  // These three look only at `advance` and the offer.
  [[nodiscard]] virtual bool takes_key(const ControlWires& wires) const = 0;
  [[nodiscard]] virtual bool admits(const ControlWires& wires) const = 0;
  [[nodiscard]] virtual bool entry_decrypts(const ControlWires& wires) const = 0;

  // For a step of the datapath, or, for the step after the last, to finish a block.
  [[nodiscard]] virtual const Block& subkey(std::size_t step, bool decrypt) const = 0;
};

std::unique_ptr<Control> make_control(const CoreShape& shape);

}  // namespace roundfold::serpent
