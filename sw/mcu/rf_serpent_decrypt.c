// Serpent's decryption: the steps of encryption, undone from the last.
#include "rf_serpent_parts.h"

static void undo_substitute(uint32_t* x, uint8_t number) {
  PRODUCTS(x);
  switch (number % 8) {
    case 0:
      x[0] = ~(c ^ ab ^ ad ^ bc ^ bd ^ cd ^ abd ^ acd ^ bcd);
      x[1] = a ^ b ^ c ^ ac ^ bd ^ acd ^ bcd;
      x[2] = ~(a ^ b ^ c ^ d ^ ab);
      x[3] = ~(a ^ d ^ bc ^ cd ^ abd ^ acd ^ bcd);
      break;
    case 1:
      x[0] = ~(a ^ b ^ ab ^ bd ^ abc ^ acd ^ bcd);
      x[1] = b ^ c ^ d ^ ad ^ bd ^ abc ^ acd ^ bcd;
      x[2] = ~(a ^ b ^ d ^ ac ^ bc ^ abc ^ acd);
      x[3] = a ^ c ^ d ^ bd;
      break;
    case 2:
      x[0] = a ^ b ^ c ^ bc ^ bd;
      x[1] = b ^ c ^ ab ^ ad ^ cd ^ abd ^ acd;
      x[2] = ~(a ^ c ^ d ^ ab ^ ad ^ bd ^ abd ^ acd);
      x[3] = ~(d ^ ab ^ bc ^ abc ^ acd);
      break;
    case 3:
      x[0] = a ^ c ^ d ^ ad ^ bc ^ bd ^ bcd;
      x[1] = b ^ c ^ d ^ ad ^ bc ^ abc ^ acd ^ bcd;
      x[2] = ab ^ ac ^ ad ^ bc ^ bd ^ cd ^ abd ^ acd;
      x[3] = a ^ b ^ c ^ ac ^ ad ^ cd ^ abc ^ abd;
      break;
    case 4:
      x[0] = ~(a ^ b ^ c ^ d ^ ad ^ cd ^ abd ^ acd);
      x[1] = c ^ d ^ ab ^ ac ^ ad ^ acd;
      x[2] = ~(a ^ b ^ c ^ d ^ ab ^ ac ^ bd ^ abc ^ abd);
      x[3] = b ^ c ^ ab ^ ad ^ cd ^ abd;
      break;
    case 5:
      x[0] = a ^ d ^ bc ^ abd;
      x[1] = a ^ b ^ d ^ ac ^ ad ^ bc ^ abc ^ abd;
      x[2] = a ^ c ^ ab ^ bd ^ abd ^ acd;
      x[3] = ~(b ^ c ^ ab ^ ad ^ abc);
      break;
    case 6:
      x[0] = ~(a ^ d ^ ab ^ ac ^ bc ^ abc ^ abd ^ bcd);
      x[1] = ~(b ^ c ^ d ^ ac);
      x[2] = ~(a ^ b ^ bc ^ bd ^ cd ^ abd ^ bcd);
      x[3] = ~(b ^ c ^ d ^ ab ^ ad ^ bc ^ cd ^ abc ^ abd ^ bcd);
      break;
    case 7:
      x[0] = ~(a ^ b ^ bc ^ bd ^ cd ^ abd ^ bcd);
      x[1] = ~(a ^ c ^ d ^ ad ^ bc ^ bd ^ acd ^ bcd);
      x[2] = b ^ d ^ ac ^ cd ^ abd ^ acd;
      x[3] = c ^ ab ^ ad ^ bd ^ abc ^ abd;
      break;
  }
}

static void undo_transform(uint32_t* x) {
  const uint32_t b = x[1];
  const uint32_t d = x[3];
  const uint32_t a = ROTATE_RIGHT_32(x[0], 5) ^ b ^ d;
  const uint32_t c = ROTATE_RIGHT_32(x[2], 22) ^ d ^ (b << 7);
  x[0] = ROTATE_RIGHT_32(a, 13);
  x[1] = ROTATE_RIGHT_32(b, 1) ^ a ^ c;
  x[2] = ROTATE_RIGHT_32(c, 3);
  x[3] = ROTATE_RIGHT_32(d, 7) ^ c ^ (a << 3);
}

void rf_serpent_decrypt(const rf_serpent_context* context, uint8_t* block) {
  uint32_t x[4];
  memcpy(x, block, sizeof x);
  for (uint8_t round = ROUNDS;; --round) {
    for (uint8_t i = 0; i < 4; ++i) x[i] ^= context->subkeys[round][i];
    if (round == 0) break;
    if (round < ROUNDS) undo_transform(x);
    undo_substitute(x, round - 1);
  }
  memcpy(block, x, sizeof x);
}
