/* The program that a user's model is linked into, so that no fault of it can harm roundfold. It
   answers the requests that come on its standard input. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "guards.h"
#include "protocol.h"

/* So that roundfold, and not the linker, says which is missing. */
#pragma weak roundfold_model
#pragma weak roundfold_model_set_key
#pragma weak roundfold_model_set_tweak
#pragma weak roundfold_model_encrypt
#pragma weak roundfold_model_decrypt
#pragma weak roundfold_model_hash

enum { most_value_bytes = 4096 };

typedef void block_function(const void* context, const uint8_t* in, uint8_t* out);

static struct rf_buffer context = {.name = "context; is context_bytes too small?"};
static struct rf_buffer key = {.name = "key"};
static struct rf_buffer tweak = {.name = "tweak"};
static struct rf_buffer input = {.name = "input"};
static struct rf_buffer output = {.name = "output"};
static struct rf_buffer chained = {.name = "block"};

static uint64_t branches;

/* GCC calls this in each basic block of a model that has -fsanitize-coverage=trace-pc. */
void __sanitizer_cov_trace_pc(void) { ++branches; }

static void receive(void* data, size_t bytes) {
  for (char* rest = data; bytes > 0;) {
    const ssize_t count = read(rf_socket, rest, bytes);
    if (count <= 0) _exit(0);
    rest += count;
    bytes -= (size_t)count;
  }
}

/* Returns whether the value is new. */
static int receive_value(struct rf_buffer* buffer, size_t bytes, int forget) {
  uint8_t value[most_value_bytes];
  receive(value, bytes);
  const int is_known = buffer->data && buffer->bytes == bytes && !forget;
  if (is_known && memcmp(value, buffer->data, bytes) == 0) return 0;
  rf_resize(buffer, bytes);
  memcpy(buffer->data, value, bytes);
  return 1;
}

static void receive_key_and_tweak(const struct rf_request* request) {
  const int is_new_key = receive_value(&key, request->key_bytes, request->forget != 0);
  if (is_new_key) {
    rf_resize(&context, roundfold_model.context_bytes);
    rf_running = "roundfold_model_set_key";
    roundfold_model_set_key(context.data, key.data, key.bytes);
    rf_check_buffers();
  }
  if (request->tweak_bytes > 0 && receive_value(&tweak, request->tweak_bytes, is_new_key)) {
    rf_running = "roundfold_model_set_tweak";
    roundfold_model_set_tweak(context.data, tweak.data);
    rf_check_buffers();
  }
}

static void xor_bytes(uint8_t* result, const uint8_t* a, const uint8_t* b, size_t bytes) {
  size_t i = 0;
  for (uint64_t x = 0, y = 0; i + sizeof x <= bytes; i += sizeof x) {
    memcpy(&x, a + i, sizeof x);
    memcpy(&y, b + i, sizeof y);
    x ^= y;
    memcpy(result + i, &x, sizeof x);
  }
  for (; i < bytes; ++i) result[i] = a[i] ^ b[i];
}

static void run_ecb(block_function* transform, size_t block) {
  for (size_t at = 0; at < input.bytes; at += block) {
    transform(context.data, input.data + at, output.data + at);
  }
}

static void run_cbc(int decrypt, const uint8_t* previous, size_t block) {
  for (size_t at = 0; at < input.bytes; at += block) {
    if (decrypt) {
      roundfold_model_decrypt(context.data, input.data + at, chained.data);
      xor_bytes(output.data + at, chained.data, previous, block);
    } else {
      xor_bytes(chained.data, input.data + at, previous, block);
      roundfold_model_encrypt(context.data, chained.data, output.data + at);
    }
    previous = (decrypt ? input.data : output.data) + at;
  }
}

static void run_ctr(const uint8_t* iv, size_t block) {
  _Alignas(64) uint8_t counter[most_value_bytes];
  memcpy(counter, iv, block);
  for (size_t at = 0; at < input.bytes; at += block) {
    roundfold_model_encrypt(context.data, counter, chained.data);
    const size_t left = input.bytes - at;
    xor_bytes(output.data + at, input.data + at, chained.data, left < block ? left : block);
    for (size_t i = block; i-- > 0 && ++counter[i] == 0;) continue;
  }
}

static void run_task(const struct rf_request* request, const uint8_t* iv) {
  const size_t block = roundfold_model.block_bytes;
  const int decrypt = request->decrypt && request->task != rf_ctr;
  rf_running = decrypt ? "roundfold_model_decrypt" : "roundfold_model_encrypt";
  if (request->task == rf_hash) {
    rf_running = "roundfold_model_hash";
    roundfold_model_hash(input.data, input.bytes, output.data);
  } else if (request->task == rf_ecb) {
    run_ecb(decrypt ? roundfold_model_decrypt : roundfold_model_encrypt, block);
  } else if (request->task == rf_cbc) {
    run_cbc(decrypt, iv, block);
  } else {
    run_ctr(iv, block);
  }
}

static uint64_t thread_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void compute(const struct rf_request* request) {
  /* In the model's own time, so that a busy machine makes it no hang. */
  const struct itimerval limit = {.it_value = {.tv_sec = (time_t)request->limit_seconds}};
  setitimer(ITIMER_PROF, &limit, NULL);
  if (request->forget) rf_paint ^= 0xFF;

  uint8_t iv[most_value_bytes];
  receive(iv, request->iv_bytes);
  rf_resize(&input, request->input_bytes);
  receive(input.data, input.bytes);
  if (request->task == rf_hash) {
    rf_resize(&output, roundfold_model.digest_bytes);
  } else {
    rf_resize(&output, input.bytes);
    rf_resize(&chained, roundfold_model.block_bytes);
    receive_key_and_tweak(request);
  }

  branches = 0;
  const uint64_t start = thread_nanoseconds();
  for (uint64_t i = 0; i < request->repeats; ++i) run_task(request, iv);
  const struct rf_reply reply = {
      .bytes = output.bytes, .nanoseconds = thread_nanoseconds() - start, .branches = branches};
  rf_check_buffers();
  rf_running = NULL;
  rf_send(&reply, sizeof reply);
  rf_send(output.data, output.bytes);
}

/* With no output, if there is no roundfold_model. */
static void describe(void) {
  struct rf_description description = {.has_set_key = roundfold_model_set_key != NULL,
                                       .has_set_tweak = roundfold_model_set_tweak != NULL,
                                       .has_encrypt = roundfold_model_encrypt != NULL,
                                       .has_decrypt = roundfold_model_decrypt != NULL,
                                       .has_hash = roundfold_model_hash != NULL};
  struct rf_reply reply = {.bytes = 0};
  if (&roundfold_model != NULL) {
    reply.bytes = sizeof description;
    description.info = roundfold_model;
    const char* name = roundfold_model.name;
    snprintf(description.name, sizeof description.name, "%s", name ? name : "");
  }
  rf_send(&reply, sizeof reply);
  rf_send(&description, reply.bytes);
}

int main(void) {
  /* A model may print, as when it is being debugged, but must not read the requests. */
  rf_socket = dup(STDIN_FILENO);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  setvbuf(stdout, NULL, _IOLBF, 0);
  rf_watch();
  for (;;) {
    struct rf_request request;
    receive(&request, sizeof request);
    if (request.task == rf_describe) {
      describe();
    } else {
      compute(&request);
    }
  }
}
