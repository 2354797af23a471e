// What HPC's sources in C share.
#ifndef RF_HPC128_PARTS_H
#define RF_HPC128_PARTS_H

#include "rf_hpc128.h"
#include "rf_words.h"

#define BLOCK_BITS 128
#define ROUNDS 8
#define PI 3141592653589793238ULL

// An index is taken mod 256.
#define LOOK_UP(index) (context->table[(uint8_t)(index)])
#define WITHOUT_LOW_BYTE(word) ((word) & ~0xFFULL)

#endif
