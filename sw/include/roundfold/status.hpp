// What a call into the library can report. The library neither throws nor aborts, and a call that
// fails writes nothing to its caller's buffers.
#pragma once

#include <string_view>

#include "roundfold/export.h"

namespace roundfold {

// roundfold.h has the same numbers.
enum class [[nodiscard]] Status {
  ok,
  bad_length,           // not what the mode takes, or input and output differ in length
  overlapping_buffers,  // input and output overlap without being the same
  unsupported_tier,
  bad_key_length,
  bad_block_size,  // outside the sizes that the cipher has, or that its key was set for
  bad_parameter,   // an option is out of its range
  no_key,
  message_ended,  // nothing can follow a partial byte
  not_a_member,   // of the range or alphabet
  null_pointer,   // in C only
};

// Ends with a zero byte.
ROUNDFOLD_API std::string_view status_text(Status status) noexcept;

}  // namespace roundfold
