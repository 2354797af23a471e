// Makes known answers of Skein's uses, with the reference that checks them.
#pragma once

#include "models/reference/skein.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold::skein {

Implementation reference_for(const Parameters& parameters);

// Of a question's input, the key and the digest size come from `parameters`.
KnownAnswer hash_answer(const Parameters& parameters, HashQuestion question);

// A derived key, or with `unbounded_output_bits` the start of a key stream.
KnownAnswer keyed_output_answer(const Parameters& parameters, const Bytes& expected);

struct PrngCall {
  bool draws;   // or else it reseeds
  Bytes bytes;  // those that come out, or go in
};

KnownAnswer prng_answer(const Parameters& parameters, const Bytes& seed,
                        const std::vector<PrngCall>& calls);

}  // namespace roundfold::skein
