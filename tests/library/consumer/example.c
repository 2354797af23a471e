/* Prints the Skein-256 digest of the byte 0xff. */
#include <roundfold/roundfold.h>
#include <stdio.h>

int main(void) {
  const roundfold_skein_options options = {.state_bits = 256};
  const uint8_t message[] = {0xff};
  uint8_t digest[32];

  roundfold_skein* hash = roundfold_skein_new();
  roundfold_status status = roundfold_skein_configure(hash, &options);
  if (status == ROUNDFOLD_OK) {
    status = roundfold_skein_hash(hash, message, sizeof message, digest, sizeof digest);
  }
  roundfold_skein_free(hash);
  if (status != ROUNDFOLD_OK) {
    fprintf(stderr, "%s\n", roundfold_status_text(status));
    return 1;
  }
  for (size_t i = 0; i < sizeof digest; ++i) printf("%02x", digest[i]);
  printf("\n");
  return 0;
}
