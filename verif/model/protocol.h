/* What roundfold and a model's process say to each other. Both run on one machine. */
#ifndef ROUNDFOLD_MODEL_PROTOCOL_H
#define ROUNDFOLD_MODEL_PROTOCOL_H

#include <stdint.h>

#include "roundfold/model.h"

enum rf_task { rf_describe, rf_hash, rf_ecb, rf_cbc, rf_ctr };

/* The IV, the input, the key and the tweak follow it. */
struct rf_request {
  uint64_t task;
  uint64_t decrypt;
  uint64_t repeats; /* of the task, which are timed together */
  uint64_t limit_seconds;
  uint64_t key_bytes;
  uint64_t tweak_bytes;
  uint64_t iv_bytes;
  uint64_t input_bytes;
  uint64_t forget; /* to set the key again, with other noise in every buffer */
};

/* The output follows it, or else words that say what went wrong. */
struct rf_reply {
  uint64_t failed;
  uint64_t bytes;
  uint64_t nanoseconds;
  uint64_t branches; /* that were passed, in a build that counts them */
};

/* The output of rf_describe. */
struct rf_description {
  roundfold_model_info info;
  char name[128];
  uint8_t has_set_key;
  uint8_t has_set_tweak;
  uint8_t has_encrypt;
  uint8_t has_decrypt;
  uint8_t has_hash;
};

#endif
