// SPDX-License-Identifier: MIT
#include "roundfold_device.h"

#include "roundfold_registers.h"

#define FIELD(value, name) ((unsigned)(((value) & (name)) >> name##_SHIFT))
#define FAULTS (ROUNDFOLD_STATUS_REFUSED | ROUNDFOLD_STATUS_WIPED | ROUNDFOLD_STATUS_BAD_BEAT)

enum { WORD_BYTES = 4, WORD_BITS = 32, TWEAK_WORDS = 16, MOST_IDS = 15 };

static size_t least(size_t first, size_t second) { return first < second ? first : second; }
static size_t bytes_in(size_t bits) { return bits / 8 + (bits % 8 != 0); }
static int has(const roundfold_device* device, uint32_t feature) {
  return (device->features & feature) != 0;
}

/* Little-endian, and no further than `bytes`. NULL gives zero. */
static uint32_t load_word(const uint8_t* source, size_t offset, size_t bytes) {
  uint32_t word = 0;
  for (size_t i = 0; source != NULL && i < WORD_BYTES && offset + i < bytes; ++i) {
    word |= (uint32_t)source[offset + i] << (8 * i);
  }
  return word;
}

/* Registers */

static uint32_t get(const roundfold_device* device, uint32_t offset) {
  return device->read(device->context, offset);
}

static void put(const roundfold_device* device, uint32_t offset, uint32_t value) {
  device->write(device->context, offset, value);
}

/* Spares the bus a write that would change nothing. */
static void update(const roundfold_device* device, uint32_t offset, uint32_t* copy,
                   uint32_t value) {
  if (*copy != value) put(device, offset, value);
  *copy = value;
}

static void put_last(roundfold_device* device, uint32_t offset, uint32_t word, size_t bits) {
  update(device, ROUNDFOLD_REG_LAST_BITS, &device->last_bits, (uint32_t)bits);
  put(device, offset, word);
}

/* Polls until one of the `wanted` bits is set, or one of the `unwanted` is clear. Gives STATUS, or
 * 0 on a failure. */
static uint32_t await(roundfold_device* device, uint32_t wanted, uint32_t unwanted) {
  for (uint32_t polls = 0; device->failure == ROUNDFOLD_DEVICE_OK;) {
    const uint32_t status = get(device, ROUNDFOLD_REG_STATUS);
    if (((status & FAULTS) | (~status & device->mark)) != 0) {
      device->failure = ROUNDFOLD_DEVICE_FAULT;
    } else if (((status & wanted) | (~status & unwanted)) != 0) {
      return status;
    } else if (++polls >= device->most_polls) {
      device->failure = ROUNDFOLD_DEVICE_TIMEOUT;
    }
  }
  return 0;
}

/* Every call ends so. That shows a fault in its final accesses, and the next need not poll first.
 */
static roundfold_device_status settle(roundfold_device* device) {
  await(device, ROUNDFOLD_STATUS_IN_READY, 0);
  return device->failure;
}

/* Ends a call that has read results. */
static roundfold_device_status settle_results(roundfold_device* device) {
  const int lacked_result = device->lacks_result;
  device->lacks_result = 0;
  if (settle(device) != ROUNDFOLD_DEVICE_OK) return device->failure;
  return lacked_result ? ROUNDFOLD_DEVICE_NO_RESULT : ROUNDFOLD_DEVICE_OK;
}

/* Bursts */

/* A key, block or message, and how much of it has been written or read. */
typedef struct {
  size_t bytes;
  size_t done;
} progress;

/* Writes up to `words` words. The final one goes to `last_offset`, if that differs, and has
 * `spare_bits` that do not count in its last byte. Returns whether it was reached. */
static int put_burst(roundfold_device* device, const uint8_t* source, progress* at, unsigned words,
                     uint32_t offset, uint32_t last_offset, size_t spare_bits) {
  for (; words > 0; --words, at->done += WORD_BYTES) {
    const uint32_t word = load_word(source, at->done, at->bytes);
    const size_t rest = at->bytes - at->done;
    if (rest <= WORD_BYTES && last_offset != offset) {
      put_last(device, last_offset, word, 8 * rest - spare_bits);
    } else {
      put(device, offset, word);
    }
    if (rest <= WORD_BYTES) return 1;
  }
  return 0;
}

