// A record of a vector file, in the form that every engine is checked against. It brings its own
// reference model, so that nothing that runs it has to know the cipher.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/reference/modes.hpp"
#include "roundfold/tier.hpp"
#include "support/text.hpp"

namespace roundfold {

inline constexpr const char* spice_counter_mode = "spice-counter";

// `reversed` writes each key and block last byte first, as one big number.
enum class ByteOrder { memory, reversed };

// What the user has said about a file, for layouts that do not tell. Empty or 0 if nothing.
struct ReadOptions {
  std::string algorithm{};
  std::string revision{};
  std::string mode{};
  std::uint64_t digest_bits = 0;
  std::optional<ByteOrder> byte_order{};

  // Receives what the user should know about a file that is readable all the same.
  std::function<void(const std::string&)> note = [](const std::string& /*text*/) {};
};

// The first `bits` bits of `data`, `repeats` times over. Only whole bytes are repeated.
struct HashInput {
  Bytes key{};
  Bytes data{};
  std::uint64_t bits = 0;
  std::uint64_t repeats = 1;
  std::uint64_t digest_bits = 0;
};

// Its whole bytes, with all the repeats.
Bytes whole_message(const HashInput& input);

struct CipherQuestion;
struct Trial;

// An algorithm as the reference or an engine computes it. A cipher has the first, a hash the
// second.
struct Implementation {
  using Keying = std::function<modes::BlockCipher(const Bytes& key, const Bytes& tweak)>;

  Keying cipher{};
  std::function<Bytes(const HashInput&)> hash{};

  // The spice-counter mode in one call. Without it, each block goes through `cipher`.
  Keying spice_counter{};

  // Likewise for the record's mode, which is then CBC, CTR or XTS.
  std::function<Bytes(const CipherQuestion&, const Trial&)> own_mode{};

  bool decrypts = true;
};

struct Trial {
  bool decrypt = false;
  Bytes input;
  Bytes expected;
  std::size_t steps = 1;  // more make it a Monte Carlo chain

  // In a chain of CBC decryptions, a step's input is the output before last, and not the last.
  bool feeds_back_late = false;

  std::size_t stream_offset = 0;  // in CTR, the bytes of key stream that come before the input
};

// Sums over many blocks, each with a key and tweak of its own.
struct Totals {
  using Values = std::map<std::string, Bytes>;  // by the names that the file gives them

  std::size_t blocks;
  std::function<Values(const Implementation&)> compute;
  Values expected;
  bool decrypt = false;
};

struct CipherQuestion {
  Bytes key;      // for XTS, the data key and then the tweak key
  Bytes tweak{};  // the cipher's own
  Bytes iv{};     // or the tweak of XTS
  ByteOrder byte_order = ByteOrder::memory;
  std::vector<Trial> trials{};

  // For a cipher that takes any size. The last is the key's variant.
  std::optional<std::size_t> bits{};
  std::optional<std::size_t> key_bits{};
  std::uint32_t backup = 0;

  std::optional<Totals> totals{};  // in place of key, tweak and trials
};

// How a chain makes the message of each step.
struct HashChain {
  // It is so many of the last digests, for which the input stands in at first. With 0, each digest
  // is shifted into the front of the message.
  std::size_t digests = 0;
  std::size_t message_bytes = 0;  // if those digests are cut or padded to a length
};

struct HashQuestion {
  HashInput input;
  Bytes expected;
  std::size_t steps = 1;  // more make it a Monte Carlo chain
  HashChain chain{};
  Bytes first_expected{};  // the digest of the chain's input, if the file gives that too
};

// Something that an Implementation cannot express. Only the reference and the CPU kernels have it.
struct SpecialQuestion {
  std::string feature;  // such as "tree hashing"
  std::function<Bytes()> on_reference;
  std::function<Bytes(Tier)> on_cpu;
  Bytes expected;
  std::uint64_t digest_bits = 0;  // if it is a digest
};

struct KnownAnswer {
  std::string place;
  std::string algorithm;
  std::string mode{};  // as --mode names it
  Implementation reference{};
  std::variant<CipherQuestion, HashQuestion, SpecialQuestion> question{};

  // If the record names it. Each engine decides whether it has that one.
  std::string revision{};

  // Why no engine can run it, such as that it is another algorithm's. Then it has only a place.
  std::string skip_reason{};

  // What the file's title calls the algorithm, if that does not seem to be this one.
  std::string doubtful_label{};

  // Without one, only an engine can answer it.
  [[nodiscard]] bool has_reference() const { return reference.cipher || reference.hash; }
};

using KnownAnswers = std::vector<KnownAnswer>;

// Gives typed-in answers their places: "built-in answer 1" and so on.
KnownAnswers numbered_as_built_in(KnownAnswers answers);

// One trial in each direction.
std::vector<Trial> both_ways(const Bytes& plaintext, const Bytes& ciphertext);

// The inputs of many published answers: `size` bytes that start at `first` and go up by `step`.
Bytes counting_bytes(std::size_t size, int first = 0, int step = 1);

}  // namespace roundfold
