// Threefish's decryption: the steps of encryption, undone from the last.
#include "rf_threefish_parts.h"

static void unmix(uint64_t* first, uint64_t* second, uint8_t rotation) {
  const uint64_t word = *second ^ *first;
  *second = ROTATE_RIGHT_64(word, rotation);
  *first -= *second;
}

#define UNMIX(first, second, rotation) unmix(x + first, x + second, rotation)

static void subtract_subkey(uint64_t* x, const Schedule* schedule, uint8_t number) {
  uint64_t subkey[WORDS];
  THREEFISH(subkey)(subkey, schedule, number);
  for (uint8_t i = 0; i < WORDS; ++i) x[i] -= subkey[i];
}

void THREEFISH(decrypt)(THREEFISH(context) * context, uint8_t* block) {
  Schedule schedule;
  uint64_t x[WORDS];
  THREEFISH(schedule)(&schedule, context);
  memcpy(x, block, sizeof x);
  for (uint8_t number = LAST_SUBKEY; number > 0; number -= 2) {
    subtract_subkey(x, &schedule, number);
    APPLY(ROUND_3, UNMIX, ROTATIONS_7);
    APPLY(ROUND_2, UNMIX, ROTATIONS_6);
    APPLY(ROUND_1, UNMIX, ROTATIONS_5);
    APPLY(ROUND_0, UNMIX, ROTATIONS_4);
    subtract_subkey(x, &schedule, number - 1);
    APPLY(ROUND_3, UNMIX, ROTATIONS_3);
    APPLY(ROUND_2, UNMIX, ROTATIONS_2);
    APPLY(ROUND_1, UNMIX, ROTATIONS_1);
    APPLY(ROUND_0, UNMIX, ROTATIONS_0);
  }
  subtract_subkey(x, &schedule, 0);
  memcpy(block, x, sizeof x);
}
