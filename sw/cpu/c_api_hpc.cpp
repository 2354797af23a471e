#include "roundfold/hpc.hpp"
#include "sw/cpu/c_api.hpp"

using namespace roundfold;
using namespace roundfold::c_api;

namespace {

struct Spice {
  [[nodiscard]] bool is_missing() const { return data == nullptr; }
  operator Hpc::Spice() const { return Hpc::Spice(data, Hpc::spice_bytes); }

  const std::uint8_t* data;
};

HpcOthers others(int are_kept) { return are_kept != 0 ? HpcOthers::unchanged : HpcOthers::refused; }

}  // namespace

ROUNDFOLD_DEFINE_CONTEXT(roundfold_hpc, Hpc)

roundfold_status roundfold_hpc_set_key(roundfold_hpc* cipher, const uint8_t* key, uint64_t key_bits,
                                       uint64_t least_block_bits, uint64_t most_block_bits,
                                       roundfold_revision revision, uint32_t backup) {
  return call(cipher, &Hpc::set_key, buffer_of_bits(key, key_bits),
              HpcBlockSizes{least_block_bits, most_block_bits},
              HpcKeyOptions{key_bits, HpcRevision(revision), backup});
}

roundfold_status roundfold_hpc_use_block_bits(roundfold_hpc* cipher, uint64_t bits) {
  return call(cipher, &Hpc::use_block_bits, bits);
}

roundfold_status roundfold_hpc_encrypt_ecb(const roundfold_hpc* cipher, const uint8_t* spice,
                                           const uint8_t* input, uint8_t* output, size_t bytes) {
  return call(cipher, &Hpc::encrypt_ecb, Spice{spice}, buffer(input, bytes), buffer(output, bytes));
}

roundfold_status roundfold_hpc_decrypt_ecb(const roundfold_hpc* cipher, const uint8_t* spice,
                                           const uint8_t* input, uint8_t* output, size_t bytes) {
  return call(cipher, &Hpc::decrypt_ecb, Spice{spice}, buffer(input, bytes), buffer(output, bytes));
}

roundfold_status roundfold_hpc_encrypt_spice_counter(const roundfold_hpc* cipher,
                                                     const uint8_t* spice, const uint8_t* input,
                                                     uint8_t* output, size_t bytes) {
  return call(cipher, &Hpc::encrypt_spice_counter, Spice{spice}, buffer(input, bytes),
              buffer(output, bytes));
}

roundfold_status roundfold_hpc_decrypt_spice_counter(const roundfold_hpc* cipher,
                                                     const uint8_t* spice, const uint8_t* input,
                                                     uint8_t* output, size_t bytes) {
  return call(cipher, &Hpc::decrypt_spice_counter, Spice{spice}, buffer(input, bytes),
              buffer(output, bytes));
}

roundfold_status roundfold_hpc_encrypt_in_range(const roundfold_hpc* cipher, const uint8_t* spice,
                                                const uint8_t* largest, uint8_t* number,
                                                size_t bytes) {
  return call(cipher, &Hpc::encrypt_in_range, Spice{spice}, buffer(largest, bytes),
              buffer(number, bytes));
}

roundfold_status roundfold_hpc_decrypt_in_range(const roundfold_hpc* cipher, const uint8_t* spice,
                                                const uint8_t* largest, uint8_t* number,
                                                size_t bytes) {
  return call(cipher, &Hpc::decrypt_in_range, Spice{spice}, buffer(largest, bytes),
              buffer(number, bytes));
}

roundfold_status roundfold_hpc_encrypt_text(const roundfold_hpc* cipher, const uint8_t* spice,
                                            roundfold_bytes alphabet, uint8_t* text, size_t bytes,
                                            int keeps_others) {
  return call(cipher, &Hpc::encrypt_text, Spice{spice}, buffer(alphabet.data, alphabet.size),
              buffer(text, bytes), others(keeps_others));
}

roundfold_status roundfold_hpc_decrypt_text(const roundfold_hpc* cipher, const uint8_t* spice,
                                            roundfold_bytes alphabet, uint8_t* text, size_t bytes,
                                            int keeps_others) {
  return call(cipher, &Hpc::decrypt_text, Spice{spice}, buffer(alphabet.data, alphabet.size),
              buffer(text, bytes), others(keeps_others));
}
