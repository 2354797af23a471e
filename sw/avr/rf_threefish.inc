; The names and the context of Threefish, by RF_STATE_BITS.

#include "rf_avr.inc"

#if RF_STATE_BITS == 256
#define THREEFISH(name) rf_threefish256_##name
#define SKEIN(name) rf_skein256_##name
#else
#define THREEFISH(name) rf_threefish512_##name
#define SKEIN(name) rf_skein512_##name
#endif

#define WORDS (RF_STATE_BITS / 64)
#define STATE_BYTES (8 * WORDS)

; The context starts with the key.
#define TWEAK (STATE_BYTES + 8)
