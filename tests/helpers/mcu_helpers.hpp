// The checks that apply to the kernels of any 8-bit processor.
#pragma once

#include "app/measure/engine_names.hpp"
#include "models/reference/hpc_cipher.hpp"
#include "models/reference/serpent_cipher.hpp"
#include "models/reference/skein.hpp"
#include "models/reference/threefish_cipher.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/mcu/target.hpp"
#include "verif/record/random.hpp"

namespace roundfold::mcu {

struct KernelName {
  std::string algorithm;
  std::string variant;
  std::string revision;
};

inline std::vector<KernelName> kernel_names(const Target& target) {
  std::vector<KernelName> names;
  for (const Algorithm* algorithm : algorithms()) {
    for (const Kernel& kernel : algorithm->kernels_for(target.name())) {
      names.push_back({algorithm->name, kernel.variant, kernel.revision});
    }
  }
  return names;
}

// Throws InputError if there is none.
inline Kernel kernel_named(const Target& target, const KernelName& name) {
  return mcu_kernel(parse_engine(target.name() + ":" + name.variant),
                    algorithm_named(name.algorithm), name.revision);
}

inline std::string kernel_test_name(const testing::TestParamInfo<KernelName>& info) {
  const auto& [algorithm, variant, revision] = info.param;
  return test_name({algorithm + "_" + variant + "_" + revision, info.index});
}

inline Bytes random_bytes(Random& random, std::size_t count) {
  Bytes bytes(count);
  for (auto& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

inline bool is_hash(const KernelName& kernel) { return kernel.algorithm.starts_with("skein"); }

inline std::size_t block_bytes_of(const KernelName& kernel) {
  if (kernel.algorithm.ends_with("-256")) return 32;
  return kernel.algorithm.ends_with("-512") ? 64 : 16;
}

inline std::size_t tweak_bytes_of(const KernelName& kernel) {
  if (kernel.algorithm == "serpent") return 0;
  return kernel.algorithm == "hpc" ? hpc::spice_bytes : 16;
}

// The ends of the legal range, and both sides of a word's end.
inline std::vector<std::size_t> key_lengths_of(const KernelName& kernel) {
  if (kernel.algorithm == "serpent") return {1, 5, 16, 24, 31, 32};
  if (kernel.algorithm == "hpc") return {0, 7, 16, most_key_bytes};
  return std::vector<std::size_t>(3, block_bytes_of(kernel));
}

inline threefish::Revision threefish_revision_of(const KernelName& kernel) {
  return kernel.revision == "1.1" ? threefish::Revision::v1_1 : threefish::Revision::v1_3;
}

inline modes::BlockCipher reference_cipher(const KernelName& kernel, const Bytes& key,
                                           const Bytes& tweak) {
  if (kernel.algorithm == "serpent") return serpent::block_cipher(key);
  if (kernel.algorithm == "hpc") {
    const auto revision = kernel.revision == "1998" ? hpc::Revision::v1998 : hpc::Revision::v1999;
    return hpc::block_cipher({{.bytes = key, .revision = revision}, 128}, hpc::load_spice(tweak));
  }
  return threefish::block_cipher(key, tweak, threefish_revision_of(kernel));
}

inline Bytes reference_encryption(const KernelName& kernel, const Bytes& key, const Bytes& tweak,
                                  const Bytes& blocks) {
  return modes::ecb_encrypt(reference_cipher(kernel, key, tweak), blocks);
}

inline Bytes reference_digest(const KernelName& kernel, const Bytes& key, const Bytes& message,
                              std::size_t digest_bytes) {
  return skein::hash(8 * block_bytes_of(kernel), 8 * digest_bytes, key, message,
                     threefish_revision_of(kernel));
}

inline void expect_both_directions(Program& program, const KernelName& kernel, const Bytes& key,
                                   const Bytes& tweak, const Bytes& plain) {
  SCOPED_TRACE("key " + to_hex(key) + ", tweak " + to_hex(tweak));
  const Bytes cipher = reference_encryption(kernel, key, tweak, plain);
  EXPECT_EQ(to_hex(program.crypt(key, tweak, false, plain)), to_hex(cipher));
  EXPECT_EQ(to_hex(program.crypt(key, tweak, true, cipher)), to_hex(plain));
}

inline void expect_cipher_matches_reference(Program& program, const KernelName& kernel) {
  const std::size_t bytes = 3 * block_bytes_of(kernel);
  Random random(1);
  for (const std::size_t key_bytes : key_lengths_of(kernel)) {
    const Bytes key = random_bytes(random, key_bytes);
    const Bytes tweak = random_bytes(random, tweak_bytes_of(kernel));
    expect_both_directions(program, kernel, key, tweak, random_bytes(random, bytes));
  }
  // Random words almost never carry from end to end.
  expect_both_directions(program, kernel, Bytes(block_bytes_of(kernel), 0xFF),
                         Bytes(tweak_bytes_of(kernel), 0xFF), Bytes(bytes, 0xFF));
}

inline void expect_hash_matches_reference(Program& program, const KernelName& kernel) {
  Random random(1);
  const auto expect = [&](std::size_t key_bytes, std::size_t bytes, std::size_t digest_bytes) {
    const Bytes key = random_bytes(random, key_bytes);
    const Bytes message = random_bytes(random, bytes);
    EXPECT_EQ(to_hex(program.hash(key, message, digest_bytes)),
              to_hex(reference_digest(kernel, key, message, digest_bytes)))
        << key_bytes << " bytes of key, " << bytes << " of message, " << digest_bytes
        << " of digest";
  };
  using Lengths = std::vector<std::size_t>;
  const std::size_t block = block_bytes_of(kernel);
  for (const auto bytes : Lengths{0, 1, block - 1, block, block + 1, 2 * block, 256, 513}) {
    expect(0, bytes, block);
  }
  for (const auto digest_bytes : Lengths{1, 20, block - 1}) expect(0, 3, digest_bytes);
  for (const auto key_bytes : Lengths{1, block, block + 1, most_key_bytes}) {
    expect(key_bytes, block + 3, block / 2);
  }
}

// On seeded random inputs: lengths around each boundary, and both directions of a cipher.
inline void expect_matches_reference(Program& program, const KernelName& kernel) {
  if (is_hash(kernel)) return expect_hash_matches_reference(program, kernel);
  expect_cipher_matches_reference(program, kernel);
}

// Writes the folder as "kernel" in the sandbox, and builds it as a user would.
inline void expect_builds_with_make(const Sandbox& sandbox, const Files& files,
                                    const Strings& make_arguments = {}) {
  EXPECT_TRUE(files.contains("example.c"));
  for (const auto& [name, content] : files) sandbox.write("kernel/" + name, content);
  Strings command{"make", "--silent", "-C", sandbox.path("kernel")};
  append(command, make_arguments);
  const Outcome outcome = run_program(command);
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(lower(outcome.out + outcome.err), Not(HasSubstr("warning")));
}

}  // namespace roundfold::mcu
