// What the bench, the engines and the sweep need to know about a cipher. A new cipher implements
// Family in one file of this folder and adds itself to `families()`.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/cycle/core.hpp"
#include "roundfold/tier.hpp"
#include "support/hdl.hpp"
#include "support/text.hpp"
#include "verif/families/random.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold {

class Family;
struct OwnRtl;

// What a core takes on its input channel, and answers with one result.
struct Message {
  Bytes data;
  Bytes tweak{};
  bool decrypt = false;
  std::uint8_t id = 0;          // which stream of an interleaved hash core
  std::size_t digest_bits = 0;  // of a hash; 0 for the algorithm's default

  // HPC's alone, whose spice is the tweak. With `bits`, the reference and the kernels take any
  // number of blocks, each in whole bytes of its own.
  std::optional<std::size_t> bits{};      // of the block, where that is not all of `data`
  std::optional<std::size_t> key_bits{};  // likewise, of the key that it is to be used with
  std::uint32_t backup = 0;               // the packed number
  bool spice_counter = false;             // each block's spice is one more than the last's
};

struct Parameter {
  std::string name;
  std::string meaning;
  std::string default_value;
  Strings legal;
  std::string condition{};  // the earlier settings that `legal` depends on
  bool is_moot = false;     // every legal value then gives the design of the default
};

// What a core takes on its key channel.
struct CoreKey {
  Bytes bytes;
  std::optional<std::size_t> bits{};  // unless every bit of `bytes` counts

  bool operator==(const CoreKey&) const = default;
};

struct CoreTraits {
  std::size_t blocks_in_flight;
  bool decrypts;
  bool keyed = true;            // it needs a key; otherwise it takes none
  std::size_t ids = 1;          // messages whose beats may be mixed
  std::size_t digest_bits = 0;  // 0 for a cipher
  std::size_t wipe_cycles = 0;  // after a reset or wipe, until its RAM is clear as well

  std::optional<std::size_t> block_bytes{};  // where the design's is not the algorithm's
  std::optional<std::size_t> key_bytes{};    // likewise
  bool keys_of_any_bit_length = false;
  bool key_is_table = false;  // which the host has expanded
  bool slow_keys = false;     // so slow that random traffic must change them seldom

  // Ours do all of this, and other cores need not.
  bool holds_blocks_for_key = true;        // a block may be offered before the first key
  bool takes_key_at_any_time = true;       // even while a message is part way in
  std::vector<std::size_t> key_lengths{};  // in bytes; empty for all that the algorithm has
};

// A register, or a part within one of its bytes, that holds the state of a core's control.
struct StateField {
  std::string signal;  // the end of its path
  unsigned lowest_bit = 0;
  unsigned bits = 8;
};

// An algorithm with a legal value for every parameter.
struct Design {
  const Family* family = nullptr;
  std::string algorithm;
  std::string name;  // canonical
  std::vector<std::pair<std::string, std::string>> settings;
  std::shared_ptr<const OwnRtl> own{};  // for someone else's core, which has no cycle model

  // These are the family's, unless the core is someone else's.
  [[nodiscard]] CoreTraits traits() const;
  [[nodiscard]] HdlDesign rtl(const fs::path& rtl_folder) const;
  [[nodiscard]] Bytes random_key(Random& random) const;
  [[nodiscard]] Message random_message(Random& random) const;

  [[nodiscard]] const std::string& setting(std::string_view parameter) const;

  // Of the blocks and the key with which it is timed.
  [[nodiscard]] std::size_t block_bytes() const;
  [[nodiscard]] std::size_t key_bytes() const;
};

// All that a CPU kernel is told before it gets its data.
struct KernelRequest {
  std::string algorithm;
  std::string mode;
  std::string revision;
  Bytes key{};
  Bytes iv{};
  Message settings{};
};

// The mode `many` takes its input as this many messages of one length.
inline std::size_t messages_in(const std::string& mode) { return mode == "many" ? 16 : 1; }

// From a message to its ciphertext or digest.
using Kernel = std::function<void(std::span<const std::uint8_t>, std::span<std::uint8_t>)>;

class Family {
 public:
  Family() = default;
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;
  virtual ~Family() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Strings algorithms() const = 0;
  [[nodiscard]] virtual std::size_t block_bytes(const std::string& algorithm) const = 0;

