// Serpent for the 8052 and sdcc, in the byte order of NESSIE. The buffers are fixed, so there is
// one key, and one call runs at a time.
#ifndef RF51_SERPENT_H
#define RF51_SERPENT_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __SDCC_USE_XSTACK
#error "These kernels do not work with --xstack."
#endif

extern __idata uint8_t rf51_serpent_block[16];

// Gives false, and does nothing, unless the key has 1 to 32 bytes. It may be in any memory space.
// `__reentrant` only fixes where the arguments go.
bool rf51_serpent_set_key(const uint8_t* key, uint8_t key_bytes) __reentrant;

// The block changes in place.
void rf51_serpent_encrypt(void);
void rf51_serpent_decrypt(void);

#endif
