// What Skein's sources in C share. RF_STATE_BITS is 256 or 512.
#ifndef RF_SKEIN_PARTS_H
#define RF_SKEIN_PARTS_H

#include "rf_threefish_parts.h"

#if RF_STATE_BITS == 256
#include "rf_skein256.h"
#define SKEIN(name) rf_skein256_##name
#else
#include "rf_skein512.h"
#define SKEIN(name) rf_skein512_##name
#endif

#define STATE_BYTES (RF_STATE_BITS / 8)

enum { TYPE_KEY = 0, TYPE_CONFIGURATION = 4, TYPE_MESSAGE = 48, TYPE_OUTPUT = 63 };

// The two ends of one UBI, with `update` between them.
void SKEIN(begin_ubi)(SKEIN(context) * context, uint8_t type);
void SKEIN(end_ubi)(SKEIN(context) * context);

// Runs the configuration's UBI, and begins the message's.
void SKEIN(configure)(SKEIN(context) * context, uint8_t digest_bytes);

#endif
