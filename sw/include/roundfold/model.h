/* Your own block cipher or hash, for roundfold's --model. Define `roundfold_model`, and the
   functions of its kind. They are plain C, so that one file serves every processor. */
#ifndef ROUNDFOLD_MODEL_H
#define ROUNDFOLD_MODEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ROUNDFOLD_MODEL_KEY_LENGTHS 8

typedef struct roundfold_model_info {
  const char* name;

  /* Of a hash, how much it compresses at once. If that is left out, roundfold works it out. */
  size_t block_bytes;

  /* A cipher's. It is timed with the first length of key. */
  size_t key_bytes[ROUNDFOLD_MODEL_KEY_LENGTHS];
  size_t context_bytes;
  size_t tweak_bytes;

  /* This makes it a hash. */
  size_t digest_bytes;
} roundfold_model_info;

extern const roundfold_model_info roundfold_model;

/* A cipher. The context may hold anything at first, and `in` never overlaps `out`. */
void roundfold_model_set_key(void* context, const uint8_t* key, size_t key_bytes);
void roundfold_model_encrypt(const void* context, const uint8_t* in, uint8_t* out);

/* Optional. */
void roundfold_model_decrypt(const void* context, const uint8_t* in, uint8_t* out);

/* With `tweak_bytes`. It is called after each key is set, and for each new tweak. */
void roundfold_model_set_tweak(void* context, const uint8_t* tweak);

/* A hash. */
void roundfold_model_hash(const uint8_t* message, size_t bytes, uint8_t* digest);

#ifdef __cplusplus
}
#endif

#endif
