// Serpent for 8-bit processors, in the byte order of NESSIE.
#ifndef RF_SERPENT_H
#define RF_SERPENT_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The fields are private. A variant with live keys makes each subkey anew for every block.
typedef struct {
#ifdef RF_SERPENT_LIVE_KEYS
  uint32_t padded_key[8];
#else
  uint32_t subkeys[33][4];
#endif
} rf_serpent_context;

// Gives false, and does nothing, unless the key has 1 to 32 bytes.
bool rf_serpent_set_key(rf_serpent_context* context, const uint8_t* key, uint8_t key_bytes);

// One block of 16 bytes, in place.
void rf_serpent_encrypt(const rf_serpent_context* context, uint8_t* block);
void rf_serpent_decrypt(const rf_serpent_context* context, uint8_t* block);

#ifdef __cplusplus
}
#endif

#endif
