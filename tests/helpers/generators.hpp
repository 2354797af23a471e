// Random inputs, for use inside a property that RapidCheck is checking.
#pragma once

#include <rapidcheck.h>

#include "support/text.hpp"

namespace roundfold {

inline Bytes any_bytes(std::size_t size) {
  return *rc::gen::resize(rc::kNominalSize,
                          rc::gen::container<Bytes>(size, rc::gen::arbitrary<std::uint8_t>()));
}

inline std::size_t any_number(std::size_t least, std::size_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

}  // namespace roundfold
