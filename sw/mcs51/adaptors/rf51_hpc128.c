// Puts the portable HPC behind the 8052's fixed buffers.
#include "rf51_hpc128.h"

#include "rf_hpc128.h"

__idata uint8_t rf51_hpc128_block[16];
__xdata uint8_t rf51_hpc128_spice[64];
__xdata rf_hpc128_context rf51_hpc128_context;

void rf51_hpc128_set_key(const uint8_t* key, uint8_t key_bytes) __reentrant {
  rf_hpc128_set_key(&rf51_hpc128_context, key, key_bytes);
}

void rf51_hpc128_encrypt(void) {
  rf_hpc128_encrypt(&rf51_hpc128_context, rf51_hpc128_spice, rf51_hpc128_block);
}
