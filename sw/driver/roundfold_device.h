// SPDX-License-Identifier: MIT
/* The driver of any roundfold design behind a bus. It is freestanding C99: it calls no library,
 * allocates nothing, and learns what the design can do from its registers.
 *
 * Each call polls until its work is done. One device must not be used by two threads at once.
 * Buffers need no alignment, and a pointer to no bytes may be NULL. */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  ROUNDFOLD_DEVICE_OK,
  /* After these, the device can be used as before. */
  ROUNDFOLD_DEVICE_UNSUPPORTED, /* the design cannot do that */
  ROUNDFOLD_DEVICE_BAD_LENGTH,  /* it takes no key or block of that size */
  ROUNDFOLD_DEVICE_NO_KEY,
  ROUNDFOLD_DEVICE_MESSAGE_OPEN, /* a hash has been updated and not finished */
  ROUNDFOLD_DEVICE_NO_RESULT,    /* the core refused a block, a message or its key */
  /* Every later call gives the same one of these, until a wipe succeeds. */
  ROUNDFOLD_DEVICE_TIMEOUT,
  ROUNDFOLD_DEVICE_FAULT, /* it refused an access, got a bad beat, or was wiped or reset */
  ROUNDFOLD_DEVICE_NOT_FOUND
} roundfold_device_status;

/* One access of 32 bits. `offset` is in bytes from the start of the registers. */
typedef uint32_t (*roundfold_register_read)(void* context, uint32_t offset);
typedef void (*roundfold_register_write)(void* context, uint32_t offset, uint32_t value);

typedef struct {
  roundfold_register_read read;
  roundfold_register_write write;
  void* context;
  uint32_t most_polls;

  /* From the registers of the same names. */
  uint32_t family, design, features;
  size_t key_bytes, block_bytes, tweak_bytes, digest_bytes;
  unsigned ids, key_words, in_words, out_words;

  /* The rest is the driver's own. */
  roundfold_device_status failure;
  uint32_t mark, mode, last_bits, tweak[16];
  uint32_t held_word;
  unsigned held_bytes, room;
  uint8_t has_key, lacks_result;
} roundfold_device;

/* Identifies the design and wipes it. A call times out when STATUS has shown no progress
 * `most_polls` times in a row. A poll takes at least two clocks, so 1,000,000 suits any design. */
roundfold_device_status roundfold_device_open(roundfold_device* device,
                                              roundfold_register_read read,
                                              roundfold_register_write write, void* context,
                                              uint32_t most_polls);

/* Drops all work, and returns once the key, and all that came from it, has been erased. */
roundfold_device_status roundfold_device_wipe(roundfold_device* device);

/* Returns once the core has taken the key; it may still be expanding it. With HPC's keys=host, the
 * key is the table. A last byte that is not whole has its bits at the low end. */
roundfold_device_status roundfold_device_set_key(roundfold_device* device, const uint8_t* key,
                                                 size_t key_bytes);
roundfold_device_status roundfold_device_set_key_bits(roundfold_device* device, const uint8_t* key,
                                                      size_t key_bits);

/* Independent blocks, each in whole bytes of its own. */
typedef struct {
  const uint8_t* input;
  uint8_t* output; /* the same as `input`, or apart from it */
  size_t blocks;
  size_t block_bits;    /* 0 for the design's own size, if it has one */
  const uint8_t* tweak; /* NULL for zeros */
  size_t tweak_step;    /* bytes from one block's tweak to the next; 0 if they share one */
} roundfold_device_blocks;

/* A block that the core refuses is zeros in the output. After a time-out or a fault, the output
 * means nothing. */
roundfold_device_status roundfold_device_encrypt(roundfold_device* device,
                                                 const roundfold_device_blocks* blocks);
roundfold_device_status roundfold_device_decrypt(roundfold_device* device,
                                                 const roundfold_device_blocks* blocks);

/* A digest has `digest_bytes`. That of a message which the core refuses is zeros. */
roundfold_device_status roundfold_device_hash(roundfold_device* device, const uint8_t* message,
                                              size_t bytes, uint8_t* digest);

/* One message in pieces of any sizes. */
roundfold_device_status roundfold_device_hash_update(roundfold_device* device, const uint8_t* piece,
                                                     size_t bytes);
roundfold_device_status roundfold_device_hash_finish(roundfold_device* device, uint8_t* digest);

/* Interleaves as many messages as the design has ids. The digests follow one another. */
roundfold_device_status roundfold_device_hash_many(roundfold_device* device,
                                                   const uint8_t* const* messages,
                                                   const size_t* bytes, size_t count,
                                                   uint8_t* digests);

const char* roundfold_device_status_text(roundfold_device_status status);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
