// Words, for the kernels in C. memcpy turns bytes into words, so the processor is little-endian.
#ifndef RF_WORDS_H
#define RF_WORDS_H

#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "These kernels need a little-endian processor."
#endif

#define ROTATE_LEFT_32(word, bits) ((word) << (bits) | (word) >> (32 - (bits)))
#define ROTATE_RIGHT_32(word, bits) ROTATE_LEFT_32(word, 32 - (bits))
#define ROTATE_LEFT_64(word, bits) ((word) << (bits) | (word) >> (64 - (bits)))
#define ROTATE_RIGHT_64(word, bits) ROTATE_LEFT_64(word, 64 - (bits))

#endif
