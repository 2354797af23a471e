#include "roundfold/threefish.hpp"
#include "sw/cpu/c_api.hpp"

using namespace roundfold;
using namespace roundfold::c_api;

ROUNDFOLD_DEFINE_CONTEXT(roundfold_threefish, Threefish)

namespace {

std::size_t iv_bytes(const Threefish* cipher) {
  return cipher == nullptr ? 0 : cipher->block_bytes();
}

}  // namespace

roundfold_status roundfold_threefish_set_key(roundfold_threefish* cipher, const uint8_t* key,
                                             size_t key_bytes, roundfold_revision revision) {
  return call(cipher, &Threefish::set_key, buffer(key, key_bytes), ThreefishRevision(revision));
}

roundfold_status roundfold_threefish_set_tweak(roundfold_threefish* cipher, const uint8_t* tweak) {
  return call(cipher, &Threefish::set_tweak, buffer(tweak, Threefish::tweak_bytes));
}

roundfold_status roundfold_threefish_encrypt_ecb(const roundfold_threefish* cipher,
                                                 const uint8_t* input, uint8_t* output,
                                                 size_t bytes) {
  return call(cipher, &Threefish::encrypt_ecb, buffer(input, bytes), buffer(output, bytes));
}

roundfold_status roundfold_threefish_decrypt_ecb(const roundfold_threefish* cipher,
                                                 const uint8_t* input, uint8_t* output,
                                                 size_t bytes) {
  return call(cipher, &Threefish::decrypt_ecb, buffer(input, bytes), buffer(output, bytes));
}

roundfold_status roundfold_threefish_encrypt_cbc(const roundfold_threefish* cipher, uint8_t* iv,
                                                 const uint8_t* input, uint8_t* output,
                                                 size_t bytes) {
  return call(cipher, &Threefish::encrypt_cbc, buffer(iv, iv_bytes(cipher)), buffer(input, bytes),
              buffer(output, bytes));
}

roundfold_status roundfold_threefish_decrypt_cbc(const roundfold_threefish* cipher, uint8_t* iv,
                                                 const uint8_t* input, uint8_t* output,
                                                 size_t bytes) {
  return call(cipher, &Threefish::decrypt_cbc, buffer(iv, iv_bytes(cipher)), buffer(input, bytes),
              buffer(output, bytes));
}

roundfold_status roundfold_threefish_crypt_ctr(const roundfold_threefish* cipher, const uint8_t* iv,
                                               const uint8_t* input, uint8_t* output, size_t bytes,
                                               uint64_t offset) {
  return call(cipher, &Threefish::crypt_ctr, buffer(iv, iv_bytes(cipher)), buffer(input, bytes),
              buffer(output, bytes), offset);
}
