// Serpent's key schedule and encryption, which use the same S-boxes.
#include "rf_serpent_parts.h"

#define GOLDEN_RATIO 0x9E3779B9UL

void rf_serpent_substitute(uint32_t* x, uint8_t number) {
  PRODUCTS(x);
  switch (number % 8) {
    case 0:
      x[0] = ~(a ^ c ^ d ^ ab ^ ac ^ bc ^ abc ^ acd ^ bcd);
      x[1] = ~(a ^ ac ^ bc ^ bd ^ abc ^ acd ^ bcd);
      x[2] = b ^ d ^ ab ^ ac ^ bd ^ abc ^ bcd;
      x[3] = a ^ b ^ c ^ d ^ ad;
      break;
    case 1:
      x[0] = ~(a ^ b ^ ad ^ bc ^ cd ^ acd ^ bcd);
      x[1] = ~(a ^ c ^ d ^ ab ^ ac ^ bd ^ abd ^ acd ^ bcd);
      x[2] = ~(b ^ c ^ d ^ ab);
      x[3] = ~(b ^ d ^ ac ^ ad ^ abd ^ acd ^ bcd);
      break;
    case 2:
      x[0] = b ^ c ^ d ^ ac;
      x[1] = a ^ b ^ c ^ ad ^ bc ^ cd ^ abc ^ abd ^ acd;
      x[2] = a ^ b ^ d ^ bc ^ bd ^ cd ^ abd ^ acd;
      x[3] = ~(a ^ b ^ c ^ bd ^ abc);
      break;
    case 3:
      x[0] = a ^ b ^ d ^ ad ^ bc ^ cd ^ acd ^ bcd;
      x[1] = a ^ b ^ ac ^ ad ^ cd ^ abd ^ acd;
      x[2] = a ^ c ^ d ^ ab ^ bd ^ abc ^ abd;
      x[3] = a ^ b ^ c ^ d ^ ab ^ ac ^ cd ^ abc ^ acd;
      break;
    case 4:
      x[0] = ~(b ^ c ^ d ^ ab ^ ad ^ bd);
      x[1] = a ^ d ^ ac ^ bc ^ bd ^ cd ^ acd ^ bcd;
      x[2] = a ^ c ^ ab ^ bc ^ bd ^ cd ^ abc ^ abd ^ bcd;
      x[3] = a ^ b ^ c ^ ad ^ bc ^ bd ^ abd;
      break;
    case 5:
      x[0] = ~(b ^ c ^ d ^ ab ^ ad ^ bd);
      x[1] = ~(a ^ c ^ d ^ ab ^ bd ^ cd ^ abd);
      x[2] = ~(b ^ d ^ ac ^ cd ^ abd ^ acd ^ bcd);
      x[3] = ~(a ^ b ^ c ^ d ^ ad ^ abc ^ acd);
      break;
    case 6:
      x[0] = ~(a ^ b ^ c ^ d ^ ac ^ bc ^ abc ^ abd ^ bcd);
      x[1] = ~(b ^ c ^ ad);
      x[2] = ~(a ^ c ^ ab ^ bc ^ bd ^ cd ^ abc ^ abd ^ bcd);
      x[3] = b ^ c ^ d ^ ab ^ ac ^ cd ^ abc ^ bcd;
      break;
    case 7:
      x[0] = ~(c ^ ab ^ ad ^ bd ^ cd ^ acd ^ bcd);
      x[1] = b ^ c ^ d ^ ab ^ ac ^ ad ^ bc ^ abd ^ acd;
      x[2] = a ^ b ^ c ^ d ^ ad ^ bd ^ abc ^ abd ^ bcd;
      x[3] = a ^ b ^ c ^ ac ^ ad ^ abc;
      break;
  }
}

bool rf_serpent_set_key(rf_serpent_context* context, const uint8_t* key, uint8_t key_bytes) {
  uint32_t window[8];  // prekey i replaces prekey i - 8
  if (key_bytes == 0 || key_bytes > sizeof window) return false;
  memset(window, 0, sizeof window);
  memcpy(window, key, key_bytes);
  if (key_bytes < sizeof window) ((uint8_t*)window)[key_bytes] = 1;

  for (uint8_t i = 0; i < 4 * (ROUNDS + 1); ++i) {
    uint32_t prekey = window[i & 7] ^ window[(i + 3) & 7] ^ window[(i + 5) & 7];
    prekey ^= window[(i + 7) & 7] ^ GOLDEN_RATIO ^ i;
    window[i & 7] = ROTATE_LEFT_32(prekey, 11);
    context->subkeys[i / 4][i % 4] = window[i & 7];
  }
  for (uint8_t round = 0; round <= ROUNDS; ++round) {
    rf_serpent_substitute(context->subkeys[round], (uint8_t)(3 - round));
  }
  return true;
}

static void transform(uint32_t* x) {
  const uint32_t a = ROTATE_LEFT_32(x[0], 13);
  const uint32_t c = ROTATE_LEFT_32(x[2], 3);
  uint32_t b = x[1] ^ a ^ c;
  uint32_t d = x[3] ^ c ^ (a << 3);
  b = ROTATE_LEFT_32(b, 1);
  d = ROTATE_LEFT_32(d, 7);
  const uint32_t mixed_a = a ^ b ^ d;
  const uint32_t mixed_c = c ^ d ^ (b << 7);
  x[0] = ROTATE_LEFT_32(mixed_a, 5);
  x[1] = b;
  x[2] = ROTATE_LEFT_32(mixed_c, 22);
  x[3] = d;
}

void rf_serpent_encrypt(const rf_serpent_context* context, uint8_t* block) {
  uint32_t x[4];
  memcpy(x, block, sizeof x);
  for (uint8_t round = 0;; ++round) {
    for (uint8_t i = 0; i < 4; ++i) x[i] ^= context->subkeys[round][i];
    if (round == ROUNDS) break;
    rf_serpent_substitute(x, round);
    if (round < ROUNDS - 1) transform(x);
  }
  memcpy(block, x, sizeof x);
}
