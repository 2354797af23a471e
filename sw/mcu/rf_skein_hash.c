// Skein's sequential hashing, with the chaining mode UBI.
#include "rf_skein_parts.h"

enum { POSITION_BYTES = 8, FLAGS = 15, FIRST = 0x40, LAST = 0x80, CONFIGURATION_BYTES = 32 };

static void compress(SKEIN(context) * context) {
  uint8_t block[STATE_BYTES];
  uint16_t carry = context->buffered_bytes;
  for (uint8_t i = 0; i < POSITION_BYTES; ++i) {
    carry += context->cipher.tweak[i];
    context->cipher.tweak[i] = (uint8_t)carry;
    carry >>= 8;
  }
  memcpy(block, context->buffer, STATE_BYTES);
  THREEFISH(encrypt)(&context->cipher, block);
  for (uint8_t i = 0; i < STATE_BYTES; ++i) context->cipher.key[i] = block[i] ^ context->buffer[i];
  context->cipher.tweak[FLAGS] &= (uint8_t)~FIRST;
  context->buffered_bytes = 0;
}

void SKEIN(begin_ubi)(SKEIN(context) * context, uint8_t type) {
  memset(context->cipher.tweak, 0, FLAGS);
  context->cipher.tweak[FLAGS] = FIRST | type;
  context->buffered_bytes = 0;
}

void SKEIN(end_ubi)(SKEIN(context) * context) {
  memset(context->buffer + context->buffered_bytes, 0, STATE_BYTES - context->buffered_bytes);
  context->cipher.tweak[FLAGS] |= LAST;
  compress(context);
}

// A UBI of `bytes` bytes that are in the buffer already.
static void short_ubi(SKEIN(context) * context, uint8_t type, uint8_t bytes) {
  SKEIN(begin_ubi)(context, type);
  context->buffered_bytes = bytes;
  SKEIN(end_ubi)(context);
}

void SKEIN(configure)(SKEIN(context) * context, uint8_t digest_bytes) {
  uint8_t* configuration = context->buffer;
  memset(configuration, 0, CONFIGURATION_BYTES);
  memcpy(configuration, "SHA3\1", 5);
  configuration[8] = (uint8_t)(digest_bytes << 3);
  configuration[9] = digest_bytes >> 5;
  short_ubi(context, TYPE_CONFIGURATION, CONFIGURATION_BYTES);
  context->digest_bytes = digest_bytes;
  SKEIN(begin_ubi)(context, TYPE_MESSAGE);
}

bool SKEIN(init)(SKEIN(context) * context, uint8_t digest_bytes) {
  if (digest_bytes == 0 || digest_bytes > STATE_BYTES) return false;
  memset(context->cipher.key, 0, STATE_BYTES);
  SKEIN(configure)(context, digest_bytes);
  return true;
}

void SKEIN(update)(SKEIN(context) * context, const uint8_t* data, size_t data_bytes) {
  while (data_bytes > 0) {
    // A full buffer waits until more data shows that it is not the last.
    if (context->buffered_bytes == STATE_BYTES) compress(context);
    uint8_t taken = STATE_BYTES - context->buffered_bytes;
    if (taken > data_bytes) taken = (uint8_t)data_bytes;
    memcpy(context->buffer + context->buffered_bytes, data, taken);
    context->buffered_bytes += taken;
    data += taken;
    data_bytes -= taken;
  }
}

void SKEIN(final)(SKEIN(context) * context, uint8_t* digest) {
  SKEIN(end_ubi)(context);
  memset(context->buffer, 0, 8);
  short_ubi(context, TYPE_OUTPUT, 8);
  memcpy(digest, context->cipher.key, context->digest_bytes);
}
