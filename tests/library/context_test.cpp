// What contexts refuse, and what they leave behind.
#include <cstring>

#include "roundfold/hpc.hpp"
#include "roundfold/serpent.hpp"
#include "roundfold/skein.hpp"
#include "tests/library/support.hpp"

namespace roundfold {
namespace {

template <typename Cipher>
void expect_bad_buffers_refused(std::size_t size) {
  Cipher cipher;
  Bytes buffer(5 * size);
  const std::span all(buffer);
  const auto two = all.first(2 * size);
  const auto iv = all.last(size);
  EXPECT_EQ(cipher.encrypt_ecb(two, two), Status::no_key);
  EXPECT_EQ(cipher.crypt_ctr(iv, two, two), Status::no_key);
  EXPECT_OK(cipher.set_key(Bytes(32)));
  EXPECT_EQ(cipher.encrypt_ecb(two.first(size - 1), two.first(size - 1)), Status::bad_length);
  EXPECT_EQ(cipher.decrypt_ecb(two, iv), Status::bad_length);
  EXPECT_EQ(cipher.encrypt_ecb(two, all.subspan(size, 2 * size)), Status::overlapping_buffers);
  EXPECT_EQ(cipher.crypt_ctr(iv, all.subspan(1, 2 * size), two), Status::overlapping_buffers);
  EXPECT_EQ(cipher.crypt_ctr(iv.first(8), two, two), Status::bad_length);
  EXPECT_EQ(cipher.encrypt_cbc(iv.first(8), two, two), Status::bad_length);
  EXPECT_EQ(cipher.decrypt_cbc(two.last(size), two, two), Status::overlapping_buffers);
  EXPECT_EQ(cipher.use_tier(Tier(7)), Status::unsupported_tier);
  EXPECT_EQ(cipher.set_key(Bytes(33)), Status::bad_key_length);
  EXPECT_EQ(cipher.decrypt_cbc(iv, two, two), Status::no_key);
  EXPECT_EQ(cipher.set_key({}), Status::bad_key_length);
  EXPECT_EQ(buffer, Bytes(5 * size));
}

TEST(Contexts, CiphersRefuseBadBuffersAndLeaveThemAlone) {
  expect_bad_buffers_refused<Serpent>(16);
  expect_bad_buffers_refused<Threefish>(32);
}

TEST(Contexts, XtsRefusesWhatItCannotDo) {
  SerpentXts cipher;
  Bytes data(16);
  EXPECT_OK(cipher.set_key(Bytes(64)));
  EXPECT_EQ(cipher.encrypt(data, std::span(data).first(15), std::span(data).first(15)),
            Status::bad_length);
  EXPECT_EQ(cipher.encrypt(Bytes(8), data, data), Status::bad_length);
  EXPECT_EQ(cipher.encrypt(data, data, data, 8), Status::bad_parameter);
  EXPECT_EQ(cipher.set_key(Bytes(33)), Status::bad_key_length);
  EXPECT_EQ(cipher.decrypt(data, data, data), Status::no_key);
  EXPECT_EQ(data, Bytes(16));
}

template <typename Hash>
void expect_bad_hashing_refused(auto... shape) {
  Hash hash;
  Bytes digest(64);
  EXPECT_EQ(hash.update(digest), Status::no_key);
  EXPECT_OK(hash.configure({}, shape...));
  EXPECT_EQ(hash.finish(std::span(digest).first(32)), Status::bad_length);
  EXPECT_EQ(hash.update_bits(digest, 513), Status::bad_length);
  EXPECT_OK(hash.update_bits(digest, 3));
  EXPECT_EQ(hash.update(digest), Status::message_ended);
  EXPECT_EQ(hash.update_bits(digest, 3), Status::message_ended);
  EXPECT_EQ(hash.configure({.state_bits = 384}, shape...), Status::bad_block_size);
  EXPECT_EQ(hash.configure({.revision = ThreefishRevision(9)}, shape...), Status::bad_parameter);
  EXPECT_EQ(hash.finish(digest), Status::no_key);
  EXPECT_EQ(digest, Bytes(64));
}

TEST(Contexts, SkeinRefusesWhatItCannotDo) {
  expect_bad_hashing_refused<Skein>();
  expect_bad_hashing_refused<SkeinTree>(SkeinTreeShape{1, 1, 2});
  EXPECT_EQ(SkeinTree().configure({}, {0, 1, 2}), Status::bad_parameter);
  EXPECT_EQ(SkeinTree().configure({}, {1, 1, 1}), Status::bad_parameter);
  EXPECT_EQ(SkeinTree().use_threads(0), Status::bad_parameter);

  Bytes bytes(64);
  Skein hash;
  EXPECT_OK(hash.configure());
  EXPECT_EQ(hash.hash_many(std::array{ConstBytes(bytes)}, bytes), Status::overlapping_buffers);
  EXPECT_EQ(hash.hash_many(std::array<ConstBytes, 2>{}, bytes), Status::bad_length);
  EXPECT_EQ(skein_derive_key({}, bytes), Status::bad_key_length);
  EXPECT_EQ(skein_derive_key({.digest_bits = 8, .key = bytes}, bytes), Status::bad_length);
  EXPECT_EQ(SkeinStream().configure({}), Status::bad_key_length);
  EXPECT_EQ(SkeinStream().crypt(bytes, bytes), Status::no_key);
  EXPECT_EQ(SkeinPrng().seed(100, bytes), Status::bad_block_size);
  EXPECT_EQ(SkeinPrng().draw(bytes), Status::no_key);
}

// The memory of a context that has used a secret, before and after its destructor.
template <typename Context>
std::pair<Bytes, Bytes> images(auto use, std::uint8_t secret) {
  // Volatile, since a compiler may take the memory of a dead object to hold anything.
  const auto snapshot = [](const volatile std::uint8_t* start) {
    return Bytes(start, start + sizeof(Context));
  };
  Bytes memory(sizeof(Context));
  auto* context = std::construct_at(reinterpret_cast<Context*>(memory.data()));
  use(*context, Bytes(300, secret));
  const Bytes alive = snapshot(memory.data());
  std::destroy_at(context);
  return {alive, snapshot(memory.data())};
}

template <typename Context>
void expect_wiped(auto use) {
  const auto [alive, dead] = images<Context>(use, 0x11);
  const auto [other_alive, other_dead] = images<Context>(use, 0xe5);
  EXPECT_NE(alive, other_alive);
  EXPECT_EQ(dead, other_dead);
}

TEST(Contexts, NothingThatDependsOnASecretOutlivesOne) {
  const auto set_key = [](auto& cipher, ConstBytes secret) {
    EXPECT_OK(cipher.set_key(secret.first(32)));
  };
  expect_wiped<Serpent>(set_key);
  expect_wiped<SerpentXts>(set_key);
  expect_wiped<Threefish>([&](auto& cipher, ConstBytes secret) {
    EXPECT_OK(cipher.set_key(secret.first(128)));
    set_key(cipher, secret);
    EXPECT_OK(cipher.set_tweak(secret.first(16)));
  });
  expect_wiped<Hpc>([](auto& cipher, ConstBytes secret) {
    EXPECT_OK(cipher.set_key(secret, {1, 600}));
  });
  expect_wiped<Skein>([](auto& hash, ConstBytes secret) {
    EXPECT_OK(hash.configure({.key = secret}));
    EXPECT_OK(hash.update_bits(secret, 1003));
  });
  expect_wiped<SkeinTree>([](auto& hash, ConstBytes secret) {
    EXPECT_OK(hash.configure({.state_bits = 256, .key = secret}, {1, 1, 255}));
    EXPECT_OK(hash.update_bits(secret, 2399));
  });
  expect_wiped<SkeinStream>(
      [](auto& cipher, ConstBytes secret) { EXPECT_OK(cipher.configure({.key = secret})); });
  expect_wiped<SkeinPrng>([](auto& prng, ConstBytes secret) { EXPECT_OK(prng.seed(512, secret)); });
}

}  // namespace
}  // namespace roundfold
