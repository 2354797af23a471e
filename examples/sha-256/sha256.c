/* SHA-256 (FIPS 180-4) as a model, written to be read. */
#include <roundfold/model.h>
#include <string.h>

enum { block_bytes = 64, digest_bytes = 32, length_bytes = 8, rounds = 64, state_words = 8 };

const roundfold_model_info roundfold_model = {
    .name = "sha-256", .block_bytes = block_bytes, .digest_bytes = digest_bytes};

static const uint32_t first_state[state_words] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

static const uint32_t constants[rounds] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t rotate(uint32_t word, uint8_t bits) { return word >> bits | word << (32 - bits); }

static uint32_t big_sigma(uint32_t word, uint8_t first, uint8_t second, uint8_t third) {
  return rotate(word, first) ^ rotate(word, second) ^ rotate(word, third);
}

static uint32_t small_sigma(uint32_t word, uint8_t first, uint8_t second, uint8_t shift) {
  return rotate(word, first) ^ rotate(word, second) ^ word >> shift;
}

/* The schedule keeps only its last 16 words. */
static uint32_t next_word(uint32_t* window, const uint8_t* block, uint8_t round) {
  uint32_t word = 0;
  if (round < 16) {
    for (uint8_t i = 0; i < 4; ++i) word = word << 8 | block[4 * round + i];
  } else {
    word = window[round % 16] + window[(round + 9) % 16];
    word += small_sigma(window[(round + 1) % 16], 7, 18, 3);
    word += small_sigma(window[(round + 14) % 16], 17, 19, 10);
  }
  return window[round % 16] = word;
}

static void compress(uint32_t* state, const uint8_t* block) {
  enum { a, b, c, d, e, f, g, h };
  uint32_t window[16];
  uint32_t v[state_words];
  memcpy(v, state, sizeof v);
  for (uint8_t round = 0; round < rounds; ++round) {
    uint32_t sum = next_word(window, block, round) + constants[round] + v[h];
    sum += big_sigma(v[e], 6, 11, 25) + ((v[e] & v[f]) ^ (~v[e] & v[g]));
    for (uint8_t i = h; i > a; --i) v[i] = v[i - 1];
    v[e] += sum;
    v[a] = sum + big_sigma(v[b], 2, 13, 22) + ((v[b] & v[c]) | (v[d] & (v[b] | v[c])));
  }
  for (uint8_t i = 0; i < state_words; ++i) state[i] += v[i];
}

void roundfold_model_hash(const uint8_t* message, size_t bytes, uint8_t* digest) {
  uint32_t state[state_words];
  memcpy(state, first_state, sizeof state);
  size_t left = bytes;
  for (; left >= block_bytes; left -= block_bytes, message += block_bytes) compress(state, message);

  uint8_t last[block_bytes] = {0};
  memcpy(last, message, left);
  last[left] = 0x80;
  if (left >= block_bytes - length_bytes) {
    compress(state, last);
    memset(last, 0, sizeof last);
  }
  /* The length in bits, with no shift that could overflow a narrow size_t. */
  last[block_bytes - 1] = (uint8_t)(bytes << 3);
  bytes >>= 5;
  for (uint8_t i = block_bytes - 2; bytes > 0; --i, bytes >>= 8) last[i] = (uint8_t)bytes;
  compress(state, last);

  for (uint8_t i = 0; i < digest_bytes; ++i)
    digest[i] = (uint8_t)(state[i / 4] >> (24 - i % 4 * 8));
}
