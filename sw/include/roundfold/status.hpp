// What a call into the library can report. The library neither throws nor aborts.
#pragma once

namespace roundfold {

enum class [[nodiscard]] Status {
  ok,
  bad_length,           // not whole blocks, or input and output differ in length
  overlapping_buffers,  // input and output overlap without being the same
  unsupported_tier,
  bad_key_length,  // the key's bytes are not just those that hold its bits
  bad_block_size,  // outside the sizes that the cipher has, or that its key was set for
  bad_parameter,   // an option is out of its range
  no_key,
};

}  // namespace roundfold
