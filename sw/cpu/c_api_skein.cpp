#include <algorithm>

#include "roundfold/skein.hpp"
#include "sw/cpu/buffers.hpp"
#include "sw/cpu/c_api.hpp"
#include "sw/cpu/skein_ubi.hpp"

using namespace roundfold;
using namespace roundfold::c_api;

namespace {

bool lacks_data(roundfold_bytes bytes) { return buffer(bytes.data, bytes.size).is_missing(); }
ConstBytes span_of(roundfold_bytes bytes) { return {bytes.data, bytes.size}; }

class Options {
 public:
  explicit Options(const roundfold_skein_options* given)
      : given_(given == nullptr ? roundfold_skein_options{} : *given) {}

  [[nodiscard]] bool is_missing() const {
    const std::array arguments{given_.key, given_.personalization, given_.public_key,
                               given_.key_identifier, given_.nonce};
    return std::ranges::any_of(arguments, lacks_data);
  }

  operator SkeinOptions() const {
    return {.state_bits = given_.state_bits == 0 ? SkeinOptions{}.state_bits : given_.state_bits,
            .digest_bits = given_.digest_bits,
            .key = span_of(given_.key),
            .personalization = span_of(given_.personalization),
            .public_key = span_of(given_.public_key),
            .key_identifier = span_of(given_.key_identifier),
            .nonce = span_of(given_.nonce),
            .revision = ThreefishRevision(given_.revision)};
  }

 private:
  roundfold_skein_options given_;
};

template <typename Hash>
Status reset(Hash& hash) {
  hash.reset();
  return Status::ok;
}

// The messages become spans a group at a time, so all are checked first.
Status hash_many(const Skein& hash, std::span<const roundfold_bytes> messages,
                 MutableBytes digests) {
  const auto is_overwritten = [&](auto message) { return cpu::overlap(span_of(message), digests); };
  const std::uint64_t length = hash.digest_bytes();
  if (length == 0) return Status::no_key;
  if (std::ranges::any_of(messages, lacks_data)) return Status::null_pointer;
  if (std::ranges::any_of(messages, is_overwritten)) return Status::overlapping_buffers;
  if (digests.size() / length != messages.size() || digests.size() % length != 0) {
    return Status::bad_length;
  }

  std::array<ConstBytes, cpu::ubi_jobs_at_once> group;
  Status status = Status::ok;
  for (std::size_t n = 0; n < messages.size() && status == Status::ok; n += group.size()) {
    const std::size_t count = std::min(group.size(), messages.size() - n);
    std::ranges::transform(messages.subspan(n, count), group.begin(), span_of);
    status =
        hash.hash_many(std::span(group).first(count), digests.subspan(n * length, count * length));
  }
  return status;
}

}  // namespace

ROUNDFOLD_DEFINE_CONTEXT(roundfold_skein, Skein)

roundfold_status roundfold_skein_configure(roundfold_skein* hash,
                                           const roundfold_skein_options* options) {
  return call(hash, &Skein::configure, Options(options));
}

roundfold_status roundfold_skein_update(roundfold_skein* hash, const uint8_t* data, size_t bytes) {
  return call(hash, &Skein::update, buffer(data, bytes));
}

roundfold_status roundfold_skein_update_bits(roundfold_skein* hash, const uint8_t* data,
                                             uint64_t bits) {
  return call(hash, &Skein::update_bits, buffer_of_bits(data, bits), bits);
}

roundfold_status roundfold_skein_finish(roundfold_skein* hash, uint8_t* digest,
                                        size_t digest_bytes) {
  return call(hash, &Skein::finish, buffer(digest, digest_bytes));
}

roundfold_status roundfold_skein_reset(roundfold_skein* hash) { return call(hash, reset<Skein>); }

roundfold_status roundfold_skein_hash(const roundfold_skein* hash, const uint8_t* message,
                                      size_t bytes, uint8_t* digest, size_t digest_bytes) {
  return call(hash, &Skein::hash, buffer(message, bytes), buffer(digest, digest_bytes));
}

roundfold_status roundfold_skein_hash_many(const roundfold_skein* hash,
                                           const roundfold_bytes* messages, size_t count,
                                           uint8_t* digests, size_t bytes_of_all) {
  return call(hash, hash_many, buffer(messages, count), buffer(digests, bytes_of_all));
}

roundfold_status roundfold_skein_derive_key(const roundfold_skein_options* options,
                                            uint8_t* derived, size_t bytes) {
  const Options checked(options);
  if (checked.is_missing()) return ROUNDFOLD_NULL_POINTER;
  return call(&checked, skein_derive_key, buffer(derived, bytes), best_tier());
}

ROUNDFOLD_DEFINE_CONTEXT(roundfold_skein_tree, SkeinTree)

roundfold_status roundfold_skein_tree_configure(roundfold_skein_tree* hash,
                                                const roundfold_skein_options* options,
                                                uint8_t leaf, uint8_t fan_out, uint8_t height) {
  return call(hash, &SkeinTree::configure, Options(options), SkeinTreeShape{leaf, fan_out, height});
}

roundfold_status roundfold_skein_tree_use_threads(roundfold_skein_tree* hash, size_t count) {
  return call(hash, &SkeinTree::use_threads, count);
}

roundfold_status roundfold_skein_tree_update(roundfold_skein_tree* hash, const uint8_t* data,
                                             size_t bytes) {
  return call(hash, &SkeinTree::update, buffer(data, bytes));
}

roundfold_status roundfold_skein_tree_update_bits(roundfold_skein_tree* hash, const uint8_t* data,
                                                  uint64_t bits) {
  return call(hash, &SkeinTree::update_bits, buffer_of_bits(data, bits), bits);
}

roundfold_status roundfold_skein_tree_finish(roundfold_skein_tree* hash, uint8_t* digest,
                                             size_t digest_bytes) {
  return call(hash, &SkeinTree::finish, buffer(digest, digest_bytes));
}

roundfold_status roundfold_skein_tree_reset(roundfold_skein_tree* hash) {
  return call(hash, reset<SkeinTree>);
}

ROUNDFOLD_DEFINE_CONTEXT(roundfold_skein_stream, SkeinStream)

roundfold_status roundfold_skein_stream_configure(roundfold_skein_stream* cipher,
                                                  const roundfold_skein_options* options) {
  return call(cipher, &SkeinStream::configure, Options(options));
}

roundfold_status roundfold_skein_stream_crypt(const roundfold_skein_stream* cipher,
                                              const uint8_t* input, uint8_t* output, size_t bytes,
                                              uint64_t offset) {
  return call(cipher, &SkeinStream::crypt, buffer(input, bytes), buffer(output, bytes), offset);
}

ROUNDFOLD_DEFINE_CONTEXT(roundfold_skein_prng, SkeinPrng)

roundfold_status roundfold_skein_prng_seed(roundfold_skein_prng* prng, size_t state_bits,
                                           const uint8_t* seed, size_t bytes,
                                           roundfold_revision revision) {
  return call(prng, &SkeinPrng::seed, state_bits, buffer(seed, bytes), ThreefishRevision(revision));
}

roundfold_status roundfold_skein_prng_reseed(roundfold_skein_prng* prng, const uint8_t* seed,
                                             size_t bytes) {
  return call(prng, &SkeinPrng::reseed, buffer(seed, bytes));
}

roundfold_status roundfold_skein_prng_draw(roundfold_skein_prng* prng, uint8_t* output,
                                           size_t bytes) {
  return call(prng, &SkeinPrng::draw, buffer(output, bytes));
}