/* After the last burst of a result, any bytes that it lacked are zero. */
static void get_burst(roundfold_device* device, uint8_t* target, progress* at, uint32_t status) {
  if ((status & ROUNDFOLD_STATUS_OUT_ERROR) != 0) device->lacks_result = 1;
  for (unsigned words = device->out_words; words > 0; --words) {
    uint32_t word = get(device, ROUNDFOLD_REG_DATA_OUT);
    for (size_t i = least(WORD_BYTES, at->bytes - at->done); i > 0; --i, word >>= 8) {
      target[at->done++] = (uint8_t)word;
    }
  }
  if ((status & ROUNDFOLD_STATUS_OUT_LAST) == 0) return;
  /* Volatile, so that no compiler makes this a call of memset. */
  while (at->done < at->bytes) ((volatile uint8_t*)target)[at->done++] = 0;
  at->done = 0;
}

/* Opening and keys */

roundfold_device_status roundfold_device_open(roundfold_device* device,
                                              roundfold_register_read read,
                                              roundfold_register_write write, void* context,
                                              uint32_t most_polls) {
  device->read = read;
  device->write = write;
  device->context = context;
  device->most_polls = most_polls;
  device->failure = ROUNDFOLD_DEVICE_NOT_FOUND;
  if (get(device, ROUNDFOLD_REG_MAGIC) != ROUNDFOLD_MAGIC_VALUE) return device->failure;

  const uint32_t sizes = get(device, ROUNDFOLD_REG_SIZES);
  const uint32_t bursts = get(device, ROUNDFOLD_REG_BURSTS);
  device->family = get(device, ROUNDFOLD_REG_FAMILY);
  device->design = get(device, ROUNDFOLD_REG_DESIGN);
  device->features = get(device, ROUNDFOLD_REG_FEATURES);
  device->ids = FIELD(device->features, ROUNDFOLD_FEATURES_IDS);
  device->key_bytes = FIELD(device->features, ROUNDFOLD_FEATURES_KEY_BYTES);
  device->block_bytes = FIELD(sizes, ROUNDFOLD_SIZES_BLOCK_BYTES);
  device->tweak_bytes = FIELD(sizes, ROUNDFOLD_SIZES_TWEAK_BYTES);
  device->digest_bytes = FIELD(sizes, ROUNDFOLD_SIZES_DIGEST_BYTES);
  device->key_words = FIELD(bursts, ROUNDFOLD_BURSTS_KEY_WORDS);
  device->in_words = FIELD(bursts, ROUNDFOLD_BURSTS_IN_WORDS);
  device->out_words = FIELD(bursts, ROUNDFOLD_BURSTS_OUT_WORDS);
  if (device->ids == 0 || device->tweak_bytes > sizeof device->tweak || device->key_words == 0 ||
      device->in_words == 0 || device->out_words == 0) {
    return device->failure;
  }
  device->failure = ROUNDFOLD_DEVICE_OK;
  return roundfold_device_wipe(device);
}

roundfold_device_status roundfold_device_wipe(roundfold_device* device) {
  if (device->failure == ROUNDFOLD_DEVICE_NOT_FOUND) return device->failure;
  put(device, ROUNDFOLD_REG_CONTROL,
      ROUNDFOLD_CONTROL_WIPE | ROUNDFOLD_CONTROL_CLEAR | ROUNDFOLD_CONTROL_MARK);
  device->failure = ROUNDFOLD_DEVICE_OK;
  device->mode = 0;
  device->last_bits = WORD_BITS;
  for (size_t i = 0; i < TWEAK_WORDS; ++i) ((volatile uint32_t*)device->tweak)[i] = 0;
  device->held_word = 0;
  device->held_bytes = 0;
  device->room = device->in_words;
  device->has_key = 0;
  device->lacks_result = 0;
  /* A reset, or a wipe that is not this one, may leave no fault to see, but it takes the mark. */
  device->mark = 0;
  device->mark = await(device, 0, ROUNDFOLD_STATUS_WIPING) & ROUNDFOLD_STATUS_MARKED;
  return device->failure;
}

