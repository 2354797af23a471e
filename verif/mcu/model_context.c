/* Tells the size of a model's context on this processor, whose types are narrower. */
#include <roundfold/model.h>

void roundfold_model_tell_context(uint8_t* bytes) {
  bytes[0] = (uint8_t)roundfold_model.context_bytes;
  bytes[1] = (uint8_t)(roundfold_model.context_bytes >> 8);
}
