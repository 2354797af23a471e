#include "verif/model/model_shape.hpp"

#include <fmt/format.h>

#include "verif/model/block_size.hpp"
#include "verif/record/random.hpp"

namespace roundfold {
namespace {

// What the ports of a core can carry.
constexpr std::size_t most_value_bytes = 128;
constexpr std::size_t most_model_key_bytes = 255;
constexpr std::size_t most_context_bytes = 64 * mebibyte;

class Examiner {
 public:
  Examiner(ModelProcess& process, const std::string& label)
      : process_(process), model_("the model " + label) {}

  [[nodiscard]] ModelShape shape_of(const std::string& name) const {
    const auto description = process_.describe();
    require(description.has_value(), "defines no roundfold_model; see <roundfold/model.h>");
    const roundfold_model_info& info = description->info;
    require(lower(description->name) == name,
            fmt::format("is named {}, not {}", excerpt(description->name), excerpt(name)));

    ModelShape shape{{name, info.block_bytes}, 0, false};
    if (info.digest_bytes > 0 || (description->has_hash != 0 && description->has_encrypt == 0)) {
      require_size("digest_bytes", info.digest_bytes, 1, most_value_bytes);
      require_size("block_bytes", info.block_bytes, 0, most_hash_block_bytes);
      require(description->has_hash != 0, "has digest_bytes, but no roundfold_model_hash");
      shape.plain.digest_bits = 8 * info.digest_bytes;
      return shape;
    }
    require_size("block_bytes", info.block_bytes, 1, most_value_bytes);
    require_size("tweak_bytes", info.tweak_bytes, 0, most_value_bytes);
    require_size("context_bytes", info.context_bytes, 0, most_context_bytes);
    require_size("key_bytes", info.key_bytes[0], 1, most_model_key_bytes);
    for (const std::size_t bytes : info.key_bytes) {
      require_size("key_bytes", bytes, 0, most_model_key_bytes);
      if (bytes > 0) shape.plain.key_lengths.push_back(bytes);
    }
    require(description->has_set_key != 0, "defines no roundfold_model_set_key");
    require(description->has_encrypt != 0, "defines no roundfold_model_encrypt");
    require((description->has_set_tweak != 0) == (info.tweak_bytes > 0),
            "must have both tweak_bytes and roundfold_model_set_tweak, or neither");
    shape.plain.tweak_bytes = info.tweak_bytes;
    shape.context_bytes = info.context_bytes;
    shape.decrypts = description->has_decrypt != 0;
    return shape;
  }

  void try_hash() {
    for (const std::size_t bytes : {0, 3, 64, 300}) {
      steady_answer({.mode = "single", .revision = {}}, random_bytes(bytes, random_));
    }
  }

  void try_cipher(const ModelShape& shape, std::size_t key_bytes) {
    KernelRequest request{"ecb", "", {random_bytes(key_bytes, random_)}};
    request.settings.tweak = random_bytes(shape.plain.tweak_bytes, random_);
    const Bytes plaintext = random_bytes(shape.plain.block_bytes, random_);
    const Bytes ciphertext = steady_answer(request, plaintext);
    request.settings.decrypt = true;
    if (!shape.decrypts || steady_answer(request, ciphertext) == plaintext) return;
    throw CheckFailure(
        fmt::format("{}: its decryption does not undo its encryption, with a key of {}", model_,
                    counted(key_bytes, "byte")));
  }

 private:
  void require(bool condition, const std::string& fault) const {
    if (!condition) throw ModelError(model_ + " " + fault);
  }

  void require_size(const char* field, std::size_t bytes, std::size_t least,
                    std::size_t most) const {
    require(bytes >= least && bytes <= most,
            fmt::format("has {} = {}; it must be from {} to {}", field, bytes, least, most));
  }

  Bytes steady_answer(const KernelRequest& request, const Bytes& input) {
    Bytes first = process_.run(request, input).output;
    const Bytes second = process_.run(request, input).output;
    process_.forget();
    if (first == second && first == process_.run(request, input).output) return first;
    throw CheckFailure(model_ +
                       ": it gives two answers for one input. It may leave part of its output "
                       "unwritten, read memory that it has not set, or keep state between calls");
  }

  ModelProcess& process_;
  std::string model_;
  Random random_;
};

}  // namespace

ModelShape examine_model(ModelProcess& process, const std::string& name, const std::string& label) {
  Examiner examiner(process, label);
  ModelShape shape = examiner.shape_of(name);
  if (shape.plain.digest_bits > 0) examiner.try_hash();
  for (const std::size_t bytes : shape.plain.key_lengths) examiner.try_cipher(shape, bytes);
  return shape;
}

}  // namespace roundfold
