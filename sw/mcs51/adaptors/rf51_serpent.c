// Puts the portable Serpent behind the 8052's fixed buffers.
#include "rf51_serpent.h"

#include "rf_serpent.h"

__idata uint8_t rf51_serpent_block[16];
__xdata rf_serpent_context rf51_serpent_context;

bool rf51_serpent_set_key(const uint8_t* key, uint8_t key_bytes) __reentrant {
  return rf_serpent_set_key(&rf51_serpent_context, key, key_bytes);
}

void rf51_serpent_encrypt(void) { rf_serpent_encrypt(&rf51_serpent_context, rf51_serpent_block); }
