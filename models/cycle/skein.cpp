#include "models/cycle/skein.hpp"

#include <stdexcept>

namespace roundfold::skein {

std::unique_ptr<Core> make_cycle_model(const CoreShape& /*shape*/) {
  throw std::logic_error("Skein has no cycle model");
}

}  // namespace roundfold::skein
