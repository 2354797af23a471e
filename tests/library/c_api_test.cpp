// Each call of the C API does what its namesake in C++ does.
#include <memory>

#include "roundfold/hpc.hpp"
#include "roundfold/roundfold.h"
#include "roundfold/skein.hpp"
#include "tests/library/support.hpp"

#define OWNED(kind) std::unique_ptr<kind, decltype(&kind##_free)>(kind##_new(), kind##_free)
#define EXPECT_C_OK(call) EXPECT_EQ(call, ROUNDFOLD_OK)

namespace roundfold {
namespace {

class CApi : public OnTier {
 protected:
  // `call` gets an IV, and `data` with an output.
  void expect_as_cpp(const char* cipher, const char* mode, bool decrypt, auto call) {
    Bytes c_iv = iv;
    Bytes cpp_iv(iv.begin(), iv.begin() + (cipher == std::string("serpent") ? 16 : 32));
    Bytes actual(data.size());
    Bytes expected(data.size());
    EXPECT_C_OK(call(c_iv.data(), actual.data()));
    library_cipher({cipher, mode, decrypt, key, tweak}, GetParam())(cpp_iv, data, expected, offset);
    EXPECT_EQ(actual, expected) << cipher << " " << mode << " " << decrypt;
  }

  void expect_modes(const char* name, auto* cipher, auto ecb, auto cbc, auto ctr) {
    for (const bool decrypt : {false, true}) {
      expect_as_cpp(name, "ecb", decrypt, [&](auto* /*chain*/, auto* output) {
        return ecb[decrypt](cipher, data.data(), output, data.size());
      });
      expect_as_cpp(name, "cbc", decrypt, [&](auto* chain, auto* output) {
        return cbc[decrypt](cipher, chain, data.data(), output, data.size());
      });
    }
    expect_as_cpp(name, "ctr", false, [&](auto* chain, auto* output) {
      return ctr(cipher, chain, data.data(), output, data.size(), offset);
    });
  }

  static roundfold_bytes in_c(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }

