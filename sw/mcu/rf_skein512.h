// Skein-512 for 8-bit processors: a hash or a MAC of fewer than 2^64 whole bytes.
#ifndef RF_SKEIN512_H
#define RF_SKEIN512_H

#include <stdbool.h>
#include <stddef.h>

#include "rf_threefish512.h"

#ifdef __cplusplus
extern "C" {
#endif

// The fields are private.
typedef struct {
  rf_threefish512_context cipher;
  uint8_t buffered_bytes;
  uint8_t digest_bytes;
  uint8_t buffer[64];
} rf_skein512_context;

// Each gives false, and does nothing, unless the digest has 1 to 64 bytes. An empty key is none.
bool rf_skein512_init(rf_skein512_context* context, uint8_t digest_bytes);
bool rf_skein512_init_mac(rf_skein512_context* context, uint8_t digest_bytes, const uint8_t* key,
                          uint8_t key_bytes);

void rf_skein512_update(rf_skein512_context* context, const uint8_t* data, size_t data_bytes);

// The context then needs another init.
void rf_skein512_final(rf_skein512_context* context, uint8_t* digest);

#ifdef __cplusplus
}
#endif

#endif
