// Threefish on bytes, for the modes.
#pragma once

#include "models/reference/modes.hpp"
#include "models/reference/threefish.hpp"

namespace roundfold::threefish {

// A block is as long as the key. Throws std::invalid_argument unless that has 32, 64 or 128 bytes,
// and the tweak 16.
modes::BlockCipher block_cipher(modes::ByteView key, modes::ByteView tweak,
                                Revision revision = Revision::v1_3);

}  // namespace roundfold::threefish
