// HPC's kernels against its reference, and the promises of their public header.
#include <cstring>
#include <fstream>

#include "models/reference/hpc_cipher.hpp"
#include "roundfold/hpc.hpp"
#include "sw/cpu/hpc_orders.hpp"
#include "tests/helpers/kernel_helpers.hpp"

namespace roundfold {
namespace {

class HpcKernels : public TierTest {
 protected:
  // Random data has surplus bits set, and so has a random key.
  void check(std::size_t bits, std::size_t blocks, bool spice_counter, std::uint32_t backup = 0) {
    for (const bool decrypt : {false, true}) {
      SCOPED_TRACE(testing::Message() << blocks << " blocks of " << bits << " bits, counter "
                                      << spice_counter << ", decrypt " << decrypt);
      Message message{.data = random_bytes(blocks * hpc::bytes_in(bits), random),
                      .tweak = random_bytes(Hpc::spice_bytes, random),
                      .decrypt = decrypt,
                      .bits = bits};
      const std::size_t key_bits = random() % 300;
      // The counter wraps somewhere in the message.
      hpc::store_little_endian(hpc::Words{-(random() % (blocks + 1))}, 64,
                               std::span(message.tweak).first(8));
      const KeyMaterial key{random_bytes(hpc::bytes_in(key_bits), random), key_bits, backup};
      expect_as_reference("hpc", {.mode = spice_counter ? spice_counter_mode : "ecb",
                                  .revision = random() % 2 == 0 ? "1999" : "1998",
                                  .key = key,
                                  .settings = message});
    }
  }

