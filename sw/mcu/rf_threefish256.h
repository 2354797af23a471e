// Threefish-256 for 8-bit processors.
#ifndef RF_THREEFISH256_H
#define RF_THREEFISH256_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Fill `key` and `tweak`; there is no key setup. A call may change any field while it runs, and
// returns with those two as they were.
typedef struct {
  uint8_t key[32];
  uint8_t key_parity[8];
  uint8_t tweak[16];
  uint8_t tweak_parity[8];
} rf_threefish256_context;

// One block of 32 bytes, in place.
void rf_threefish256_encrypt(rf_threefish256_context* context, uint8_t* block);
void rf_threefish256_decrypt(rf_threefish256_context* context, uint8_t* block);

#ifdef __cplusplus
}
#endif

#endif
