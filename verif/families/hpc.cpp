// The Hasty Pudding Cipher's family: its reference, vectors and kernels, on top of its cores.
#include "verif/vectors/hpc.hpp"

#include <algorithm>

#include "models/reference/hpc_cipher.hpp"
#include "roundfold/hpc.hpp"
#include "sw/by_name/cipher.hpp"
#include "verif/families/hpc_cores.hpp"
#include "verif/families/kernels.hpp"

namespace roundfold {
namespace {

constexpr std::size_t usual_block_bytes = 16;

class HpcFamily final : public HpcCores {
 public:
  [[nodiscard]] std::string name() const override { return "hpc"; }
  [[nodiscard]] Strings algorithms() const override { return {"hpc"}; }

  [[nodiscard]] std::size_t block_bytes(const std::string& /*algorithm*/) const override {
    return usual_block_bytes;
  }

  [[nodiscard]] bool takes_any_block_size() const override { return true; }
  [[nodiscard]] Strings own_modes() const override { return {spice_counter_mode}; }
  [[nodiscard]] Strings revisions() const override { return {"1999", "1998"}; }

  [[nodiscard]] Bytes reference(const std::string& /*algorithm*/, const Bytes& key,
                                const Message& message,
                                const std::string& revision) const override {
    const hpc::Cipher cipher({key, message.key_bits, hpc::revision_named(revision), message.backup},
                             block_bits_of(message));
    const auto mode = message.spice_counter ? hpc::spice_counter : hpc::block_cipher;
    const auto run = message.decrypt ? modes::ecb_decrypt : modes::ecb_encrypt;
    return run(mode(cipher, hpc::load_spice(message.tweak)), message.data);
  }

  [[nodiscard]] Strings kernel_modes() const override { return {"ecb", spice_counter_mode}; }

  [[nodiscard]] std::vector<fs::path> kernel_sources() const override {
    return library_sources({"hpc"});
  }

  [[nodiscard]] Kernel kernel(const KernelRequest& request, Tier tier) const override {
    const Message& message = request.settings;
    const auto cipher = std::make_shared<Hpc>();
    const HpcKeyOptions options{
        .key_bits = message.key_bits,
        .revision = request.revision == "1998" ? HpcRevision::v1998 : HpcRevision::v1999,
        .backup = message.backup};
    require_ok(cipher->use_tier(tier));
    require_ok(cipher->set_key(request.key, {block_bits_of(message)}, options));

    std::array<std::uint8_t, Hpc::spice_bytes> spice{};
    std::copy_n(message.tweak.begin(), std::min(message.tweak.size(), spice.size()), spice.begin());
    const auto ecb = message.decrypt ? &Hpc::decrypt_ecb : &Hpc::encrypt_ecb;
    const auto counter =
        message.decrypt ? &Hpc::decrypt_spice_counter : &Hpc::encrypt_spice_counter;
    const auto run = request.mode == spice_counter_mode ? counter : ecb;
    return [=](auto input, auto output) { require_ok((*cipher.*run)(spice, input, output)); };
  }

  [[nodiscard]] std::vector<KnownAnswer> read_answers(std::string_view text,
                                                      const std::string& file,
                                                      const ReadOptions& options) const override {
    return hpc::read_answers(text, file, options);
  }

  [[nodiscard]] std::vector<KnownAnswer> built_in_answers(
      const std::string& /*revision*/) const override {
    return hpc::built_in_answers();
  }
};

}  // namespace

const Family& hpc_family() {
  static const HpcFamily family;
  return family;
}

}  // namespace roundfold
