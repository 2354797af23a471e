// What calls leave on the stack and in registers. Each runs on a stack of its own under two keys,
// with all else the same, so any difference between the two stacks came from a key.
#include <ucontext.h>

#include <csignal>
#include <cstring>
#include <functional>

#include "roundfold/hpc.hpp"
#include "roundfold/roundfold.h"
#include "roundfold/serpent.hpp"
#include "roundfold/skein.hpp"
#include "tests/library/support.hpp"

namespace roundfold {
namespace {

#if defined(__SANITIZE_ADDRESS__)
constexpr bool has_address_sanitizer = true;
#elif defined(__has_feature)
constexpr bool has_address_sanitizer = __has_feature(address_sanitizer);
#else
constexpr bool has_address_sanitizer = false;
#endif

using Step = std::function<void()>;

// Threads and the heap leave pointers and ids that vary, but never in all the bytes of a word.
constexpr int more_than_a_pointer = 8;

class PrivateStack {
 public:
  PrivateStack() {
    // Taken once, so that every run starts with the same registers.
    getcontext(&inside_);
    inside_.uc_stack = {.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()};
    inside_.uc_link = &outside_;
  }

  const Bytes& after(const Step& step) {
    static const Step* current = nullptr;
    current = &step;
    std::memset(memory_.data(), 0, memory_.size());
    makecontext(
        &inside_, [] { (*current)(); }, 0);
    swapcontext(&outside_, &inside_);
    current = nullptr;
    return memory_;
  }

 private:
  Bytes memory_ = Bytes(256 << 10);
  ucontext_t inside_{};
  ucontext_t outside_{};
};

class Traces : public OnTier {
 protected:
  void SetUp() override {
    if (has_address_sanitizer) GTEST_SKIP() << "the sanitizer moves and pads the stack's frames";
    OnTier::SetUp();
  }

  // How far down the deepest word lies in which `least_bytes` depend on the key, or 0.
  std::size_t depth_of_trace(const Step& prepare, const Step& call, int least_bytes = 1) {
    const auto stack_under = [&](const Bytes& secret) -> const Bytes& {
      std::ranges::copy(secret, key_.begin());
      prepare();
      return stack_.after(call);
    };
    // The first run binds functions and fills caches, which later ones need not do.
    stack_under(secrets_[0]);
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the next run overwrites it.
    const Bytes first = stack_under(secrets_[0]);
    const Bytes& second = stack_under(secrets_[1]);
    if (first == second) return 0;
    for (std::size_t word = 0; word < first.size(); word += 8) {
      int different = 0;
      for (std::size_t i = word; i < word + 8; ++i) different += first[i] != second[i] ? 1 : 0;
      if (different >= least_bytes) return first.size() - word;
    }
    return 0;
  }

  // A signal saves the registers on the stack, with a few flags that may change by themselves.
  std::size_t depth_of_registers(const Step& prepare, const Step& call) {
    const auto old_handler = std::signal(SIGUSR1, [](int) {});
    const Step interrupted = [&] {
      call();
      std::raise(SIGUSR1);
    };
    const std::size_t depth = depth_of_trace(prepare, interrupted, 3);
    std::signal(SIGUSR1, old_handler);
    return depth;
  }

  void expect_none(const std::string& name, const Step& prepare, auto call) {
    Status status = Status::no_key;
    const Step step = [&] { status = call(); };
    EXPECT_EQ(depth_of_trace(prepare, step), 0U) << name << ", on the stack";
    EXPECT_EQ(depth_of_registers(prepare, step), 0U) << name << ", in registers";
    EXPECT_OK(status) << name;
  }

  ConstBytes key(std::size_t size) { return std::span(key_).first(size); }
  ConstBytes input(std::size_t size) { return std::span(input_).first(size); }
  MutableBytes output(std::size_t size) { return std::span(output_).first(size); }

  // One block, a few, a padded batch after whole ones, and more than the modes' scratch holds.
  static constexpr std::array block_counts{1, 2, 7, 43, 301};

  template <typename Cipher>
  void expect_none_in_modes(Cipher& cipher, std::size_t size, const Step& set_key) {
    Bytes iv(size);
    const Step prepare = [&] {
      set_key();
      std::ranges::fill(iv, 1);
    };
    for (const std::size_t blocks : block_counts) {
      SCOPED_TRACE(testing::Message() << blocks << " blocks of " << size);
      const ConstBytes in = input(blocks * size);
      const MutableBytes out = output(blocks * size);
      expect_none("encrypt_ecb", prepare, [&] { return cipher.encrypt_ecb(in, out); });
      expect_none("decrypt_ecb", prepare, [&] { return cipher.decrypt_ecb(in, out); });
      expect_none("encrypt_cbc", prepare, [&] { return cipher.encrypt_cbc(iv, in, out); });
      expect_none("decrypt_cbc", prepare, [&] { return cipher.decrypt_cbc(iv, in, out); });
      expect_none("crypt_ctr", prepare, [&] { return cipher.crypt_ctr(iv, in, out); });
      expect_none("crypt_ctr at 5", prepare, [&] { return cipher.crypt_ctr(iv, in, out, 5); });
    }
  }

