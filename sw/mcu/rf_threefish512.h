// Threefish-512 for 8-bit processors.
#ifndef RF_THREEFISH512_H
#define RF_THREEFISH512_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Fill `key` and `tweak`; there is no key setup. A call may change any field while it runs, and
// returns with those two as they were.
typedef struct {
  uint8_t key[64];
  uint8_t key_parity[8];
  uint8_t tweak[16];
  uint8_t tweak_parity[8];
} rf_threefish512_context;

// One block of 64 bytes, in place.
void rf_threefish512_encrypt(rf_threefish512_context* context, uint8_t* block);
void rf_threefish512_decrypt(rf_threefish512_context* context, uint8_t* block);

#ifdef __cplusplus
}
#endif

#endif
