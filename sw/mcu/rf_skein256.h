// Skein-256 for 8-bit processors: a hash or a MAC of fewer than 2^64 whole bytes.
#ifndef RF_SKEIN256_H
#define RF_SKEIN256_H

#include <stdbool.h>
#include <stddef.h>

#include "rf_threefish256.h"

#ifdef __cplusplus
extern "C" {
#endif

// The fields are private.
typedef struct {
  rf_threefish256_context cipher;
  uint8_t buffered_bytes;
  uint8_t digest_bytes;
  uint8_t buffer[32];
} rf_skein256_context;

// Each gives false, and does nothing, unless the digest has 1 to 32 bytes. An empty key is none.
bool rf_skein256_init(rf_skein256_context* context, uint8_t digest_bytes);
bool rf_skein256_init_mac(rf_skein256_context* context, uint8_t digest_bytes, const uint8_t* key,
                          uint8_t key_bytes);

void rf_skein256_update(rf_skein256_context* context, const uint8_t* data, size_t data_bytes);

// The context then needs another init.
void rf_skein256_final(rf_skein256_context* context, uint8_t* digest);

#ifdef __cplusplus
}
#endif

#endif
