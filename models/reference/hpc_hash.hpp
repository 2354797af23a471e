// The two ways of hashing that HPC's author sketched. He left the key, the padding and the bits to
// keep open, so these are our own reading: no standard, and not analysed. In both, the key is the
// sizes of message and digest in bits, as two words, so that padding makes no two messages alike.
#pragma once

#include "models/reference/hpc_cipher.hpp"

namespace roundfold::hpc {

// Encrypts a block of `digest_bits` zeros, with the message as the spice. Throws
// std::invalid_argument for a message of more than 64 bytes, or a digest of no bits.
modes::Bytes spice_hash(modes::ByteView message, std::size_t digest_bits);

// Pads the message with zeros until it has as many bytes as the digest, encrypts two copies of it
// as one block, and keeps the first `digest_bits`. Throws std::invalid_argument if that is 0.
modes::Bytes doubling_hash(modes::ByteView message, std::size_t digest_bits);

}  // namespace roundfold::hpc
