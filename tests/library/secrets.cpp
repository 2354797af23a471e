// Runs every kernel on keys and data that Valgrind takes to be undefined. It then reports any
// branch or address that depends on them. With the argument `hpc`, it has some to report.
#include <valgrind/memcheck.h>

#include <cstdio>
#include <string_view>

#include "algorithms/common/library_calls.hpp"
#include "roundfold/hpc.hpp"
#include "roundfold/skein.hpp"

namespace roundfold {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes secret(std::size_t size) {
  Bytes bytes(size, 0x5a);
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), size);
  return bytes;
}

void run_cipher(const CipherChoice& choice, std::size_t block_bytes, Tier tier) {
  const CipherCall call = library_cipher(choice, tier);
  const bool takes_tail = choice.mode == "ctr" || choice.mode == "xts";
  for (const std::size_t blocks : {1, 3, 8, 63, 300}) {
    // A counter is public.
    Bytes iv = choice.mode == "ctr" ? Bytes(block_bytes, 0xff) : secret(block_bytes);
    Bytes data = secret(blocks * block_bytes + (takes_tail ? 5 : 0));
    call(iv, data, data, choice.mode == "ctr" ? 7 : 4096);
  }
}

void run_ciphers(Tier tier, ThreefishRevision revision) {
  for (const bool decrypt : {false, true}) {
    run_cipher({"serpent", "xts", decrypt, secret(64)}, 16, tier);
    for (const char* mode : {"ecb", "cbc", "ctr"}) {
      run_cipher({"serpent", mode, decrypt, secret(20)}, 16, tier);
      for (const std::size_t size : {32, 64, 128}) {
        run_cipher({"threefish", mode, decrypt, secret(size), secret(16), revision}, size, tier);
      }
    }
  }
}

template <typename Context>
Context on(Tier tier) {
  Context context;
  require_ok(context.use_tier(tier));
  return context;
}

void run_skein(std::size_t state_bits, Tier tier, ThreefishRevision revision) {
  const Bytes key = secret(70);
  const SkeinOptions options{state_bits, 0, key, key, key, key, key, revision};
  Bytes data = secret(20000);
  Bytes digest(state_bits / 8);
  const auto hash_bits = [&](auto& hash) {
    require_ok(hash.update(std::span(data).first(7)));
    require_ok(hash.update_bits(data, 8 * data.size() - 3));
    require_ok(hash.finish(digest));
  };

  auto hash = on<Skein>(tier);
  require_ok(hash.configure(options));
  hash_bits(hash);
  require_ok(hash.hash(data, digest));
  std::vector<ConstBytes> messages(11);
  for (std::size_t n = 0; n < messages.size(); ++n) messages[n] = std::span(data).first(50 * n);
  Bytes digests(messages.size() * digest.size());
  require_ok(hash.hash_many(messages, digests));

  auto tree = on<SkeinTree>(tier);
  require_ok(tree.configure(options, {1, 1, 255}));
  hash_bits(tree);

  auto stream = on<SkeinStream>(tier);
  require_ok(stream.configure(options));
  require_ok(stream.crypt(data, data, 3));
  require_ok(skein_derive_key(options, data, tier));
  auto prng = on<SkeinPrng>(tier);
  require_ok(prng.seed(state_bits, key, revision));
  require_ok(prng.draw(data));
}

}  // namespace
}  // namespace roundfold

int main(int argc, char** argv) try {
  using namespace roundfold;
  if (argc > 1 && argv[1] == std::string_view("hpc")) {
    require_ok(Hpc().set_key(secret(16), {128}));
    return 0;
  }
  for (const Tier tier : all_tiers) {
    if (!tier_supported(tier)) continue;
    for (const auto revision : {ThreefishRevision::v1_3, ThreefishRevision::v1_1}) {
      run_ciphers(tier, revision);
      for (const std::size_t state_bits : {256, 512, 1024}) run_skein(state_bits, tier, revision);
    }
    std::printf("ran %s\n", std::string(tier_name(tier)).c_str());
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
