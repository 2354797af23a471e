// SHA-256 and SHA-512, from OpenSSL.
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <stdexcept>

#include "models/reference/finalists/hash.hpp"

namespace roundfold::finalists {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL could not compute SHA-2");
}

class Sha2 final : public Hasher {
 public:
  explicit Sha2(const EVP_MD* algorithm) {
    require(context_ && EVP_DigestInit_ex2(context_.get(), algorithm, nullptr) == 1);
  }

  void update(ByteView bytes) override {
    require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
  }

  void finish(PartialByte end, Digest digest) override {
    if (end.bits != 0) throw std::invalid_argument("OpenSSL hashes whole bytes only");
    require(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
    // Naming the algorithm again would have OpenSSL look it up for every message.
    require(EVP_DigestInit_ex2(context_.get(), nullptr, nullptr) == 1);
  }

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free};
};

// With its digest of "abc", from NIST's examples for FIPS 180.
template <const EVP_MD* (*Algorithm)()>
Hash describe(std::size_t digest_bits, std::string_view digest_of_abc) {
  return {.name = "sha-" + std::to_string(digest_bits),
          .digest_bits = digest_bits,
          .block_bytes = digest_bits / 4,
          .make = []() -> std::unique_ptr<Hasher> { return std::make_unique<Sha2>(Algorithm()); },
          .source = "sha2.cpp",
          .answers = {{24, "616263", digest_of_abc}},
          .library = std::string("OpenSSL ") + OpenSSL_version(OPENSSL_VERSION_STRING)};
}

}  // namespace

Hashes sha2_hashes() {
  return {
      describe<EVP_sha256>(256, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
      describe<EVP_sha512>(512,
                           "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
                           "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f")};
}

}  // namespace roundfold::finalists