  roundfold_tier tier = static_cast<roundfold_tier>(GetParam());
  std::uint64_t offset = 48;
  Bytes key = any_bytes(32);
  Bytes iv = any_bytes(32);
  Bytes tweak = any_bytes(16);
  Bytes data = any_bytes(320);
  Bytes extra = any_bytes(64);
  SkeinOptions options{256, 100, key, iv, tweak, data, extra, ThreefishRevision::v1_1};
  roundfold_skein_options c_options{256,         100,        in_c(key),   in_c(iv),
                                    in_c(tweak), in_c(data), in_c(extra), ROUNDFOLD_THREEFISH_1_1};
};

FOR_EACH_TIER(CApi);

TEST_P(CApi, Serpent) {
  const auto cipher = OWNED(roundfold_serpent);
  EXPECT_C_OK(roundfold_serpent_use_tier(cipher.get(), tier));
  EXPECT_C_OK(roundfold_serpent_set_key(cipher.get(), key.data(), key.size()));
  expect_modes("serpent", cipher.get(),
               std::array{roundfold_serpent_encrypt_ecb, roundfold_serpent_decrypt_ecb},
               std::array{roundfold_serpent_encrypt_cbc, roundfold_serpent_decrypt_cbc},
               roundfold_serpent_crypt_ctr);

  const auto xts = OWNED(roundfold_serpent_xts);
  EXPECT_C_OK(roundfold_serpent_xts_set_key(xts.get(), key.data(), key.size()));
  for (const bool decrypt : {false, true}) {
    const auto run = decrypt ? roundfold_serpent_xts_decrypt : roundfold_serpent_xts_encrypt;
    expect_as_cpp("serpent", "xts", decrypt, [&](auto* unit, auto* output) {
      return run(xts.get(), unit, data.data(), output, data.size(), offset);
    });
  }
}

TEST_P(CApi, Threefish) {
  const auto cipher = OWNED(roundfold_threefish);
  EXPECT_C_OK(roundfold_threefish_use_tier(cipher.get(), tier));
  EXPECT_C_OK(roundfold_threefish_set_key(cipher.get(), key.data(), 32, ROUNDFOLD_THREEFISH_1_3));
  EXPECT_C_OK(roundfold_threefish_set_tweak(cipher.get(), tweak.data()));
  expect_modes("threefish", cipher.get(),
               std::array{roundfold_threefish_encrypt_ecb, roundfold_threefish_decrypt_ecb},
               std::array{roundfold_threefish_encrypt_cbc, roundfold_threefish_decrypt_cbc},
               roundfold_threefish_crypt_ctr);
}

TEST_P(CApi, SkeinHashes) {
  Bytes actual(13);
  Bytes expected(13);
  Skein cpp;
  const auto hash = OWNED(roundfold_skein);
  EXPECT_OK(cpp.configure(options));
  EXPECT_C_OK(roundfold_skein_configure(hash.get(), &c_options));
  EXPECT_OK(cpp.update_bits(data, 8 * 100 + 13));
  EXPECT_OK(cpp.finish(expected));
  EXPECT_C_OK(roundfold_skein_update(hash.get(), key.data(), 5));
  EXPECT_C_OK(roundfold_skein_reset(hash.get()));
  EXPECT_C_OK(roundfold_skein_update(hash.get(), data.data(), 100));
  EXPECT_C_OK(roundfold_skein_update_bits(hash.get(), &data[100], 13));
  EXPECT_C_OK(roundfold_skein_finish(hash.get(), actual.data(), 13));
  EXPECT_EQ(actual, expected);

  std::vector<roundfold_bytes> messages(70);
  for (std::size_t n = 0; n < messages.size(); ++n) messages[n] = {data.data(), n};
  Bytes digests(13 * messages.size());
  EXPECT_C_OK(
      roundfold_skein_hash_many(hash.get(), messages.data(), 70, digests.data(), digests.size()));
  for (std::size_t n = 0; n < messages.size(); ++n) {
    EXPECT_OK(cpp.hash(std::span(data).first(n), expected));
    EXPECT_C_OK(roundfold_skein_hash(hash.get(), data.data(), n, actual.data(), 13));
    EXPECT_EQ(actual, expected);
    EXPECT_TRUE(std::ranges::equal(std::span(digests).subspan(13 * n, 13), expected));
  }

  SkeinTree cpp_tree;
  const auto tree = OWNED(roundfold_skein_tree);
  EXPECT_OK(cpp_tree.configure(options, {1, 2, 3}));
  EXPECT_OK(cpp_tree.update_bits(data, 8 * 300 + 3));
  EXPECT_OK(cpp_tree.finish(expected));
  EXPECT_C_OK(roundfold_skein_tree_configure(tree.get(), &c_options, 1, 2, 3));
  EXPECT_C_OK(roundfold_skein_tree_use_threads(tree.get(), 2));
  EXPECT_C_OK(roundfold_skein_tree_update(tree.get(), key.data(), 5));
  EXPECT_C_OK(roundfold_skein_tree_reset(tree.get()));
  EXPECT_C_OK(roundfold_skein_tree_update(tree.get(), data.data(), 300));
  EXPECT_C_OK(roundfold_skein_tree_update_bits(tree.get(), &data[300], 3));
  EXPECT_C_OK(roundfold_skein_tree_finish(tree.get(), actual.data(), 13));
  EXPECT_EQ(actual, expected);
}

TEST_P(CApi, SkeinOutputs) {
  Bytes actual(13);
  Bytes expected(13);
  EXPECT_OK(skein_derive_key(options, expected));
  EXPECT_C_OK(roundfold_skein_derive_key(&c_options, actual.data(), 13));
  EXPECT_EQ(actual, expected);

  options.digest_bits = c_options.digest_bits = 0;
  SkeinStream cpp_stream;
  const auto stream = OWNED(roundfold_skein_stream);
  EXPECT_OK(cpp_stream.configure(options));
  EXPECT_OK(cpp_stream.crypt(std::span(data).first(13), expected, offset));
  EXPECT_C_OK(roundfold_skein_stream_configure(stream.get(), &c_options));
  EXPECT_C_OK(roundfold_skein_stream_crypt(stream.get(), data.data(), actual.data(), 13, offset));
  EXPECT_EQ(actual, expected);

  SkeinPrng cpp_prng;
  const auto prng = OWNED(roundfold_skein_prng);
  EXPECT_OK(cpp_prng.seed(1024, key));
  EXPECT_OK(cpp_prng.reseed(iv));
  EXPECT_OK(cpp_prng.draw(expected));
  EXPECT_C_OK(roundfold_skein_prng_seed(prng.get(), 1024, key.data(), 32, ROUNDFOLD_THREEFISH_1_3));
  EXPECT_C_OK(roundfold_skein_prng_reseed(prng.get(), iv.data(), 32));
  EXPECT_C_OK(roundfold_skein_prng_draw(prng.get(), actual.data(), 13));
  EXPECT_EQ(actual, expected);
}

TEST_P(CApi, Hpc) {
  const Hpc::Spice spice{extra};
  const Bytes alphabet{0x80, 3, 200, 7};
  Hpc cpp;
  const auto owned = OWNED(roundfold_hpc);
  roundfold_hpc* cipher = owned.get();
  EXPECT_OK(cpp.set_key(key, {8}, {250, HpcRevision::v1998, 1}));
  EXPECT_C_OK(roundfold_hpc_set_key(cipher, key.data(), 250, 4, 9, ROUNDFOLD_HPC_1998, 1));
  EXPECT_C_OK(roundfold_hpc_use_block_bits(cipher, 8));

  Bytes expected = data;
  Bytes actual = data;
  std::uint8_t* bytes = actual.data();
  const std::uint8_t largest = 0xff;
  EXPECT_OK(cpp.encrypt_ecb(spice, expected, expected));
  EXPECT_OK(cpp.encrypt_spice_counter(spice, expected, expected));
  EXPECT_OK(cpp.encrypt_in_range(spice, {&largest, 1}, std::span(expected).first(1)));
  EXPECT_OK(cpp.encrypt_text(spice, alphabet, expected, HpcOthers::unchanged));
  EXPECT_C_OK(roundfold_hpc_encrypt_ecb(cipher, spice.data(), bytes, bytes, 320));
  EXPECT_C_OK(roundfold_hpc_encrypt_spice_counter(cipher, spice.data(), bytes, bytes, 320));
  EXPECT_C_OK(roundfold_hpc_encrypt_in_range(cipher, spice.data(), &largest, bytes, 1));
  EXPECT_C_OK(roundfold_hpc_encrypt_text(cipher, spice.data(), in_c(alphabet), bytes, 320, 1));
  EXPECT_EQ(actual, expected);
  EXPECT_C_OK(roundfold_hpc_decrypt_text(cipher, spice.data(), in_c(alphabet), bytes, 320, 1));
  EXPECT_C_OK(roundfold_hpc_decrypt_in_range(cipher, spice.data(), &largest, bytes, 1));
  EXPECT_C_OK(roundfold_hpc_decrypt_spice_counter(cipher, spice.data(), bytes, bytes, 320));
  EXPECT_C_OK(roundfold_hpc_decrypt_ecb(cipher, spice.data(), bytes, bytes, 320));
  EXPECT_EQ(actual, data);
}

TEST_P(CApi, NullPointersAndStrangeNumbersAreErrors) {
  const auto serpent = OWNED(roundfold_serpent);
  const auto hash = OWNED(roundfold_skein);
  const auto hpc = OWNED(roundfold_hpc);
  EXPECT_EQ(roundfold_serpent_set_key(nullptr, key.data(), 16), ROUNDFOLD_NULL_POINTER);
  EXPECT_EQ(roundfold_serpent_set_key(serpent.get(), nullptr, 16), ROUNDFOLD_NULL_POINTER);
  EXPECT_EQ(roundfold_serpent_encrypt_ecb(serpent.get(), nullptr, nullptr, 0), ROUNDFOLD_NO_KEY);
  EXPECT_EQ(roundfold_serpent_use_tier(serpent.get(), -1), ROUNDFOLD_UNSUPPORTED_TIER);
  EXPECT_EQ(roundfold_threefish_crypt_ctr(nullptr, nullptr, nullptr, nullptr, 0, 0),
            ROUNDFOLD_NULL_POINTER);
  EXPECT_EQ(roundfold_hpc_encrypt_ecb(hpc.get(), nullptr, nullptr, nullptr, 0),
            ROUNDFOLD_NULL_POINTER);
  c_options.nonce.data = nullptr;
  EXPECT_EQ(roundfold_skein_configure(hash.get(), &c_options), ROUNDFOLD_NULL_POINTER);
  EXPECT_EQ(roundfold_skein_derive_key(&c_options, key.data(), 13), ROUNDFOLD_NULL_POINTER);
  EXPECT_C_OK(roundfold_skein_configure(hash.get(), nullptr));
  EXPECT_EQ(roundfold_skein_hash_many(hash.get(), &c_options.nonce, 1, extra.data(), 64),
            ROUNDFOLD_NULL_POINTER);
  EXPECT_C_OK(roundfold_skein_hash(hash.get(), nullptr, 0, extra.data(), 64));
  roundfold_skein_free(nullptr);

  EXPECT_STREQ(roundfold_status_text(ROUNDFOLD_MESSAGE_ENDED), "nothing can follow a partial byte");
  EXPECT_STREQ(roundfold_status_text(99), "unknown status");
  EXPECT_EQ(roundfold_tier_name(tier), tier_name(GetParam()));
  EXPECT_EQ(roundfold_tier_supported(tier), 1);
  EXPECT_GE(roundfold_best_tier(), tier);
}

}  // namespace
}  // namespace roundfold
