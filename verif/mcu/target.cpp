#include "verif/mcu/target.hpp"

namespace roundfold::mcu {

const std::vector<const Target*>& targets() {
  static const std::vector<const Target*> all{&avr_target(), &mcs51_target()};
  return all;
}

}  // namespace roundfold::mcu
