// Every use of Skein against the reference.
#include "models/reference/skein.hpp"

#include "roundfold/skein.hpp"
#include "tests/library/support.hpp"

namespace roundfold {
namespace {

using skein::Parameters;

constexpr std::array<std::size_t, 3> state_sizes{256, 512, 1024};

SkeinOptions options_of(const Parameters& given) {
  const bool is_old = given.revision == skein::Revision::v1_1;
  return {given.state_bits, given.output_bits,    given.key,   given.personalization,
          given.public_key, given.key_identifier, given.nonce, ThreefishRevision(is_old ? 1 : 0)};
}

Bytes reference_of_bits(const Parameters& parameters, const Bytes& data, std::uint64_t bits) {
  skein::Hasher hasher(parameters);
  hasher.update_bits(data, bits);
  return hasher.digest();
}

class Skeins : public OnTier {
 protected:
  Parameters any_parameters() {
    const auto argument = [&] { return any_bytes(below(2) * below(300)); };
    return {.state_bits = state_sizes[below(3)],
            .output_bits = 1 + below(below(4) == 0 ? 5000 : 600),
            .key = argument(),
            .personalization = argument(),
            .public_key = argument(),
            .key_identifier = argument(),
            .nonce = argument(),
            .revision = below(8) == 0 ? skein::Revision::v1_1 : skein::Revision::v1_3};
  }

  Parameters any_keyed_parameters() {
    Parameters parameters = any_parameters();
    parameters.key = any_bytes(1 + below(200));
    return parameters;
  }

  Skein sequential(const Parameters& parameters) {
    auto hash = fresh<Skein>();
    EXPECT_OK(hash.configure(options_of(parameters)));
    return hash;
  }

  SkeinTree tree(Parameters& parameters, SkeinTreeShape shape) {
    parameters.tree = {shape.leaf, shape.fan_out, shape.height};
    auto hash = fresh<SkeinTree>();
    EXPECT_OK(hash.configure(options_of(parameters), shape));
    return hash;
  }

  static Bytes finished(auto& hash) {
    Bytes digest(hash.digest_bytes());
    EXPECT_OK(hash.finish(digest));
    return digest;
  }