  // Enough for every path of the widest tier: 32, 16, 2 and 1.
  static constexpr std::size_t every_path = 51;
};

INSTANTIATE_TEST_SUITE_P(Tiers, HpcKernels, testing::ValuesIn(all_tiers), tier_test_name);

TEST_P(HpcKernels, MatchTheReferenceAtEverySize) {
  for (std::size_t bits = 0; bits <= 1100 && !HasFailure(); ++bits) {
    check(bits, 1, false);
    check(bits, every_path, true);
  }
}

TEST_P(HpcKernels, MatchTheReferenceAtEveryBlockCount) {
  for (const std::size_t bits : {1, 12, 20, 50, 64, 100, 128, 256, 384, 512, 600, 1024}) {
    for (std::size_t blocks = 0; blocks <= 70 && !HasFailure(); ++blocks) {
      check(bits, blocks, false);
      check(bits, blocks, true);
    }
  }
}

// Lanes end at 4,096 bits, and indices are listed 512 words at a time.
TEST_P(HpcKernels, MatchTheReferenceOnLongBlocks) {
  for (const std::size_t words : {32, 64, 8 + 512, 1024, 8 + 1024, 65536}) {
    for (const std::size_t bits : {64 * words - 1, 64 * words, 64 * words + 1}) {
      check(bits, words <= 64 ? every_path : 2, true);
    }
  }
}

TEST_P(HpcKernels, MatchTheReferenceWithBackup) {
  for (const std::size_t bits : {0, 1, 3, 6, 9, 35, 36, 64, 65, 128, 129, 512, 513, 1024, 5000}) {
    for (const std::uint32_t backup : {0x1, 0x20, 0x1234560, 0xFFFFFFF}) {
      check(bits, 1, false, backup);
      check(bits, every_path, bits % 2 == 0, backup);
    }
  }
}

// Keys are absorbed 8,192 bits at a time.
TEST_P(HpcKernels, MatchTheReferenceOnLongKeys) {
  for (const std::size_t key_bits : {8191, 8192, 8193, 16384, 24577}) {
    const KeyMaterial key{random_bytes(hpc::bytes_in(key_bits), random), key_bits};
    expect_as_reference("hpc",
                        {.mode = "ecb", .revision = "1999", .key = key, .settings = {Bytes(16)}});
  }
}

class HpcLibrary : public testing::Test {
 protected:
  Random random{1};
  Bytes key = random_bytes(16, random);
  std::array<std::uint8_t, Hpc::spice_bytes> spice{};
  Hpc cipher;
};

TEST_F(HpcLibrary, HasTheReferencesPolynomials) {
  for (std::size_t degree = 4; degree < hpc::polynomials.size(); ++degree) {
    EXPECT_EQ((hpc::Word{1} << degree) + cpu::hpc_polynomials.at(degree - 4),
              hpc::polynomials[degree]);
  }
}

TEST_F(HpcLibrary, OneKeyServesARangeOfSizes) {
  ASSERT_EQ(cipher.set_key(key, {8, 1024}), Status::ok);
  EXPECT_EQ(cipher.block_bits(), 8);
  for (const std::size_t bits : {1024, 8, 128, 40, 512}) {
    Bytes block = random_bytes(bits / 8, random);
    const Bytes expected = modes::ecb_encrypt(hpc::block_cipher({{key}, bits}), block);
    ASSERT_EQ(cipher.use_block_bits(bits), Status::ok);
    const Hpc copy = cipher;
    ASSERT_EQ(copy.encrypt_ecb(spice, block, block), Status::ok);
    EXPECT_EQ(block, expected) << bits << " bits";
  }
  EXPECT_EQ(cipher.use_block_bits(7), Status::bad_block_size);
  EXPECT_EQ(cipher.use_block_bits(1025), Status::bad_block_size);
  EXPECT_EQ(cipher.block_bits(), 512);
}

TEST_F(HpcLibrary, HoldsOnlyTheTablesInUseAndWipesThem) {
  alignas(Hpc) std::array<char, sizeof(Hpc)> memory{};
  const auto tables_held = [&] {
    std::vector<std::size_t> held;
    for (std::size_t c = hpc::tiny_cipher; c <= hpc::extended_cipher; ++c) {
      const hpc::Word word = hpc::expand_key(c, key, 128)[100];
      if (memmem(memory.data(), memory.size(), &word, sizeof word) != nullptr) held.push_back(c);
    }
    return held;
  };
  Hpc* object = new (memory.data()) Hpc;
  ASSERT_EQ(object->set_key(key, {128}), Status::ok);
  EXPECT_THAT(tables_held(), ElementsAre(3));
  ASSERT_EQ(object->set_key(key, {129, 513}), Status::ok);
  EXPECT_THAT(tables_held(), ElementsAre(4, 5));
  object->~Hpc();
  EXPECT_THAT(tables_held(), ElementsAre());
}

TEST_F(HpcLibrary, ABadKeyIsRefusedAndLeavesNone) {
  const auto after_a_good_key = [&](HpcBlockSizes sizes, const HpcKeyOptions& options) {
    Bytes block(16);
    EXPECT_EQ(cipher.set_key(key, {128}), Status::ok);
    const Status status = cipher.set_key(key, sizes, options);
    EXPECT_EQ(cipher.encrypt_ecb(spice, block, block), Status::no_key);
    EXPECT_EQ(cipher.use_block_bits(128), Status::no_key);
    return status;
  };
  EXPECT_EQ(cipher.decrypt_spice_counter(spice, {}, {}), Status::no_key);
  EXPECT_EQ(after_a_good_key({128}, {.key_bits = 120}), Status::bad_key_length);
  EXPECT_EQ(after_a_good_key({128}, {.key_bits = 129}), Status::bad_key_length);
  EXPECT_EQ(after_a_good_key({128, 127}, {}), Status::bad_block_size);
  EXPECT_EQ(after_a_good_key({Hpc::most_block_bits + 1}, {}), Status::bad_block_size);
  EXPECT_EQ(after_a_good_key({128}, {.backup = 1 << 28}), Status::bad_parameter);
}

TEST_F(HpcLibrary, BadBuffersAreRefusedAndLeftAlone) {
  ASSERT_EQ(cipher.set_key(key, {0, 128}), Status::ok);
  Bytes buffer(64);
  const std::span all(buffer);
  EXPECT_EQ(cipher.encrypt_ecb(spice, all, all), Status::bad_length);
  ASSERT_EQ(cipher.use_block_bits(121), Status::ok);
  EXPECT_EQ(cipher.encrypt_ecb(spice, all.first(15), all.last(15)), Status::bad_length);
  EXPECT_EQ(cipher.decrypt_ecb(spice, all.first(16), all.last(32)), Status::bad_length);
  EXPECT_EQ(cipher.encrypt_ecb(spice, all.first(16), all.subspan(15, 16)),
            Status::overlapping_buffers);
  EXPECT_EQ(cipher.encrypt_spice_counter(spice, all.subspan(1, 32), all.first(32)),
            Status::overlapping_buffers);
  EXPECT_EQ(buffer, Bytes(64));
  EXPECT_EQ(cipher.encrypt_ecb(spice, all.first(16), all.subspan(16, 16)), Status::ok);
}

TEST_F(HpcLibrary, TheSpiceMayLieInTheOutput) {
  for (const std::size_t bits : {128, 512, 1024, 2048}) {
    const Bytes input = random_bytes(256, random);
    Bytes output = random_bytes(256, random);
    const auto own_spice = std::span(output).first<Hpc::spice_bytes>();
    const Bytes expected =
        modes::ecb_encrypt(hpc::block_cipher({{key}, bits}, hpc::load_spice(own_spice)), input);
    ASSERT_EQ(cipher.set_key(key, {bits}), Status::ok);
    ASSERT_EQ(cipher.encrypt_ecb(own_spice, input, output), Status::ok);
    EXPECT_EQ(output, expected) << bits << " bits";
  }
}

std::size_t peak_kibibytes() {
  const std::string status = read_file("/proc/self/status");
  return std::stoul(status.substr(status.find("VmHWM:") + 6));
}

TEST_F(HpcLibrary, AHugeBlockNeedsNoMemoryButItsOwn) {
  Bytes block(32 * mebibyte, 1);
  ASSERT_EQ(cipher.set_key(key, {8 * block.size() - 3}), Status::ok);
  if (!(std::ofstream("/proc/self/clear_refs") << "5" << std::flush)) {
    GTEST_SKIP() << "this system cannot reset a process's peak of memory";
  }
  const std::size_t before = peak_kibibytes();
  ASSERT_EQ(cipher.encrypt_ecb(spice, block, block), Status::ok);
  ASSERT_EQ(cipher.decrypt_ecb(spice, block, block), Status::ok);
  EXPECT_LT(peak_kibibytes(), before + 1024);
  EXPECT_TRUE(block == Bytes(block.size(), 1));
}

using LongHpcLibrary = HpcLibrary;

TEST_F(LongHpcLibrary, UndoesTheReferenceOnABlockOfOneGibibyte) {
  constexpr std::size_t bytes = 1024 * mebibyte;
  Bytes block(bytes, 1);
  hpc::Cipher({key}, 8 * bytes).encrypt(block, {});
  EXPECT_NE(std::memcmp(block.data(), block.data() + 1, bytes - 1), 0);

  ASSERT_EQ(cipher.set_key(key, {8 * bytes}), Status::ok);
  ASSERT_EQ(cipher.decrypt_ecb(spice, block, block), Status::ok);
  EXPECT_EQ(block.front(), 1);
  EXPECT_EQ(std::memcmp(block.data(), block.data() + 1, bytes - 1), 0);
}

}  // namespace
}  // namespace roundfold
