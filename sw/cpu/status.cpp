#include "roundfold/status.hpp"

namespace roundfold {

std::string_view status_text(Status status) noexcept {
  switch (status) {
    case Status::ok:
      return "no error";
    case Status::bad_length:
      return "a buffer has a length that the call does not take";
    case Status::overlapping_buffers:
      return "the buffers overlap without being the same";
    case Status::unsupported_tier:
      return "this processor or build lacks the tier";
    case Status::bad_key_length:
      return "the key has a length that the algorithm does not take";
    case Status::bad_block_size:
      return "the algorithm or its key does not have that block size";
    case Status::bad_parameter:
      return "an option is out of its range";
    case Status::no_key:
      return "no key or options are set, or setting them failed";
    case Status::message_ended:
      return "nothing can follow a partial byte";
    case Status::not_a_member:
      return "the range or alphabet does not hold the input";
    case Status::null_pointer:
      return "a pointer is null";
  }
  return "unknown status";
}

}  // namespace roundfold
