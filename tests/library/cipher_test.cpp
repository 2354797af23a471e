// Serpent and Threefish against the reference.
#include "models/reference/serpent_cipher.hpp"
#include "models/reference/threefish_cipher.hpp"
#include "roundfold/serpent.hpp"
#include "tests/library/support.hpp"

namespace roundfold {
namespace {

std::size_t block_bytes_of(const CipherChoice& choice) {
  return choice.cipher == "serpent" ? 16 : choice.key.size();
}

Bytes on_reference(const CipherChoice& choice, const Bytes& iv, const Bytes& data) {
  const auto revision = choice.revision == ThreefishRevision::v1_1 ? threefish::Revision::v1_1
                                                                   : threefish::Revision::v1_3;
  const auto keyed = [&](const Bytes& key) {
    return choice.cipher == "serpent" ? serpent::block_cipher(key)
                                      : threefish::block_cipher(key, choice.tweak, revision);
  };
  return modes::run_named(choice.mode, choice.decrypt, keyed, choice.key, iv, data);
}

class Ciphers : public OnTier {
 protected:
  // Every size and direction that has the mode.
  std::vector<CipherChoice> choices(const std::string& mode) {
    std::vector<CipherChoice> all;
    for (const bool decrypt : {false, true}) {
      all.push_back(
          {"serpent", mode, decrypt, any_bytes((mode == "xts" ? 2 : 1) * (1 + below(32)))});
      for (std::size_t size = 32; size <= 128 && mode != "xts"; size *= 2) {
        all.push_back({"threefish", mode, decrypt, any_bytes(size), any_bytes(16)});
      }
    }
    return all;
  }

  void check(const CipherChoice& choice, const Bytes& iv, std::size_t bytes) {
    SCOPED_TRACE(testing::Message()
                 << choice.cipher << " " << choice.mode << ", key of " << choice.key.size() << ", "
                 << bytes << " bytes, decrypt " << choice.decrypt);
    const CipherCall call = library_cipher(choice, GetParam());
    const Bytes data = any_bytes(bytes);
    expect_result(data, on_reference(choice, iv, data), [&](ConstBytes input, MutableBytes output) {
      Bytes chain = iv;
      call(chain, input, output, 0);
    });
  }