  // With a digest of one block, and one that needs lanes.
  std::vector<SkeinOptions> skein_options() {
    std::vector<SkeinOptions> all;
    for (const std::size_t bits : {256, 512, 1024}) {
      all.push_back({.state_bits = bits, .key = key(20)});
      all.push_back({.state_bits = bits, .digest_bits = 5 * bits, .key = key(300)});
    }
    all.push_back({.state_bits = 1024, .key = key(20), .revision = ThreefishRevision::v1_1});
    return all;
  }

  template <typename Hash>
  void expect_none_in_hashing(Hash& hash, auto configure) {
    expect_none("configure", nothing, configure);
    for (const std::size_t size : {0, 10, 300, 9001}) {
      SCOPED_TRACE(testing::Message() << size << " bytes");
      const Step start = [&] { EXPECT_OK(configure()); };
      const Step start_and_update = [&] {
        start();
        EXPECT_OK(hash.update(input(size)));
      };
      expect_none("update", start, [&] { return hash.update(input(size + 1)); });
      expect_none("update_bits", start_and_update,
                  [&] { return hash.update_bits(input(200), 1597); });
      expect_none("finish", start_and_update,
                  [&] { return hash.finish(output(hash.digest_bytes())); });
    }
  }

  const Step nothing = [] {};

