/* Buffers that tell when a model strays from them, and the ways in which its process ends. */
#define _GNU_SOURCE
#include "guards.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "protocol.h"

/* Close to a buffer there is paint, which is looked at after each call. Further off there are
   fences: pages that cannot be touched at all. */
enum { alignment = 64, fence_bytes = 1 << 20, most_buffers = 8 };

int rf_socket;
const char* volatile rf_running;
uint8_t rf_paint = 0xA5;

static struct rf_buffer* buffers[most_buffers];
static size_t buffer_count;

void rf_send(const void* data, size_t bytes) {
  for (const char* rest = data; bytes > 0;) {
    const ssize_t sent = write(rf_socket, rest, bytes);
    if (sent <= 0) _exit(1);
    rest += sent;
    bytes -= (size_t)sent;
  }
}

static void fail(const char* what, const char* object) {
  const char* parts[] = {rf_running ? rf_running : "its process", " ", what, object};
  struct rf_reply reply = {.failed = 1};
  for (size_t i = 0; i < 4; ++i) reply.bytes += strlen(parts[i]);
  rf_send(&reply, sizeof reply);
  for (size_t i = 0; i < 4; ++i) rf_send(parts[i], strlen(parts[i]));
  _exit(1);
}

static size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

static uint8_t* end_of_room(const struct rf_buffer* buffer) {
  return buffer->mapping + fence_bytes + buffer->room;
}

void rf_resize(struct rf_buffer* buffer, size_t bytes) {
  const size_t needed = round_up(bytes, alignment) + alignment;
  if (buffer->mapping == NULL) buffers[buffer_count++] = buffer;
  if (needed > buffer->room) {
    if (buffer->mapping != NULL) munmap(buffer->mapping, buffer->room + 2 * (size_t)fence_bytes);
    buffer->room = round_up(needed, (size_t)sysconf(_SC_PAGESIZE));
    buffer->mapping = mmap(NULL, buffer->room + 2 * (size_t)fence_bytes, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffer->mapping == MAP_FAILED ||
        mprotect(buffer->mapping + fence_bytes, buffer->room, PROT_READ | PROT_WRITE) != 0) {
      fail("has too little memory for the ", buffer->name);
    }
  }
  buffer->bytes = bytes;
  buffer->data = end_of_room(buffer) - round_up(bytes, alignment);
  buffer->paint = rf_paint;
  memset(buffer->data - alignment, rf_paint, needed);
}

static int is_painted(const uint8_t* from, const uint8_t* to, uint8_t paint) {
  while (from < to && *from == paint) ++from;
  return from == to;
}

void rf_check_buffers(void) {
  for (size_t i = 0; i < buffer_count; ++i) {
    const struct rf_buffer* buffer = buffers[i];
    if (!is_painted(buffer->data + buffer->bytes, end_of_room(buffer), buffer->paint)) {
      fail("writes past the end of the ", buffer->name);
    }
    if (!is_painted(buffer->data - alignment, buffer->data, buffer->paint)) {
      fail("writes before the start of the ", buffer->name);
    }
  }
}

static void on_signal(int number, siginfo_t* details, void* context) {
  (void)context;
  if (number == SIGPROF) fail("hangs", "");
  if (number == SIGSEGV || number == SIGBUS) {
    rf_check_buffers();
    const uintptr_t address = (uintptr_t)details->si_addr;
    for (size_t i = 0; i < buffer_count; ++i) {
      const struct rf_buffer* buffer = buffers[i];
      if (address - (uintptr_t)end_of_room(buffer) < fence_bytes) {
        fail("reads or writes past the end of the ", buffer->name);
      }
      if (address - (uintptr_t)buffer->mapping < fence_bytes) {
        fail("reads or writes before the start of the ", buffer->name);
      }
    }
    fail("crashes: ", "it uses a bad address, or overflows its stack");
  }
  if (number == SIGFPE) fail("crashes: ", "it divides by zero");
  if (number == SIGILL) fail("crashes: ", "it runs an illegal instruction");
  fail("crashes: ", "an assertion fails, or it writes past the end of an array of its own");
}

static void on_exit_call(void) { fail("ends its process by calling exit", ""); }

void rf_watch(void) {
  static char spare_stack[1 << 16];
  const stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
  sigaltstack(&stack, NULL);
  const struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  const int fatal[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGTRAP};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; ++i) sigaction(fatal[i], &action, NULL);
  atexit(on_exit_call);
}