static roundfold_device_status load_key(roundfold_device* device, const uint8_t* key, size_t bytes,
                                        size_t spare_bits) {
  if (device->failure != ROUNDFOLD_DEVICE_OK) return device->failure;
  if (!has(device, ROUNDFOLD_FEATURES_KEYED)) return ROUNDFOLD_DEVICE_UNSUPPORTED;
  if (device->held_bytes != 0) return ROUNDFOLD_DEVICE_MESSAGE_OPEN;
  const size_t fewest = has(device, ROUNDFOLD_FEATURES_FIXED_KEY) ? device->key_bytes : 1;
  if ((device->key_bytes != 0 && (bytes < fewest || bytes > device->key_bytes)) ||
      (spare_bits != 0 && !has(device, ROUNDFOLD_FEATURES_ANY_BITS))) {
    return ROUNDFOLD_DEVICE_BAD_LENGTH;
  }

  progress at = {bytes, 0};
  int ended = 0;
  while (!ended && device->failure == ROUNDFOLD_DEVICE_OK) {
    ended = put_burst(device, key, &at, device->key_words, ROUNDFOLD_REG_KEY,
                      ROUNDFOLD_REG_KEY_LAST, spare_bits);
    settle(device);
  }
  device->has_key = 1;
  return device->failure;
}

roundfold_device_status roundfold_device_set_key(roundfold_device* device, const uint8_t* key,
                                                 size_t key_bytes) {
  return load_key(device, key, key_bytes, 0);
}

roundfold_device_status roundfold_device_set_key_bits(roundfold_device* device, const uint8_t* key,
                                                      size_t key_bits) {
  return load_key(device, key, bytes_in(key_bits), (8 - key_bits % 8) % 8);
}

static roundfold_device_status check_ready(const roundfold_device* device, int as_hash) {
  if (device->failure != ROUNDFOLD_DEVICE_OK) return device->failure;
  if (has(device, ROUNDFOLD_FEATURES_STREAMS) || (device->digest_bytes != 0) != as_hash) {
    return ROUNDFOLD_DEVICE_UNSUPPORTED;
  }
  if (has(device, ROUNDFOLD_FEATURES_KEYED) && !device->has_key) return ROUNDFOLD_DEVICE_NO_KEY;
  return ROUNDFOLD_DEVICE_OK;
}

/* Ciphers */

/* How far the input has got. */
typedef struct {
  size_t block;
  progress lead;
  progress data;
  size_t spare_bits;
} block_writer;

static void put_block_burst(roundfold_device* device, const roundfold_device_blocks* job,
                            block_writer* at) {
  const uint8_t* tweak = job->tweak == NULL ? NULL : job->tweak + at->block * job->tweak_step;
  if (at->lead.done < at->lead.bytes) {
    if (put_burst(device, tweak, &at->lead, device->in_words, ROUNDFOLD_REG_DATA_IN,
                  ROUNDFOLD_REG_DATA_IN, 0)) {
      at->lead.done = at->lead.bytes;
    }
    return;
  }
  if (has(device, ROUNDFOLD_FEATURES_HOLDS_TWEAK)) {
    for (size_t i = 0; i < device->tweak_bytes; i += WORD_BYTES) {
      update(device, ROUNDFOLD_REG_TWEAK + (uint32_t)i, &device->tweak[i / WORD_BYTES],
             load_word(tweak, i, device->tweak_bytes));
    }
  }
  const uint8_t* block = at->data.bytes == 0 ? NULL : job->input + at->block * at->data.bytes;
  const uint32_t last = device->block_bytes == 0 ? ROUNDFOLD_REG_DATA_LAST : ROUNDFOLD_REG_DATA_IN;
  if (put_burst(device, block, &at->data, device->in_words, ROUNDFOLD_REG_DATA_IN, last,
                at->spare_bits)) {
    ++at->block;
    at->lead.done = 0;
    at->data.done = 0;
  }
}

