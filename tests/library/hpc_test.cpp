// HPC's ranges and alphabets, and enough of its kernels to try each on another processor.
#include "roundfold/hpc.hpp"

#include "models/reference/hpc_sets.hpp"
#include "tests/library/support.hpp"

namespace roundfold {
namespace {

class Hpcs : public OnTier {
 protected:
  Hpc keyed(std::uint64_t bits) {
    auto cipher = fresh<Hpc>();
    EXPECT_OK(cipher.set_key(key, {bits}));
    return cipher;
  }

  Bytes key = any_bytes(21);
  Bytes spice_bytes = any_bytes(Hpc::spice_bytes);
  Hpc::Spice spice{spice_bytes};
};

FOR_EACH_TIER(Hpcs);

// From the author's len-scan-1200.
TEST_P(Hpcs, GivesAPublishedAnswer) {
  auto cipher = fresh<Hpc>();
  std::array<std::uint8_t, 16> block{'a'};
  EXPECT_OK(cipher.set_key(Bytes{'x'}, {128}, {.revision = HpcRevision::v1998}));
  EXPECT_OK(cipher.encrypt_ecb(std::array<std::uint8_t, Hpc::spice_bytes>{1}, block, block));
  EXPECT_EQ(Bytes(block.begin(), block.begin() + 8), from_hex("0796fc938d602e66"));
}

TEST_P(Hpcs, EverySubCipherMatchesTheReference) {
  for (const std::size_t bits :
       {1, 4, 5, 6, 15, 35, 36, 64, 65, 128, 129, 256, 500, 512, 513, 1024, 4099}) {
    const Hpc cipher = keyed(bits);
    const auto reference = hpc::spice_counter(hpc::Cipher({key}, bits), hpc::load_spice(spice));
    const Bytes data = any_bytes(51 * reference.block_bytes);
    expect_result(data, modes::ecb_encrypt(reference, data), [&](auto input, auto output) {
      EXPECT_OK(cipher.encrypt_spice_counter(spice, input, output));
    });
    expect_result(data, modes::ecb_decrypt(reference, data), [&](auto input, auto output) {
      EXPECT_OK(cipher.decrypt_spice_counter(spice, input, output));
    });
    ASSERT_FALSE(HasFailure()) << bits;
  }
}

TEST_P(Hpcs, ARangeIsPermutedAsOnTheReference) {
  for (const std::uint64_t largest : {0, 1, 5, 255, 256, 999'999}) {
    const auto bits = static_cast<std::uint64_t>(std::bit_width(largest));
    const auto block_of = [&](std::uint64_t number) {
      Bytes block((bits + 7) / 8);
      for (std::size_t i = 0; i < block.size(); ++i) block[i] = (number >> (8 * i)) & 0xff;
      return block;
    };
    const Hpc cipher = keyed(bits);
    const hpc::SetCipher reference = hpc::range_cipher({key}, {largest + 1});
    for (int trial = 0; trial < 20; ++trial) {
      const std::uint64_t number = trial == 0 ? largest : below(largest + 1);
      const hpc::Words expected = reference.encrypt({number}, hpc::load_spice(spice));
      Bytes block = block_of(number);
      EXPECT_OK(cipher.encrypt_in_range(spice, block_of(largest), block));
      ASSERT_EQ(block, block_of(expected.empty() ? 0 : expected.front()));
      EXPECT_OK(cipher.decrypt_in_range(spice, block_of(largest), block));
      ASSERT_EQ(block, block_of(number));
    }
  }
}

TEST_P(Hpcs, TextIsPermutedAsOnTheReference) {
  const std::string alphabet = "0123456789";
  const std::string plaintext = "4111 1111-1111 2718";
  const Hpc cipher = keyed(6);
  const Bytes digits(alphabet.begin(), alphabet.end());
  Bytes text(plaintext.begin(), plaintext.end());
  EXPECT_EQ(cipher.encrypt_text(spice, digits, text), Status::not_a_member);
  EXPECT_OK(cipher.encrypt_text(spice, digits, text, HpcOthers::unchanged));
  EXPECT_EQ(std::string(text.begin(), text.end()),
            hpc::AlphabetCipher({key}, alphabet, hpc::AlphabetCipher::Others::unchanged)
                .encrypt(plaintext, hpc::load_spice(spice)));
  EXPECT_OK(cipher.decrypt_text(spice, digits, text, HpcOthers::unchanged));
  EXPECT_EQ(std::string(text.begin(), text.end()), plaintext);
}

TEST_P(Hpcs, WhatIsOutsideASetIsRefused) {
  Bytes number{6};
  EXPECT_EQ(keyed(3).encrypt_in_range(spice, Bytes{5}, number), Status::not_a_member);
  EXPECT_EQ(keyed(4).encrypt_in_range(spice, Bytes{7}, number), Status::bad_block_size);
  EXPECT_EQ(keyed(9).encrypt_in_range(spice, Bytes{0, 1}, number), Status::bad_length);
  EXPECT_EQ(Hpc().encrypt_in_range(spice, Bytes{7}, number), Status::no_key);
  EXPECT_EQ(keyed(8).encrypt_text(spice, Bytes{6}, number), Status::bad_block_size);
  EXPECT_EQ(keyed(3).encrypt_text(spice, {}, number), Status::bad_parameter);
  EXPECT_EQ(number, Bytes{6});
}

}  // namespace
}  // namespace roundfold
