// What Threefish's sources in C share. RF_STATE_BITS is 256 or 512. RF_THREEFISH_1_1, if defined,
// selects the constants of 2008.
#ifndef RF_THREEFISH_PARTS_H
#define RF_THREEFISH_PARTS_H

#include "rf_words.h"

// A round is the list of its MIXes, whose word numbers undo the permutations so far. A row of
// rotations has one for each MIX.
#if RF_STATE_BITS == 256

#include "rf_threefish256.h"
#define THREEFISH(name) rf_threefish256_##name

#define ROUND_0(MIX, a, b) MIX(0, 1, a), MIX(2, 3, b)
#define ROUND_1(MIX, a, b) MIX(0, 3, a), MIX(2, 1, b)
#define ROUND_2 ROUND_0
#define ROUND_3 ROUND_1

#ifdef RF_THREEFISH_1_1
#define ROTATIONS_0 5, 56
#define ROTATIONS_1 36, 28
#define ROTATIONS_2 13, 46
#define ROTATIONS_3 58, 44
#define ROTATIONS_4 26, 20
#define ROTATIONS_5 53, 35
#define ROTATIONS_6 11, 42
#define ROTATIONS_7 59, 50
#else
#define ROTATIONS_0 14, 16
#define ROTATIONS_1 52, 57
#define ROTATIONS_2 23, 40
#define ROTATIONS_3 5, 37
#define ROTATIONS_4 25, 33
#define ROTATIONS_5 46, 12
#define ROTATIONS_6 58, 22
#define ROTATIONS_7 32, 32
#endif

#elif RF_STATE_BITS == 512 && !defined(RF_THREEFISH_1_1)

#include "rf_threefish512.h"
#define THREEFISH(name) rf_threefish512_##name

#define ROUND_0(MIX, a, b, c, d) MIX(0, 1, a), MIX(2, 3, b), MIX(4, 5, c), MIX(6, 7, d)
#define ROUND_1(MIX, a, b, c, d) MIX(2, 1, a), MIX(4, 7, b), MIX(6, 5, c), MIX(0, 3, d)
#define ROUND_2(MIX, a, b, c, d) MIX(4, 1, a), MIX(6, 3, b), MIX(0, 5, c), MIX(2, 7, d)
#define ROUND_3(MIX, a, b, c, d) MIX(6, 1, a), MIX(0, 7, b), MIX(2, 5, c), MIX(4, 3, d)

#define ROTATIONS_0 46, 36, 19, 37
#define ROTATIONS_1 33, 27, 14, 42
#define ROTATIONS_2 17, 49, 36, 39
#define ROTATIONS_3 44, 9, 54, 56
#define ROTATIONS_4 39, 30, 34, 24
#define ROTATIONS_5 13, 50, 10, 17
#define ROTATIONS_6 25, 29, 39, 43
#define ROTATIONS_7 8, 35, 56, 22

#else
#error "Define RF_STATE_BITS as 256 or 512. RF_THREEFISH_1_1 goes with 256 only."
#endif

// One more step of expansion, which turns a row of rotations into arguments.
#define APPLY(ROUND, MIX, rotations) ROUND(MIX, rotations)

#ifdef RF_THREEFISH_1_1
#define KEY_PARITY 0x5555555555555555ULL
#else
#define KEY_PARITY 0x1BD11BDAA9FC1A22ULL
#endif

#define WORDS (RF_STATE_BITS / 64)
#define LAST_SUBKEY 18

typedef struct {
  uint64_t key[WORDS + 1];
  uint64_t tweak[3];
} Schedule;

void THREEFISH(schedule)(Schedule* schedule, const THREEFISH(context) * context);
void THREEFISH(subkey)(uint64_t* subkey, const Schedule* schedule, uint8_t number);

#endif