static roundfold_device_status run_blocks(roundfold_device* device,
                                          const roundfold_device_blocks* job, uint32_t mode) {
  const roundfold_device_status readiness = check_ready(device, 0);
  if (readiness != ROUNDFOLD_DEVICE_OK) return readiness;
  if (mode != 0 && !has(device, ROUNDFOLD_FEATURES_DECRYPTS)) return ROUNDFOLD_DEVICE_UNSUPPORTED;
  const size_t bits = job->block_bits != 0 ? job->block_bits : 8 * device->block_bytes;
  if (device->block_bytes != 0 && bits != 8 * device->block_bytes) {
    return ROUNDFOLD_DEVICE_BAD_LENGTH;
  }
  update(device, ROUNDFOLD_REG_MODE, &device->mode, mode);

  const size_t bytes = bytes_in(bits);
  const size_t lead_bytes = has(device, ROUNDFOLD_FEATURES_HOLDS_TWEAK) ? 0 : device->tweak_bytes;
  block_writer in = {0, {lead_bytes, 0}, {bytes, 0}, (8 - bits % 8) % 8};
  progress out = {bytes, 0};
  uint32_t status = ROUNDFOLD_STATUS_IN_READY;
  for (size_t results = 0; results < job->blocks && status != 0;) {
    /* Results first, since one that waits stalls the core. */
    if ((status & ROUNDFOLD_STATUS_OUT_VALID) != 0) {
      get_burst(device, bytes == 0 ? NULL : job->output + results * bytes, &out, status);
      if ((status & ROUNDFOLD_STATUS_OUT_LAST) != 0 && ++results == job->blocks) break;
    }
    if ((status & ROUNDFOLD_STATUS_IN_READY) != 0 && in.block < job->blocks) {
      put_block_burst(device, job, &in);
    }
    const uint32_t room = in.block < job->blocks ? ROUNDFOLD_STATUS_IN_READY : 0;
    status = await(device, ROUNDFOLD_STATUS_OUT_VALID | room, 0);
  }
  return settle_results(device);
}

roundfold_device_status roundfold_device_encrypt(roundfold_device* device,
                                                 const roundfold_device_blocks* blocks) {
  return run_blocks(device, blocks, 0);
}

roundfold_device_status roundfold_device_decrypt(roundfold_device* device,
                                                 const roundfold_device_blocks* blocks) {
  return run_blocks(device, blocks, ROUNDFOLD_MODE_DECRYPT);
}

/* Hashes */

static void make_room(roundfold_device* device) {
  if (device->room == 0) {
    settle(device);
    device->room = device->in_words;
  }
  --device->room;
}

/* The latest word is held back, because a message must end on a word that has data in it. */
roundfold_device_status roundfold_device_hash_update(roundfold_device* device, const uint8_t* piece,
                                                     size_t bytes) {
  const roundfold_device_status readiness = check_ready(device, 1);
  if (readiness != ROUNDFOLD_DEVICE_OK) return readiness;
  for (size_t i = 0; i < bytes; ++i) {
    if (device->held_bytes == WORD_BYTES) {
      make_room(device);
      if (device->failure != ROUNDFOLD_DEVICE_OK) break;
      put(device, ROUNDFOLD_REG_DATA_IN, device->held_word);
      device->held_word = 0;
      device->held_bytes = 0;
    }
    device->held_word |= (uint32_t)piece[i] << (8 * device->held_bytes++);
  }
  return device->failure;
}

roundfold_device_status roundfold_device_hash_finish(roundfold_device* device, uint8_t* digest) {
  const roundfold_device_status readiness = check_ready(device, 1);
  if (readiness != ROUNDFOLD_DEVICE_OK) return readiness;
  make_room(device);
  if (device->failure != ROUNDFOLD_DEVICE_OK) return device->failure;
  put_last(device, ROUNDFOLD_REG_DATA_LAST, device->held_word, 8 * device->held_bytes);
  device->held_word = 0;
  device->held_bytes = 0;
  device->room = device->in_words;

  progress out = {device->digest_bytes, 0};
  for (uint32_t status = 0; (status & ROUNDFOLD_STATUS_OUT_LAST) == 0;) {
    status = await(device, ROUNDFOLD_STATUS_OUT_VALID, 0);
    if (status == 0) break;
    get_burst(device, digest, &out, status);
  }
  return settle_results(device);
}

