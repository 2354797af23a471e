// Shuffles of GCC's and Clang's vectors, given by a formula and so good for any width.
#pragma once

#include <cstddef>
#include <utility>

namespace roundfold::cpu {

// Element i of the result is element `Source(i)` of `a` followed by `b`.
template <auto Source, typename Vector>
Vector shuffled(Vector a, Vector b) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return __builtin_shufflevector(a, b, Source(I)...);
  }(std::make_index_sequence<sizeof a / sizeof a[0]>{});
}

}  // namespace roundfold::cpu
