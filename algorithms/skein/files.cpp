// Skein on files: as a hash, a tree, a way to derive keys, and a stream cipher.
#include <algorithm>

#include "algorithms/files/file_commands.hpp"
#include "algorithms/skein/record.hpp"
#include "roundfold/skein.hpp"
#include "support/work_queue.hpp"

namespace roundfold::skein {
namespace {

constexpr std::size_t most_chunk_bytes = 32 * mebibyte;
constexpr std::size_t most_lanes = 8;

// Holds the bytes that its options refer to.
class SkeinInputs {
 public:
  SkeinInputs(const Algorithm& record, const FileFlags& flags, const TextFlag& nonce,
              Purpose purpose)
      : state_bits_(8 * record.block_bytes),
        revision_(threefish_revision_named(record.checked_revision(flags.revision))),
        personalization_(flags.personalization.text.begin(), flags.personalization.text.end()),
        public_key_(flags.public_key.hex()),
        key_identifier_(flags.key_id.hex()),
        nonce_(nonce.hex()) {
    if (purpose == Purpose::new_output && nonce && nonce_.empty()) {
      throw InputError(nonce.name + " is empty; give hex digits that no other message has had");
    }
    // An empty key would silently give the plain hash, which anyone can forge.
    const std::optional<Bytes> key = flags.key.if_given(purpose);
    if (key && key->empty()) throw flags.key.wrong_length(*key, "at least 1");
    key_ = key.value_or(Bytes{});
  }

  [[nodiscard]] SkeinOptions options(std::uint64_t digest_bits) const {
    return {.state_bits = state_bits_,
            .digest_bits = digest_bits,
            .key = key_,
            .personalization = personalization_,
            .public_key = public_key_,
            .key_identifier = key_identifier_,
            .nonce = nonce_,
            .revision = revision_};
  }

 private:
  std::size_t state_bits_;
  ThreefishRevision revision_;
  Bytes key_;
  Bytes personalization_;
  Bytes public_key_;
  Bytes key_identifier_;
  Bytes nonce_;
};

SkeinTreeShape parse_tree_shape(const std::string& text) {
  const auto fields = split(text, ',');
  if (fields.size() != 3) {
    throw InputError("expected LEAF,FAN-OUT,HEIGHT, such as 5,3,255, not " + excerpt(text));
  }
  const auto field = [&](const char* name, std::size_t index, std::uint64_t least) {
    return static_cast<std::uint8_t>(
        at_place(name, [&] { return parse_number(trim(fields[index]), least, 255); }));
  };
  return {field("leaf", 0, 1), field("fan-out", 1, 1), field("height", 2, 2)};
}

// Enough leaves to fill the lanes of every thread, within reason.
std::size_t tree_chunk_bytes(std::size_t state_bits, SkeinTreeShape shape, std::size_t threads) {
  const std::uint64_t leaf_bytes = std::uint64_t{state_bits / 8} << std::min<int>(shape.leaf, 32);
  return std::clamp<std::uint64_t>(most_lanes * leaf_bytes * threads,
                                   std::min(usual_chunk_bytes * threads, most_chunk_bytes),
                                   most_chunk_bytes);
}

Bytes digest_of_stream(auto& hash, InputStream& input, std::size_t chunk_bytes,
                       std::optional<std::uint64_t> message_bits) {
  for_each_chunk(input, chunk_bytes, [&](const Chunk& chunk) {
    if (!chunk.is_last || !message_bits) return require_ok(hash.update(chunk.data));
    require_ok(hash.update_bits(chunk.data, bits_in_last_chunk(input, chunk, message_bits)));
  });
  Bytes digest(hash.digest_bytes());
  require_ok(hash.finish(digest));
  return digest;
}

Digester file_digester(const Algorithm& record, const DigestFlags& flags, Tier tier) {
  const SkeinInputs skein(record, flags, flags.nonce, purpose_of(flags.check.is_given));
  const std::size_t state_bits = skein.options(0).state_bits;
  const auto message_bits = flags.given_message_bits();
  const std::size_t threads =
      flags.threads.number(1, SkeinTree::most_threads)
          .value_or(std::min<std::size_t>(usable_processors(), SkeinTree::most_threads));

  if (!flags.tree) {
    if (flags.threads) throw InputError("--threads is for --tree");
    const auto digest = [=](InputStream& input, std::uint64_t digest_bits) {
      Skein hash;
      require_ok(hash.use_tier(tier));
      require_ok(hash.configure(skein.options(digest_bits)));
      return digest_of_stream(hash, input, usual_chunk_bytes, message_bits);
    };
    return {record.name, state_bits, digest};
  }
  const SkeinTreeShape shape = flags.tree.parsed(parse_tree_shape);
  const auto digest = [=](InputStream& input, std::uint64_t digest_bits) {
    SkeinTree hash;
    require_ok(hash.use_tier(tier));
    require_ok(hash.use_threads(threads));
    require_ok(hash.configure(skein.options(digest_bits), shape));
    return digest_of_stream(hash, input, tree_chunk_bytes(state_bits, shape, threads),
                            message_bits);
  };
  return {record.name, state_bits, digest};
}

Bytes key_derived_by(const Algorithm& record, const DigestFlags& flags, Tier tier) {
  const SkeinInputs skein(record, flags, flags.nonce, Purpose::new_output);
  SkeinOptions options = skein.options(0);
  if (options.key.empty()) throw InputError("--derive-key needs --key or --key-file");
  if (flags.key_id && options.key_identifier.empty()) {
    throw InputError("--key-id is empty; give hex digits that tell this key from the others");
  }
  options.digest_bits = flags.given_digest_bits().value_or(options.state_bits);
  Bytes derived((options.digest_bits + 7) / 8);
  require_ok(skein_derive_key(options, derived, tier));
  return derived;
}

Filter stream_filter(const Algorithm& record, const CipherFlags& flags, Tier tier) {
  const TextFlag& nonce = flags.nonce ? flags.nonce : flags.iv;
  const std::string subject = "the stream cipher " + record.name;
  flags.allow_only({&nonce, &flags.personalization, &flags.public_key, &flags.key_id}, subject);
  refuse_flags({&flags.mode}, subject);
  if (!nonce) throw InputError(subject + " needs --nonce, in hex");
  const SkeinInputs skein(record, flags, nonce, purpose_of(flags.decrypt));
  if (skein.options(0).key.empty()) throw InputError(subject + " needs --key or --key-file");

  SkeinStream cipher;
  require_ok(cipher.use_tier(tier));
  require_ok(cipher.configure(skein.options(0)));
  return chunk_filter(
      1, [=](Chunk& chunk) { require_ok(cipher.crypt(chunk.data, chunk.data, chunk.offset)); });
}

}  // namespace

std::shared_ptr<const FileCommands> file_commands() {
  return std::make_shared<FileCommands>(FileCommands{
      .digester = file_digester, .derived_key = key_derived_by, .filter = stream_filter});
}

}  // namespace roundfold::skein
