// NESSIE describes a hash's message in words.
#pragma once

#include "verif/vectors/records.hpp"

namespace roundfold {

// Gives the record Msg, and perhaps Len or Repeat, for its field `message`. Throws InputError.
void spell_out_message(Record& record);

}  // namespace roundfold
