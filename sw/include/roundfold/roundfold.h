/* libroundfold for C99 and later. Each call does what its namesake in the C++ headers does, and
 * they say more.
 *
 * A context comes from `_new`, which gives NULL if there is no memory, and is wiped by `_free`,
 * which takes NULL. Nothing else allocates, except a tree that is told to start threads. A pointer
 * to no bytes may be NULL. An output has its input's length, and is that same buffer or apart. */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#include "roundfold/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These three are plain integers, so that any value can be passed and then refused. */
typedef int roundfold_status;
enum {
  ROUNDFOLD_OK,
  ROUNDFOLD_BAD_LENGTH,
  ROUNDFOLD_OVERLAPPING_BUFFERS,
  ROUNDFOLD_UNSUPPORTED_TIER,
  ROUNDFOLD_BAD_KEY_LENGTH,
  ROUNDFOLD_BAD_BLOCK_SIZE,
  ROUNDFOLD_BAD_PARAMETER,
  ROUNDFOLD_NO_KEY,
  ROUNDFOLD_MESSAGE_ENDED,
  ROUNDFOLD_NOT_A_MEMBER,
  ROUNDFOLD_NULL_POINTER
};

typedef int roundfold_tier;
enum { ROUNDFOLD_PORTABLE, ROUNDFOLD_AVX2, ROUNDFOLD_AVX512 };

/* In each family, 0 is the current one. */
typedef int roundfold_revision;
enum { ROUNDFOLD_THREEFISH_1_3, ROUNDFOLD_THREEFISH_1_1 };
enum { ROUNDFOLD_HPC_1999, ROUNDFOLD_HPC_1998 };

/* clang-format off */
ROUNDFOLD_API const char* roundfold_version(void);
ROUNDFOLD_API const char* roundfold_status_text(roundfold_status status);
ROUNDFOLD_API const char* roundfold_tier_name(roundfold_tier tier);
ROUNDFOLD_API int roundfold_tier_supported(roundfold_tier tier);
ROUNDFOLD_API roundfold_tier roundfold_best_tier(void);

/* Every kind of context has these. */
#define ROUNDFOLD_CONTEXT(name)                 \
  typedef struct name name;                     \
  ROUNDFOLD_API name* name##_new(void);         \
  ROUNDFOLD_API void name##_free(name* context); \
  ROUNDFOLD_API roundfold_status name##_use_tier(name* context, roundfold_tier tier)
#define ROUNDFOLD_CALL ROUNDFOLD_API roundfold_status

/* serpent.hpp. An IV or XTS tweak has 16 bytes. */
ROUNDFOLD_CONTEXT(roundfold_serpent);
ROUNDFOLD_CALL roundfold_serpent_set_key(roundfold_serpent* cipher,
    const uint8_t* key, size_t key_bytes);