  Bytes digest_in_parts(auto& hash, const Bytes& message) {
    for (const ConstBytes part : any_parts(ConstBytes(message))) EXPECT_OK(hash.update(part));
    return finished(hash);
  }
};

FOR_EACH_TIER(Skeins);

// From skein_golden_kat.txt, in the Skein 1.3 submission.
TEST_P(Skeins, GivesAPublishedAnswer) {
  Skein hash = sequential({.state_bits = 256, .output_bits = 256});
  EXPECT_OK(hash.update(Bytes{0xff}));
  EXPECT_EQ(finished(hash),
            from_hex("0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2"));
}

TEST_P(Skeins, OneContextHashesEveryLengthWholeOrSplitAtAnyPoint) {
  for (const std::size_t bits : state_sizes) {
    const Parameters parameters{.state_bits = bits, .output_bits = bits};
    Skein hash = sequential(parameters);
    for (std::size_t length = 0; length <= 3 * bits / 8 + 1; ++length) {
      const Bytes message = any_bytes(length);
      const Bytes expected = skein::hash(parameters, message);
      Bytes digest(expected.size());
      EXPECT_OK(hash.hash(message, digest));
      ASSERT_EQ(digest, expected) << bits << " " << length;
      ASSERT_EQ(digest_in_parts(hash, message), expected) << bits << " " << length;
    }
    const Bytes message = any_bytes(3 * bits / 8);
    const Bytes expected = skein::hash(parameters, message);
    for (std::size_t cut = 0; cut <= message.size(); ++cut) {
      EXPECT_OK(hash.update(std::span(message).first(cut)));
      EXPECT_OK(hash.update(std::span(message).subspan(cut)));
      ASSERT_EQ(finished(hash), expected) << bits << " " << cut;
    }
  }
}

TEST_P(Skeins, EveryOptionAndSizeOfDigestMatchesTheReference) {
  for (int trial = 0; trial < 150; ++trial) {
    const Parameters parameters = any_parameters();
    Skein hash = sequential(parameters);
    const Bytes message = any_bytes(1 + below(400));
    const std::uint64_t bits = below(8 * message.size() + 1);
    EXPECT_OK(hash.update_bits(any_bytes(20), below(160)));
    hash.reset();
    EXPECT_OK(hash.update_bits(message, bits));
    ASSERT_EQ(finished(hash), reference_of_bits(parameters, message, bits)) << trial;
  }
}

TEST_P(Skeins, ManyMessagesOfAnyLengthsGetTheirOwnDigests) {
  for (const std::size_t count : {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 63, 64, 65, 130}) {
    for (const bool equal_lengths : {false, true}) {
      const Parameters parameters = any_parameters();
      const auto any_length = [&] { return below(2) == 0 ? below(700) : below(6) * 128; };
      const std::size_t common_length = any_length();
      std::vector<Bytes> messages(count);
      Bytes expected;
      for (Bytes& message : messages) {
        message = any_bytes(equal_lengths ? common_length : any_length());
        std::ranges::copy(skein::hash(parameters, message), std::back_inserter(expected));
      }
      Bytes digests(expected.size());
      const std::vector<ConstBytes> spans(messages.begin(), messages.end());
      EXPECT_OK(sequential(parameters).hash_many(spans, digests));
      ASSERT_EQ(digests, expected) << count;
    }
  }
}

TEST_P(Skeins, ATreeOfEveryNumberOfLeavesMatchesTheReference) {
  for (const SkeinTreeShape shape : {SkeinTreeShape{1, 1, 255}, SkeinTreeShape{1, 2, 3}}) {
    Parameters parameters{.state_bits = 256, .output_bits = 256};
    SkeinTree hash = tree(parameters, shape);
    for (std::size_t length = 0; length <= std::size_t{70} * 64;
         length += length % 64 == 1 ? 62 : 1) {
      const Bytes message = any_bytes(length);
      EXPECT_OK(hash.update(message));
      ASSERT_EQ(finished(hash), skein::hash(parameters, message)) << length;
    }
  }
}

TEST_P(Skeins, TreesOfAnyShapeTakeAnyPartsAndBits) {
  const auto any_of = [&](std::array<std::uint8_t, 5> values) { return values[below(5)]; };
  for (int trial = 0; trial < 100; ++trial) {
    Parameters parameters = any_parameters();
    SkeinTree hash = tree(parameters, {any_of({1, 2, 3, 58, 255}), any_of({1, 2, 3, 7, 255}),
                                       any_of({2, 3, 4, 5, 255})});
    const Bytes message = any_bytes(below(2) == 0 ? below(20000) : 256 << below(7));
    ASSERT_EQ(digest_in_parts(hash, message), skein::hash(parameters, message)) << trial;
    const std::uint64_t bits = 8 * message.size() - std::min(below(8), 8 * message.size());
    EXPECT_OK(hash.update_bits(message, bits));
    ASSERT_EQ(finished(hash), reference_of_bits(parameters, message, bits)) << trial;
  }
}

TEST_P(Skeins, ThreadsChangeNoDigest) {
  const Bytes message = any_bytes(1'200'000);
  for (const SkeinTreeShape shape : std::to_array<SkeinTreeShape>(
           {{1, 1, 255}, {4, 3, 4}, {11, 1, 2}, {3, 9, 255}, {5, 2, 2}})) {
    Parameters parameters = any_parameters();
    SkeinTree hash = tree(parameters, shape);
    const Bytes expected = skein::hash(parameters, message);
    for (const std::size_t threads : {2, 3, 64}) {
      EXPECT_OK(hash.use_threads(threads));
      const std::size_t cut = threads == 2 ? 0 : below(300'000);
      EXPECT_OK(hash.update(std::span(message).first(cut)));
      EXPECT_OK(hash.update(std::span(message).subspan(cut)));
      ASSERT_EQ(finished(hash), expected) << int{shape.leaf} << " " << threads;
    }
  }
}

TEST_P(Skeins, DerivedKeysMatchTheReference) {
  for (int trial = 0; trial < 30; ++trial) {
    const Parameters parameters = any_keyed_parameters();
    const Bytes expected = skein::derive_key(parameters);
    SkeinOptions options = options_of(parameters);
    if (options.digest_bits % 8 == 0) options.digest_bits = 0;
    Bytes derived(expected.size());
    EXPECT_OK(skein_derive_key(options, derived, GetParam()));
    ASSERT_EQ(derived, expected) << trial;
  }
}

TEST_P(Skeins, TheStreamCipherStartsAtAnyByte) {
  for (int trial = 0; trial < 40; ++trial) {
    const Parameters parameters = any_keyed_parameters();
    SkeinOptions options = options_of(parameters);
    options.digest_bits = 0;
    auto stream = fresh<SkeinStream>();
    EXPECT_OK(stream.configure(options));
    const std::uint64_t offset = below(3) * (std::uint64_t{below(1000)} << (below(2) * 40));
    const Bytes data = any_bytes(below(trial % 4 == 0 ? 20000 : 300));
    ASSERT_NO_FATAL_FAILURE(expect_result(data, skein::stream_crypt(parameters, data, offset),
                                          [&](ConstBytes input, MutableBytes output) {
                                            EXPECT_OK(stream.crypt(input, output, offset));
                                          }));
  }
}

TEST_P(Skeins, TheGeneratorMatchesTheReferenceOverDrawsAndReseeds) {
  auto prng = fresh<SkeinPrng>();
  for (const std::size_t bits : state_sizes) {
    const Bytes seed = any_bytes(below(200));
    skein::Prng expected(bits, seed);
    EXPECT_OK(prng.seed(bits, seed));
    for (int call = 0; call < 20; ++call) {
      Bytes bytes = any_bytes(below(3) * below(700));
      if (below(4) == 0) {
        expected.reseed(bytes);
        EXPECT_OK(prng.reseed(bytes));
        continue;
      }
      EXPECT_OK(prng.draw(bytes));
      ASSERT_EQ(bytes, expected.draw(bytes.size())) << bits << " " << call;
    }
  }
}

}  // namespace
}  // namespace roundfold
