// Skein's keyed start, which makes it a MAC.
#include "rf_skein_parts.h"

bool SKEIN(init_mac)(SKEIN(context) * context, uint8_t digest_bytes, const uint8_t* key,
                     uint8_t key_bytes) {
  if (digest_bytes == 0 || digest_bytes > STATE_BYTES) return false;
  memset(context->cipher.key, 0, STATE_BYTES);
  if (key_bytes > 0) {
    SKEIN(begin_ubi)(context, TYPE_KEY);
    SKEIN(update)(context, key, key_bytes);
    SKEIN(end_ubi)(context);
  }
  SKEIN(configure)(context, digest_bytes);
  return true;
}
