// A loop whose index is a constant, so that the array elements it names can live in registers.
#pragma once

#include <cstddef>
#include <utility>

namespace roundfold::cpu {

// Calls `body.operator()<I>()` for each I below `Count`.
template <std::size_t Count, typename Body>
constexpr void unrolled(Body body) {
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    (body.template operator()<I>(), ...);
  }(std::make_index_sequence<Count>{});
}

}  // namespace roundfold::cpu
