// HPC's key expansion, for the sub-cipher Medium. RF_HPC_1998, if defined, selects the schedule as
// submitted, which has equivalent keys.
#include "rf_hpc128_parts.h"

#define E 2718281828459045235ULL
#define ROOT_2 14142135623730950488ULL
#define SUB_CIPHER 3
#define PASSES 3

static void stir(rf_hpc128_context* context) {
#ifdef __SDCC_mcs51
  static uint64_t s[8]; /* The stack has no room for it. */
#else
  uint64_t s[8];
#endif
  memcpy(s, context->table + 248, sizeof s);
  for (uint8_t pass = 0; pass < PASSES; ++pass) {
    uint8_t i = 0;
    do {
      s[0] ^= (LOOK_UP(i) ^ LOOK_UP(i + 83)) + LOOK_UP(s[0]);
#ifndef RF_HPC_1998
      s[2] += LOOK_UP(i);
#endif
      s[1] += s[0];
      s[3] ^= s[2];
      s[5] -= s[4];
      s[7] ^= s[6];
      s[3] += s[0] >> 13;
      s[4] ^= s[1] << 11;
      s[5] ^= s[3] << ((uint8_t)s[1] & 31);
      s[6] += s[2] >> 17;
      s[7] |= s[3] + s[4];
      s[2] -= s[5];
      s[0] -= s[6] ^ i;
      s[1] ^= s[5] + PI;
      s[2] = (s[2] + (s[7] >> pass)) ^ s[1];
      s[4] -= s[3];
      s[6] ^= s[5];
      s[0] += s[7];
      context->table[i] = s[2] + s[6];
    } while (++i != 0);
  }
}

void rf_hpc128_set_key(rf_hpc128_context* context, const uint8_t* key, uint8_t key_bytes) {
  uint64_t* table = context->table;
  table[0] = PI + SUB_CIPHER;
  table[1] = E * (8U * key_bytes);
  table[2] = ROTATE_LEFT_64(ROOT_2, SUB_CIPHER);
  for (uint16_t i = 3; i < 256; ++i) {
    table[i] = table[i - 1] + (table[i - 2] ^ ROTATE_RIGHT_64(table[i - 3], 23));
  }
  for (uint8_t i = 0; i < key_bytes; ++i) ((uint8_t*)table)[i] ^= key[i];
  stir(context);
}
