// What Serpent's sources in C share.
#ifndef RF_SERPENT_PARTS_H
#define RF_SERPENT_PARTS_H

#include "rf_serpent.h"
#include "rf_words.h"

#define ROUNDS 32

// Each S-box is written in algebraic normal form, over the inputs a to d and their products.
#define PRODUCTS(x)                                                                      \
  const uint32_t a = x[0], b = x[1], c = x[2], d = x[3];                                 \
  const uint32_t ab = a & b, ac = a & c, ad = a & d, bc = b & c, bd = b & d, cd = c & d; \
  const uint32_t abc = ab & c, abd = ab & d, acd = ac & d, bcd = bc & d

// Applies S-box `number` mod 8 to the 32 columns of four words.
void rf_serpent_substitute(uint32_t* x, uint8_t number);

#endif
