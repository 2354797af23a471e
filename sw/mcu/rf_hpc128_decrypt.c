// Decryption by HPC's sub-cipher Medium: the steps of encryption, undone from the last.
#include "rf_hpc128_parts.h"

// Undoes x += x << bits, where bits is at least 22.
static uint64_t undo_shifted_add(uint64_t sum, uint8_t bits) {
  const uint64_t shifted = sum << bits;
  return sum - shifted + (shifted << bits);
}

void rf_hpc128_decrypt(const rf_hpc128_context* context, const uint8_t* spice, uint8_t* block) {
  uint64_t s[8], x, y;
  memcpy(s, spice, sizeof s);
  memcpy(&x, block, 8);
  memcpy(&y, block + 8, 8);
  x -= LOOK_UP(BLOCK_BITS + 8);
  y -= LOOK_UP(BLOCK_BITS + 9);
  for (uint8_t r = ROUNDS; r-- > 0;) {
    x ^= x >> (33 + r);
    x = undo_shifted_add((x - s[r ^ 1]) ^ (y >> 4), 22);
    x = ((x - LOOK_UP(BLOCK_BITS + 16 + r)) ^ s[r ^ 2]) - (y << 3);
    uint64_t u = LOOK_UP(x);
    const uint64_t v = LOOK_UP((uint8_t)x + 3 * r + 1);
    const uint64_t z = u ^ v;
    y = (y - x - (z >> 5)) ^ u;
    x = ((x ^ WITHOUT_LOW_BYTE(z)) + (z << 12)) ^ (v << 8);

    x += s[r ^ 7];
    x ^= (x >> 23) ^ (x >> 46);
    x = undo_shifted_add(x, 22 + ((uint8_t)x & 31));
    y -= s[r] >> 4;
    x = ((x ^ (s[r] >> 4)) - (s[r] << 5)) ^ s[r];
    x ^= x >> 17;  // undoes the shifts by 17 and 34 together
    x -= ((x - (PI + BLOCK_BITS)) << 32) ^ (PI + BLOCK_BITS);
    x = ((x + s[r ^ 4]) ^ (y << 2)) + (y >> 11);
    u = LOOK_UP(x);
    y = (y ^ x) - u;
    x ^= u << 8;
  }
  x -= LOOK_UP(BLOCK_BITS);
  y -= LOOK_UP(BLOCK_BITS + 1);
  memcpy(block, &x, 8);
  memcpy(block + 8, &y, 8);
}
