// What a call into the library can report. The library neither throws nor aborts.
#pragma once

namespace roundfold {

enum class [[nodiscard]] Status {
  ok,
  bad_length,           // not whole blocks, or input and output differ in length
  overlapping_buffers,  // input and output overlap without being the same
  unsupported_tier,
};

}  // namespace roundfold
