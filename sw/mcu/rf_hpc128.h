// The Hasty Pudding Cipher with blocks of 128 bits, for 8-bit processors. By the cipher's design,
// addresses and shift counts depend on key, spice and data.
#ifndef RF_HPC128_H
#define RF_HPC128_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The fields are private.
typedef struct {
  uint64_t table[256];
} rf_hpc128_context;

// Every length is legal, 0 included.
void rf_hpc128_set_key(rf_hpc128_context* context, const uint8_t* key, uint8_t key_bytes);

// One block of 16 bytes, in place. The spice has 64 bytes.
void rf_hpc128_encrypt(const rf_hpc128_context* context, const uint8_t* spice, uint8_t* block);
void rf_hpc128_decrypt(const rf_hpc128_context* context, const uint8_t* spice, uint8_t* block);

#ifdef __cplusplus
}
#endif

#endif