  void check(const CipherChoice& choice, std::size_t bytes) {
    check(choice, any_bytes(block_bytes_of(choice)), bytes);
  }
};

FOR_EACH_TIER(Ciphers);

// The widest batch is 32 blocks, so these counts cross every boundary between paths twice.
TEST_P(Ciphers, MatchTheReferenceAtEveryBlockCountAndAlignment) {
  for (const std::string mode : {"ecb", "cbc", "ctr", "xts"}) {
    for (std::size_t blocks = mode == "xts" ? 1 : 0; blocks <= 70; ++blocks) {
      for (const CipherChoice& choice : choices(mode)) {
        ASSERT_NO_FATAL_FAILURE(check(choice, blocks * block_bytes_of(choice)));
      }
    }
  }
}

TEST_P(Ciphers, MatchTheReferenceAroundTheEndsOfTheirScratchBuffers) {
  for (const std::string mode : {"cbc", "ctr", "xts"}) {
    for (const CipherChoice& choice : choices(mode)) {
      const std::size_t unit = mode == "cbc" ? block_bytes_of(choice) : 1;
      for (const std::size_t bytes : {4096 - unit, 4096 + unit, 8192 + 17 * unit}) {
        ASSERT_NO_FATAL_FAILURE(check(choice, bytes));
      }
    }
  }
}

TEST_P(Ciphers, CtrAndXtsTakeEveryLengthOfLastBlock) {
  for (const std::string mode : {"ctr", "xts"}) {
    for (const CipherChoice& choice : choices(mode)) {
      const std::size_t size = block_bytes_of(choice);
      for (std::size_t tail = 1; tail < size; ++tail) {
        ASSERT_NO_FATAL_FAILURE(check(choice, (below(3) + (mode == "xts" ? 1 : 0)) * size + tail));
      }
    }
  }
}

TEST_P(Ciphers, ACounterCarriesInMidBatchAsFarAsItMust) {
  for (const CipherChoice& choice : choices("ctr")) {
    const std::size_t size = block_bytes_of(choice);
    for (const std::size_t full_bytes : {std::size_t{1}, std::size_t{2}, std::size_t{4},
                                         std::size_t{5}, std::size_t{8}, std::size_t{12}, size}) {
      for (const std::size_t before_carry : {0, 1, 2, 7, 16, 31, 33}) {
        Bytes iv = any_bytes(size);
        std::ranges::fill(std::span(iv).last(full_bytes), 0xff);
        iv.back() = static_cast<std::uint8_t>(0xff - before_carry);
        ASSERT_NO_FATAL_FAILURE(check(choice, iv, 45 * size + 3));
      }
    }
  }
}

TEST_P(Ciphers, AMessageMayBeSplitAtAnyPointThatItsModeAllows) {
  for (int trial = 0; trial < 10; ++trial) {
    for (const std::string mode : {"cbc", "ctr", "xts"}) {
      for (const CipherChoice& choice : choices(mode)) {
        const std::size_t unit = mode == "ctr" ? 1 : block_bytes_of(choice);
        Bytes iv = any_bytes(block_bytes_of(choice));
        Bytes data = any_bytes(unit * (1 + below(5000 / unit)));
        const Bytes expected = on_reference(choice, iv, data);
        const CipherCall call = library_cipher(choice, GetParam());
        for (const MutableBytes part : any_parts(MutableBytes(data), unit)) {
          if (part.empty() && mode == "xts") continue;
          call(iv, part, part, part.data() - data.data());
        }
        ASSERT_EQ(data, expected) << choice.cipher << " " << mode;
      }
    }
  }
}

TEST_P(Ciphers, AFarOffsetIsAsGoodAsALaterIv) {
  const CipherCall call = library_cipher({"serpent", "ctr", false, any_bytes(16)}, GetParam());
  Bytes first = from_hex("0000000000000001ffffffffffffff00");
  Bytes later = from_hex("000000000000000207ffffffffffff00");
  Bytes expected(100);
  Bytes actual(95);
  call(later, expected, expected, 0);
  call(first, actual, actual, (std::uint64_t{1} << 63) + 5);
  EXPECT_TRUE(std::ranges::equal(actual, std::span(expected).last(95)));
}

TEST_P(Ciphers, ThreefishHasTheConstantsOf2008) {
  for (CipherChoice choice : choices("cbc")) {
    choice.revision = ThreefishRevision::v1_1;
    ASSERT_NO_FATAL_FAILURE(check(choice, 9 * block_bytes_of(choice)));
  }
}

TEST_P(Ciphers, AContextTakesNewKeysAndTweaks) {
  auto serpent = fresh<Serpent>();
  auto threefish = fresh<Threefish>();
  const Bytes data = any_bytes(384);
  Bytes output(data.size());
  for (std::size_t length = 32; length > 0; --length) {
    CipherChoice choice{"serpent", "ecb", false, any_bytes(length)};
    EXPECT_OK(serpent.set_key(choice.key));
    EXPECT_OK(serpent.encrypt_ecb(data, output));
    ASSERT_EQ(output, on_reference(choice, {}, data)) << length;

    choice = {"threefish", "ecb", false, any_bytes(32 << below(3))};
    EXPECT_OK(threefish.set_key(choice.key));
    for (int tweaks = 0; tweaks < 3; ++tweaks) {
      EXPECT_OK(threefish.encrypt_ecb(data, output));
      ASSERT_EQ(output, on_reference(choice, {}, data)) << tweaks;
      choice.tweak = any_bytes(16);
      EXPECT_OK(threefish.set_tweak(choice.tweak));
    }
  }
}

// These would show a fault that library and reference shared on some processor.
TEST_P(Ciphers, GivePublishedAnswers) {
  const auto encrypted = [&](const char* cipher, const Bytes& key, Bytes data) {
    library_cipher({cipher, "ecb", false, key}, GetParam())({}, data, data, 0);
    return data;
  };
  // NESSIE, set 4, vector 0.
  EXPECT_EQ(encrypted("serpent", from_hex("000102030405060708090a0b0c0d0e0f"),
                      from_hex("00112233445566778899aabbccddeeff")),
            from_hex("563e2cf8740a27c164804560391e9b27"));
  // The Skein 1.3 submission's first listing.
  EXPECT_EQ(encrypted("threefish", Bytes(32), Bytes(32)),
            from_hex("84da2a1f8beaee947066ae3e3103f1ad536db1f4a1192495116b9f3ce6133fd8"));
}

}  // namespace
}  // namespace roundfold
