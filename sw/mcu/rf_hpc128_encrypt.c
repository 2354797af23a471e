// Encryption by HPC's sub-cipher Medium.
#include "rf_hpc128_parts.h"

void rf_hpc128_encrypt(const rf_hpc128_context* context, const uint8_t* spice, uint8_t* block) {
  uint64_t s[8], x, y;
  memcpy(s, spice, sizeof s);
  memcpy(&x, block, 8);
  memcpy(&y, block + 8, 8);
  x += LOOK_UP(BLOCK_BITS);
  y += LOOK_UP(BLOCK_BITS + 1);
  for (uint8_t r = 0; r < ROUNDS; ++r) {
    uint64_t u = LOOK_UP(x);
    x ^= u << 8;
    y = (y + u) ^ x;
    x = ((x - (y >> 11)) ^ (y << 2)) - s[r ^ 4];
    x += (x << 32) ^ (PI + BLOCK_BITS);
    x ^= x >> 17;
    x ^= x >> 34;
    x = ((x ^ s[r]) + (s[r] << 5)) ^ (s[r] >> 4);
    y += s[r] >> 4;
    x += x << (22 + ((uint8_t)x & 31));
    x = (x ^ (x >> 23)) - s[r ^ 7];

    u = LOOK_UP(x);
    const uint64_t v = LOOK_UP((uint8_t)x + 3 * r + 1);
    const uint64_t z = u ^ v;
    x = ((x ^ (v << 8)) - (z << 12)) ^ WITHOUT_LOW_BYTE(z);
    y = (y ^ u) + (z >> 5) + x;
    x = ((x + (y << 3)) ^ s[r ^ 2]) + LOOK_UP(BLOCK_BITS + 16 + r);
    x = ((x + (x << 22)) ^ (y >> 4)) + s[r ^ 1];
    x ^= x >> (33 + r);
  }
  x += LOOK_UP(BLOCK_BITS + 8);
  y += LOOK_UP(BLOCK_BITS + 9);
  memcpy(block, &x, 8);
  memcpy(block + 8, &y, 8);
}
