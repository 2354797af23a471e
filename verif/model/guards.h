#ifndef ROUNDFOLD_MODEL_GUARDS_H
#define ROUNDFOLD_MODEL_GUARDS_H

#include <stddef.h>
#include <stdint.h>

struct rf_buffer {
  const char* name;
  uint8_t* data;
  size_t bytes;

  uint8_t* mapping;
  size_t room;
  uint8_t paint;
};

extern int rf_socket;
extern const char* volatile rf_running; /* the model's function, for a message */
extern uint8_t rf_paint;

void rf_send(const void* data, size_t bytes);

/* Also paints the buffer all over. */
void rf_resize(struct rf_buffer* buffer, size_t bytes);

/* On a fault, these tell roundfold of it and end the process. The second does so from now on. */
void rf_check_buffers(void);
void rf_watch(void);

#endif