ROUNDFOLD_CALL roundfold_serpent_encrypt_ecb(const roundfold_serpent* cipher,
    const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_serpent_decrypt_ecb(const roundfold_serpent* cipher,
    const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_serpent_encrypt_cbc(const roundfold_serpent* cipher,
    uint8_t* iv, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_serpent_decrypt_cbc(const roundfold_serpent* cipher,
    uint8_t* iv, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_serpent_crypt_ctr(const roundfold_serpent* cipher,
    const uint8_t* iv, const uint8_t* input, uint8_t* output, size_t bytes, uint64_t offset);

ROUNDFOLD_CONTEXT(roundfold_serpent_xts);
ROUNDFOLD_CALL roundfold_serpent_xts_set_key(roundfold_serpent_xts* cipher,
    const uint8_t* keys, size_t bytes_of_both);
ROUNDFOLD_CALL roundfold_serpent_xts_encrypt(const roundfold_serpent_xts* cipher,
    const uint8_t* tweak, const uint8_t* input, uint8_t* output, size_t bytes, uint64_t offset);
ROUNDFOLD_CALL roundfold_serpent_xts_decrypt(const roundfold_serpent_xts* cipher,
    const uint8_t* tweak, const uint8_t* input, uint8_t* output, size_t bytes, uint64_t offset);

/* threefish.hpp. An IV is as long as the key, and a tweak has 16 bytes. */
ROUNDFOLD_CONTEXT(roundfold_threefish);
ROUNDFOLD_CALL roundfold_threefish_set_key(roundfold_threefish* cipher,
    const uint8_t* key, size_t key_bytes, roundfold_revision revision);
ROUNDFOLD_CALL roundfold_threefish_set_tweak(roundfold_threefish* cipher, const uint8_t* tweak);
ROUNDFOLD_CALL roundfold_threefish_encrypt_ecb(const roundfold_threefish* cipher,
    const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_threefish_decrypt_ecb(const roundfold_threefish* cipher,
    const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_threefish_encrypt_cbc(const roundfold_threefish* cipher,
    uint8_t* iv, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_threefish_decrypt_cbc(const roundfold_threefish* cipher,
    uint8_t* iv, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_threefish_crypt_ctr(const roundfold_threefish* cipher,
    const uint8_t* iv, const uint8_t* input, uint8_t* output, size_t bytes, uint64_t offset);

/* skein.hpp */
typedef struct roundfold_bytes {
  const uint8_t* data;
  size_t size;
} roundfold_bytes;

/* A field that is zero has its default, which for the state is 512 bits. NULL stands for all. */
typedef struct roundfold_skein_options {
  size_t state_bits;
  uint64_t digest_bits;
  roundfold_bytes key;
  roundfold_bytes personalization;
  roundfold_bytes public_key;
  roundfold_bytes key_identifier;
  roundfold_bytes nonce;
  roundfold_revision revision;
} roundfold_skein_options;

ROUNDFOLD_CONTEXT(roundfold_skein);
ROUNDFOLD_CALL roundfold_skein_configure(roundfold_skein* hash,
    const roundfold_skein_options* options);
ROUNDFOLD_CALL roundfold_skein_update(roundfold_skein* hash, const uint8_t* data, size_t bytes);
ROUNDFOLD_CALL roundfold_skein_update_bits(roundfold_skein* hash,
    const uint8_t* data, uint64_t bits);
ROUNDFOLD_CALL roundfold_skein_finish(roundfold_skein* hash, uint8_t* digest, size_t digest_bytes);
ROUNDFOLD_CALL roundfold_skein_reset(roundfold_skein* hash);
ROUNDFOLD_CALL roundfold_skein_hash(const roundfold_skein* hash,
    const uint8_t* message, size_t bytes, uint8_t* digest, size_t digest_bytes);
ROUNDFOLD_CALL roundfold_skein_hash_many(const roundfold_skein* hash,
    const roundfold_bytes* messages, size_t count, uint8_t* digests, size_t bytes_of_all);
ROUNDFOLD_CALL roundfold_skein_derive_key(const roundfold_skein_options* options,
    uint8_t* derived, size_t bytes);

ROUNDFOLD_CONTEXT(roundfold_skein_tree);
ROUNDFOLD_CALL roundfold_skein_tree_configure(roundfold_skein_tree* hash,
    const roundfold_skein_options* options, uint8_t leaf, uint8_t fan_out, uint8_t height);
ROUNDFOLD_CALL roundfold_skein_tree_use_threads(roundfold_skein_tree* hash, size_t count);
ROUNDFOLD_CALL roundfold_skein_tree_update(roundfold_skein_tree* hash,
    const uint8_t* data, size_t bytes);
ROUNDFOLD_CALL roundfold_skein_tree_update_bits(roundfold_skein_tree* hash,
    const uint8_t* data, uint64_t bits);
ROUNDFOLD_CALL roundfold_skein_tree_finish(roundfold_skein_tree* hash,
    uint8_t* digest, size_t digest_bytes);
ROUNDFOLD_CALL roundfold_skein_tree_reset(roundfold_skein_tree* hash);

ROUNDFOLD_CONTEXT(roundfold_skein_stream);
ROUNDFOLD_CALL roundfold_skein_stream_configure(roundfold_skein_stream* cipher,
    const roundfold_skein_options* options);
ROUNDFOLD_CALL roundfold_skein_stream_crypt(const roundfold_skein_stream* cipher,
    const uint8_t* input, uint8_t* output, size_t bytes, uint64_t offset);

ROUNDFOLD_CONTEXT(roundfold_skein_prng);
ROUNDFOLD_CALL roundfold_skein_prng_seed(roundfold_skein_prng* prng,
    size_t state_bits, const uint8_t* seed, size_t bytes, roundfold_revision revision);
ROUNDFOLD_CALL roundfold_skein_prng_reseed(roundfold_skein_prng* prng,
    const uint8_t* seed, size_t bytes);
ROUNDFOLD_CALL roundfold_skein_prng_draw(roundfold_skein_prng* prng, uint8_t* output, size_t bytes);

/* hpc.hpp. The key's length is in bits, and the spice has 64 bytes. */
ROUNDFOLD_CONTEXT(roundfold_hpc);
ROUNDFOLD_CALL roundfold_hpc_set_key(roundfold_hpc* cipher, const uint8_t* key, uint64_t key_bits,
    uint64_t least_block_bits, uint64_t most_block_bits, roundfold_revision revision,
    uint32_t backup);
ROUNDFOLD_CALL roundfold_hpc_use_block_bits(roundfold_hpc* cipher, uint64_t bits);
ROUNDFOLD_CALL roundfold_hpc_encrypt_ecb(const roundfold_hpc* cipher,
    const uint8_t* spice, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_hpc_decrypt_ecb(const roundfold_hpc* cipher,
    const uint8_t* spice, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_hpc_encrypt_spice_counter(const roundfold_hpc* cipher,
    const uint8_t* spice, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_hpc_decrypt_spice_counter(const roundfold_hpc* cipher,
    const uint8_t* spice, const uint8_t* input, uint8_t* output, size_t bytes);
ROUNDFOLD_CALL roundfold_hpc_encrypt_in_range(const roundfold_hpc* cipher,
    const uint8_t* spice, const uint8_t* largest, uint8_t* number, size_t bytes);
ROUNDFOLD_CALL roundfold_hpc_decrypt_in_range(const roundfold_hpc* cipher,
    const uint8_t* spice, const uint8_t* largest, uint8_t* number, size_t bytes);
ROUNDFOLD_CALL roundfold_hpc_encrypt_text(const roundfold_hpc* cipher,
    const uint8_t* spice, roundfold_bytes alphabet, uint8_t* text, size_t bytes, int keeps_others);
ROUNDFOLD_CALL roundfold_hpc_decrypt_text(const roundfold_hpc* cipher,
    const uint8_t* spice, roundfold_bytes alphabet, uint8_t* text, size_t bytes, int keeps_others);
/* clang-format on */

#undef ROUNDFOLD_CALL
#undef ROUNDFOLD_CONTEXT

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
