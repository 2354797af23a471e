// Apart, so that the linker can drop decryption.
#include "rf51_serpent.h"
#include "rf_serpent.h"

extern __xdata rf_serpent_context rf51_serpent_context;

void rf51_serpent_decrypt(void) { rf_serpent_decrypt(&rf51_serpent_context, rf51_serpent_block); }
