// Threefish's key schedule.
#include "rf_threefish_parts.h"

void THREEFISH(schedule)(Schedule* schedule, const THREEFISH(context) * context) {
  uint64_t parity = KEY_PARITY;
  memcpy(schedule->key, context->key, sizeof context->key);
  memcpy(schedule->tweak, context->tweak, sizeof context->tweak);
  for (uint8_t i = 0; i < WORDS; ++i) parity ^= schedule->key[i];
  schedule->key[WORDS] = parity;
  schedule->tweak[2] = schedule->tweak[0] ^ schedule->tweak[1];
}

void THREEFISH(subkey)(uint64_t* subkey, const Schedule* schedule, uint8_t number) {
  uint8_t key_word = number % (uint8_t)(WORDS + 1);
  const uint8_t tweak_word = number % (uint8_t)3;
  for (uint8_t i = 0; i < WORDS; ++i) {
    subkey[i] = schedule->key[key_word];
    key_word = key_word == WORDS ? 0 : key_word + 1;
  }
  subkey[WORDS - 3] += schedule->tweak[tweak_word];
  subkey[WORDS - 2] += schedule->tweak[tweak_word == 2 ? 0 : tweak_word + 1];
  subkey[WORDS - 1] += number;
}
