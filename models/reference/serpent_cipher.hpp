// Serpent on bytes, for the modes.
#pragma once

#include "models/reference/modes.hpp"

namespace roundfold::serpent {

// Throws std::invalid_argument unless the key has 1 to 32 bytes.
modes::BlockCipher block_cipher(modes::ByteView key);

}  // namespace roundfold::serpent
