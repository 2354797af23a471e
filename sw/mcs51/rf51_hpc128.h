// The Hasty Pudding Cipher with blocks of 128 bits, for the 8052 and sdcc. The buffers are fixed,
// so there is one key, and one call runs at a time.
//
// By the cipher's design, the addresses of its look-ups depend on key, spice and data. They appear
// on the bus to external RAM.
#ifndef RF51_HPC128_H
#define RF51_HPC128_H

#include <stdint.h>

#ifdef __SDCC_USE_XSTACK
#error "These kernels do not work with --xstack."
#endif

extern __idata uint8_t rf51_hpc128_block[16];
extern __xdata uint8_t rf51_hpc128_spice[64];

// Every length is legal, 0 included, and the key may be in any memory space. `__reentrant` only
// fixes where the arguments go.
void rf51_hpc128_set_key(const uint8_t* key, uint8_t key_bytes) __reentrant;

// The block changes in place. The spice stays as it is.
void rf51_hpc128_encrypt(void);
void rf51_hpc128_decrypt(void);

#endif