  // A hash answers a message of any length; a cipher answers one block with another.
  [[nodiscard]] virtual bool is_hash() const { return false; }

  // If so, `block_bytes` is only the default, and a Message or a record can name another size.
  [[nodiscard]] virtual bool takes_any_block_size() const { return false; }

  // Beside those that every cipher, or every hash, has.
  [[nodiscard]] virtual Strings own_modes() const { return {}; }

  // Of the key with which cores and kernels are timed.
  [[nodiscard]] virtual std::size_t key_bytes(const std::string& algorithm) const {
    return block_bytes(algorithm);
  }

  // The current one first.
  [[nodiscard]] virtual Strings revisions() const = 0;

  [[nodiscard]] virtual Bytes reference(const std::string& algorithm, const Bytes& key,
                                        const Message& message,
                                        const std::string& revision) const = 0;

  // Throws InputError.
  [[nodiscard]] virtual std::vector<KnownAnswer> read_answers(std::string_view text,
                                                              const std::string& file,
                                                              const ReadOptions& options) const = 0;
  [[nodiscard]] virtual std::vector<KnownAnswer> built_in_answers(
      const std::string& revision) const = 0;

  [[nodiscard]] virtual Bytes random_key(const Design& design, Random& random) const = 0;
  [[nodiscard]] virtual Message random_message(const Design& design, Random& random) const = 0;

  // In the order of canonical names. A parameter's values may depend on those before it, which are
  // all that `so_far` holds.
  [[nodiscard]] virtual Strings parameter_names() const = 0;
  [[nodiscard]] virtual Parameter parameter(const std::string& name,
                                            const Design& so_far) const = 0;

  // The designs that `list` shows and the tests cover.
  [[nodiscard]] virtual Strings catalogue() const = 0;

  [[nodiscard]] virtual CoreTraits traits(const Design& design) const = 0;
  [[nodiscard]] virtual HdlDesign rtl(const Design& design, const fs::path& rtl_folder) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Core> cycle_model(const Design& design) const = 0;

  // Of all the family's cores. Traffic stalls, rekeys, resets and wipes a core at each value of
  // those that it has.
  [[nodiscard]] virtual std::vector<StateField> state_fields() const = 0;

  // All that the core must send in answer, or nothing if that is an error.
  [[nodiscard]] virtual std::optional<Bytes> core_result(const Design& design, const CoreKey& key,
                                                         const Message& message) const;

  // Why the core cannot take a record with the sizes and backup of `message`, if so.
  [[nodiscard]] virtual std::optional<std::string> core_refusal(const Design& design,
                                                                const Message& message,
                                                                const std::string& revision) const;

  // What a host sends so that the core works with this key.
  [[nodiscard]] virtual CoreKey core_key(const Design& design, const CoreKey& key,
                                         const std::string& revision) const;

  // The usual one first.
  [[nodiscard]] virtual Strings kernel_modes() const = 0;
  [[nodiscard]] virtual std::vector<fs::path> kernel_sources() const = 0;

  // The processor must have the tier.
  [[nodiscard]] virtual Kernel kernel(const KernelRequest& request, Tier tier) const = 0;

  // The same on the reference, with its key setup in every call.
  [[nodiscard]] virtual Kernel reference_kernel(const KernelRequest& request) const;

  // For a hash, whose records can ask for more than a Kernel takes.
  [[nodiscard]] virtual Bytes hash_on_cpu(const std::string& algorithm, const HashInput& input,
                                          const std::string& revision, Tier tier) const;
};

const std::vector<const Family*>& families();

Strings all_algorithms();
Strings hash_algorithms();

// These three throw InputError.
std::string parse_algorithm(const std::string& name);
const Family& family_of(const std::string& algorithm);

// The current one if `revision` is empty. Throws InputError.
std::string checked_revision(const std::string& algorithm, const std::string& revision);

// The algorithm of that name, or all those of the family of that name.
Strings algorithms_named(const std::string& name);

// 512 for threefish-512.
std::size_t bits_in_name(const std::string& algorithm);

// The values `step`, twice `step` and so on up to `most`, for a parameter.
Strings multiples(std::size_t step, std::size_t most);

// Random bytes, in which now and then a word is all zeros or all ones, to stress carries.
Bytes random_bytes(std::size_t size, Random& random);

}  // namespace roundfold
