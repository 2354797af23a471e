// Threefish's encryption: Skein 1.3, section 3.3.
#include "rf_threefish_parts.h"

static void mix(uint64_t* first, uint64_t* second, uint8_t rotation) {
  const uint64_t word = *second;
  *first += word;
  *second = ROTATE_LEFT_64(word, rotation) ^ *first;
}

#define MIX(first, second, rotation) mix(x + first, x + second, rotation)

static void add_subkey(uint64_t* x, const Schedule* schedule, uint8_t number) {
  uint64_t subkey[WORDS];
  THREEFISH(subkey)(subkey, schedule, number);
  for (uint8_t i = 0; i < WORDS; ++i) x[i] += subkey[i];
}

void THREEFISH(encrypt)(THREEFISH(context) * context, uint8_t* block) {
  Schedule schedule;
  uint64_t x[WORDS];
  THREEFISH(schedule)(&schedule, context);
  memcpy(x, block, sizeof x);
  for (uint8_t number = 0; number < LAST_SUBKEY; number += 2) {
    add_subkey(x, &schedule, number);
    APPLY(ROUND_0, MIX, ROTATIONS_0);
    APPLY(ROUND_1, MIX, ROTATIONS_1);
    APPLY(ROUND_2, MIX, ROTATIONS_2);
    APPLY(ROUND_3, MIX, ROTATIONS_3);
    add_subkey(x, &schedule, number + 1);
    APPLY(ROUND_0, MIX, ROTATIONS_4);
    APPLY(ROUND_1, MIX, ROTATIONS_5);
    APPLY(ROUND_2, MIX, ROTATIONS_6);
    APPLY(ROUND_3, MIX, ROTATIONS_7);
  }
  add_subkey(x, &schedule, LAST_SUBKEY);
  memcpy(block, x, sizeof x);
}
