#include "roundfold/serpent.hpp"
#include "sw/cpu/c_api.hpp"

using namespace roundfold;
using namespace roundfold::c_api;

ROUNDFOLD_DEFINE_CONTEXT(roundfold_serpent, Serpent)

roundfold_status roundfold_serpent_set_key(roundfold_serpent* cipher, const uint8_t* key,
                                           size_t key_bytes) {
  return call(cipher, &Serpent::set_key, buffer(key, key_bytes));
}

roundfold_status roundfold_serpent_encrypt_ecb(const roundfold_serpent* cipher,
                                               const uint8_t* input, uint8_t* output,
                                               size_t bytes) {
  return call(cipher, &Serpent::encrypt_ecb, buffer(input, bytes), buffer(output, bytes));
}

roundfold_status roundfold_serpent_decrypt_ecb(const roundfold_serpent* cipher,
                                               const uint8_t* input, uint8_t* output,
                                               size_t bytes) {
  return call(cipher, &Serpent::decrypt_ecb, buffer(input, bytes), buffer(output, bytes));
}

roundfold_status roundfold_serpent_encrypt_cbc(const roundfold_serpent* cipher, uint8_t* iv,
                                               const uint8_t* input, uint8_t* output,
                                               size_t bytes) {
  return call(cipher, &Serpent::encrypt_cbc, buffer(iv, Serpent::block_bytes), buffer(input, bytes),
              buffer(output, bytes));
}

roundfold_status roundfold_serpent_decrypt_cbc(const roundfold_serpent* cipher, uint8_t* iv,
                                               const uint8_t* input, uint8_t* output,
                                               size_t bytes) {
  return call(cipher, &Serpent::decrypt_cbc, buffer(iv, Serpent::block_bytes), buffer(input, bytes),
              buffer(output, bytes));
}

roundfold_status roundfold_serpent_crypt_ctr(const roundfold_serpent* cipher, const uint8_t* iv,
                                             const uint8_t* input, uint8_t* output, size_t bytes,
                                             uint64_t offset) {
  return call(cipher, &Serpent::crypt_ctr, buffer(iv, Serpent::block_bytes), buffer(input, bytes),
              buffer(output, bytes), offset);
}

ROUNDFOLD_DEFINE_CONTEXT(roundfold_serpent_xts, SerpentXts)

roundfold_status roundfold_serpent_xts_set_key(roundfold_serpent_xts* cipher, const uint8_t* keys,
                                               size_t bytes_of_both) {
  return call(cipher, &SerpentXts::set_key, buffer(keys, bytes_of_both));
}

roundfold_status roundfold_serpent_xts_encrypt(const roundfold_serpent_xts* cipher,
                                               const uint8_t* tweak, const uint8_t* input,
                                               uint8_t* output, size_t bytes, uint64_t offset) {
  return call(cipher, &SerpentXts::encrypt, buffer(tweak, Serpent::block_bytes),
              buffer(input, bytes), buffer(output, bytes), offset);
}

roundfold_status roundfold_serpent_xts_decrypt(const roundfold_serpent_xts* cipher,
                                               const uint8_t* tweak, const uint8_t* input,
                                               uint8_t* output, size_t bytes, uint64_t offset) {
  return call(cipher, &SerpentXts::decrypt, buffer(tweak, Serpent::block_bytes),
              buffer(input, bytes), buffer(output, bytes), offset);
}