roundfold_device_status roundfold_device_hash(roundfold_device* device, const uint8_t* message,
                                              size_t bytes, uint8_t* digest) {
  return roundfold_device_hash_many(device, &message, &bytes, 1, digest);
}

/* Message i has id i, and each in turn writes a burst. */
static void hash_together(roundfold_device* device, const uint8_t* const* messages,
                          const size_t* bytes, unsigned count, uint8_t* digests) {
  size_t written[MOST_IDS];
  for (unsigned id = 0; id < count; ++id) ((volatile size_t*)written)[id] = 0;
  unsigned unsent = (1u << count) - 1;
  unsigned turn = 0;
  progress out = {device->digest_bytes, 0};
  uint32_t status = ROUNDFOLD_STATUS_IN_READY;
  for (unsigned results = 0; status != 0;) {
    if ((status & ROUNDFOLD_STATUS_OUT_VALID) != 0) {
      const unsigned id = FIELD(status, ROUNDFOLD_STATUS_OUT_ID);
      if (id >= count) {
        device->failure = ROUNDFOLD_DEVICE_FAULT;
        return;
      }
      get_burst(device, digests + id * out.bytes, &out, status);
      if ((status & ROUNDFOLD_STATUS_OUT_LAST) != 0 && ++results == count) return;
    }
    if ((status & ROUNDFOLD_STATUS_IN_READY) != 0 && unsent != 0) {
      while ((unsent >> turn & 1) == 0) turn = (turn + 1) % count;
      update(device, ROUNDFOLD_REG_MODE, &device->mode, (uint32_t)turn << ROUNDFOLD_MODE_ID_SHIFT);
      progress in = {bytes[turn], written[turn]};
      if (put_burst(device, messages[turn], &in, device->in_words, ROUNDFOLD_REG_DATA_IN,
                    ROUNDFOLD_REG_DATA_LAST, 0)) {
        unsent &= ~(1u << turn);
      }
      written[turn] = in.done;
      turn = (turn + 1) % count;
    }
    const uint32_t room = unsent != 0 ? ROUNDFOLD_STATUS_IN_READY : 0;
    status = await(device, ROUNDFOLD_STATUS_OUT_VALID | room, 0);
  }
}

roundfold_device_status roundfold_device_hash_many(roundfold_device* device,
                                                   const uint8_t* const* messages,
                                                   const size_t* bytes, size_t count,
                                                   uint8_t* digests) {
  const roundfold_device_status readiness = check_ready(device, 1);
  if (readiness != ROUNDFOLD_DEVICE_OK) return readiness;
  if (device->held_bytes != 0) return ROUNDFOLD_DEVICE_MESSAGE_OPEN;
  for (size_t done = 0; done < count && device->failure == ROUNDFOLD_DEVICE_OK;) {
    const unsigned group = (unsigned)least(device->ids, count - done);
    hash_together(device, messages + done, bytes + done, group,
                  digests + done * device->digest_bytes);
    done += group;
  }
  return settle_results(device);
}

const char* roundfold_device_status_text(roundfold_device_status status) {
  switch (status) {
    case ROUNDFOLD_DEVICE_OK:
      return "done";
    case ROUNDFOLD_DEVICE_UNSUPPORTED:
      return "the design cannot do that";
    case ROUNDFOLD_DEVICE_BAD_LENGTH:
      return "the design takes no key or block of that size";
    case ROUNDFOLD_DEVICE_NO_KEY:
      return "no key has been set";
    case ROUNDFOLD_DEVICE_MESSAGE_OPEN:
      return "a message has not been finished";
    case ROUNDFOLD_DEVICE_NO_RESULT:
      return "the core refused a block, a message or its key";
    case ROUNDFOLD_DEVICE_TIMEOUT:
      return "the device did not answer in time";
    case ROUNDFOLD_DEVICE_FAULT:
      return "the device reported a fault";
    case ROUNDFOLD_DEVICE_NOT_FOUND:
      return "there is no roundfold device there";
  }
  return "unknown status";
}
