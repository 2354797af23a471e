// Apart, so that the linker can drop decryption.
#include "rf51_hpc128.h"
#include "rf_hpc128.h"

extern __xdata rf_hpc128_context rf51_hpc128_context;

void rf51_hpc128_decrypt(void) {
  rf_hpc128_decrypt(&rf51_hpc128_context, rf51_hpc128_spice, rf51_hpc128_block);
}