 private:
  std::array<Bytes, 2> secrets_{any_bytes(300), any_bytes(300)};
  Bytes key_ = Bytes(300);
  Bytes input_ = any_bytes(300'000);
  Bytes output_ = Bytes(input_.size());
  PrivateStack stack_;
};

FOR_EACH_TIER(Traces);

TEST_P(Traces, AKeyThatIsLeftBehindIsFound) {
  const Step copy_to_stack = [&] {
    std::array<volatile std::uint8_t, 16> copy;
    std::ranges::copy(key(16), copy.begin());
  };
  EXPECT_GT(depth_of_trace(nothing, copy_to_stack), 0U);
#ifdef __x86_64__
  const Step load_register = [&] { asm volatile("movups (%0), %%xmm9" : : "r"(key(16).data())); };
  EXPECT_EQ(depth_of_trace(nothing, load_register), 0U);
  EXPECT_GT(depth_of_registers(nothing, load_register), 0U);
#endif
}

TEST_P(Traces, SerpentLeavesNone) {
  auto cipher = fresh<Serpent>();
  const auto set_key = [&] { return cipher.set_key(key(24)); };
  expect_none("set_key", nothing, set_key);
  expect_none_in_modes(cipher, 16, [&] { EXPECT_OK(set_key()); });
}

TEST_P(Traces, XtsLeavesNone) {
  auto cipher = fresh<SerpentXts>();
  const auto set_key = [&] { return cipher.set_key(key(64)); };
  const Step prepare = [&] { EXPECT_OK(set_key()); };
  expect_none("set_key", nothing, set_key);
  for (const std::size_t size : {16, 21, 32, 43 * 16 + 5, 301 * 16}) {
    SCOPED_TRACE(testing::Message() << size << " bytes");
    expect_none("encrypt", prepare,
                [&] { return cipher.encrypt(input(16), input(size), output(size), 4096); });
    expect_none("decrypt", prepare,
                [&] { return cipher.decrypt(input(16), input(size), output(size)); });
  }
}

TEST_P(Traces, ThreefishLeavesNone) {
  auto cipher = fresh<Threefish>();
  for (const auto revision : {ThreefishRevision::v1_3, ThreefishRevision::v1_1}) {
    for (const std::size_t size : {32, 64, 128}) {
      const auto set_key = [&] { return cipher.set_key(key(size), revision); };
      const Step prepare = [&] { EXPECT_OK(set_key()); };
      expect_none("set_key", nothing, set_key);
      expect_none("set_tweak", prepare, [&] { return cipher.set_tweak(input(16)); });
      expect_none_in_modes(cipher, size, prepare);
    }
  }
}

TEST_P(Traces, SkeinLeavesNone) {
  auto hash = fresh<Skein>();
  for (const SkeinOptions& options : skein_options()) {
    SCOPED_TRACE(testing::Message() << options.state_bits << ", " << options.digest_bits);
    expect_none_in_hashing(hash, [&] { return hash.configure(options); });
    const Step prepare = [&] { EXPECT_OK(hash.configure(options)); };
    const std::size_t length = hash.digest_bytes();
    expect_none("hash", prepare, [&] { return hash.hash(input(300), output(length)); });
    for (const std::size_t count : {1, 3, 70}) {
      std::vector<ConstBytes> messages(count);
      for (std::size_t n = 0; n < count; ++n) messages[n] = input(5 + 7 * n);
      expect_none("hash_many", prepare,
                  [&] { return hash.hash_many(messages, output(count * length)); });
    }
  }
}

TEST_P(Traces, ATreeLeavesNone) {
  auto tree = fresh<SkeinTree>();
  for (const SkeinOptions& options : skein_options()) {
    SCOPED_TRACE(testing::Message() << options.state_bits << ", " << options.digest_bits);
    expect_none_in_hashing(tree, [&] { return tree.configure(options, {1, 1, 255}); });
  }
  // The caller does the first share, by the same function as the other threads do theirs.
  EXPECT_OK(tree.use_threads(2));
  const Step prepare = [&] { EXPECT_OK(tree.configure({.key = key(20)}, {2, 2, 255})); };
  const Step update = [&] { EXPECT_OK(tree.update(input(300'000))); };
  EXPECT_EQ(depth_of_trace(prepare, update, more_than_a_pointer), 0U);
}

TEST_P(Traces, SkeinsOutputsLeaveNone) {
  auto stream = fresh<SkeinStream>();
  auto prng = fresh<SkeinPrng>();
  for (const std::size_t bits : {256, 512, 1024}) {
    const SkeinOptions options{.state_bits = bits, .key = key(20), .nonce = input(8)};
    const Step prepare = [&] {
      EXPECT_OK(stream.configure(options));
      EXPECT_OK(prng.seed(bits, key(300)));
    };
    expect_none("configure", nothing, [&] { return stream.configure(options); });
    expect_none("seed", nothing, [&] { return prng.seed(bits, key(300)); });
    expect_none("reseed", prepare, [&] { return prng.reseed(input(20)); });
    for (const std::size_t size : {16, 200, 9001}) {
      SCOPED_TRACE(testing::Message() << bits << " bits, " << size << " bytes");
      expect_none("crypt", prepare, [&] { return stream.crypt(input(size), output(size), 25); });
      expect_none("draw", prepare, [&] { return prng.draw(output(size)); });
      expect_none("skein_derive_key", nothing,
                  [&] { return skein_derive_key(options, output(size), GetParam()); });
    }
  }
}

TEST_P(Traces, HpcLeavesNone) {
  auto cipher = fresh<Hpc>();
  const Hpc::Spice spice = input(64).first<64>();
  for (const std::size_t bits : {3, 6, 30, 50, 64, 100, 128, 256, 400, 512, 1024, 4000, 5000}) {
    const std::size_t size = (bits + 7) / 8;
    const auto set_key = [&] { return cipher.set_key(key(20), {bits}); };
    const Step prepare = [&] { EXPECT_OK(set_key()); };
    expect_none("set_key", nothing, set_key);
    for (const std::size_t blocks : {1, 59}) {
      SCOPED_TRACE(testing::Message() << blocks << " blocks of " << bits << " bits");
      const ConstBytes in = input(blocks * size);
      const MutableBytes out = output(blocks * size);
      expect_none("encrypt_ecb", prepare, [&] { return cipher.encrypt_ecb(spice, in, out); });
      expect_none("decrypt_ecb", prepare, [&] { return cipher.decrypt_ecb(spice, in, out); });
      expect_none("encrypt_spice_counter", prepare,
                  [&] { return cipher.encrypt_spice_counter(spice, in, out); });
      expect_none("decrypt_spice_counter", prepare,
                  [&] { return cipher.decrypt_spice_counter(spice, in, out); });
    }
  }
}

TEST_P(Traces, HpcsWalksLeaveNone) {
  auto cipher = fresh<Hpc>();
  const Hpc::Spice spice = input(64).first<64>();
  for (const std::size_t size : {1, 7, 100}) {
    const Bytes largest(size, 0x90);
    const MutableBytes number = output(size);
    const Step prepare = [&] {
      EXPECT_OK(cipher.set_key(key(20), {8 * size}, {.backup = size == 7 ? 1U : 0U}));
      std::ranges::fill(number, 1);
    };
    expect_none("encrypt_in_range", prepare,
                [&] { return cipher.encrypt_in_range(spice, largest, number); });
    expect_none("decrypt_in_range", prepare,
                [&] { return cipher.decrypt_in_range(spice, largest, number); });
  }
  const Bytes alphabet{1, 2, 3, 4, 5};
  const MutableBytes text = output(9);
  const Step prepare = [&] {
    EXPECT_OK(cipher.set_key(key(20), {3}));
    std::ranges::fill(text, 1);
  };
  expect_none("encrypt_text", prepare, [&] { return cipher.encrypt_text(spice, alphabet, text); });
  expect_none("decrypt_text", prepare, [&] { return cipher.decrypt_text(spice, alphabet, text); });
}

TEST_P(Traces, AMacInCLeavesNoneAfterFree) {
  roundfold_skein_options options{};
  options.key = {key(32).data(), 32};
  roundfold_skein* hash = nullptr;
  const Step prepare = [&] { hash = roundfold_skein_new(); };
  int status = -1;
  const Step mac = [&] {
    status = std::max({roundfold_skein_use_tier(hash, static_cast<roundfold_tier>(GetParam())),
                       roundfold_skein_configure(hash, &options),
                       roundfold_skein_update(hash, input(10).data(), 10),
                       roundfold_skein_finish(hash, output(64).data(), 64)});
    roundfold_skein_free(hash);
  };
  EXPECT_EQ(depth_of_trace(prepare, mac, more_than_a_pointer), 0U);
  EXPECT_EQ(status, ROUNDFOLD_OK);
}

}  // namespace
}  // namespace roundfold
