#include "verif/families/hpc_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "roundfold/hpc.hpp"
#include "support/error.hpp"
#include "support/locations.hpp"

namespace roundfold::hpc {

Kernel make_kernel(Tier tier, const Bytes& key, const Message& message, std::size_t block_bits,
                   const std::string& revision) {
  const auto cipher = std::make_shared<Hpc>();
  if (cipher->use_tier(tier) != Status::ok) {
    throw ToolError(fmt::format("this processor cannot run {}", tier_name(tier)));
  }
  const HpcKeyOptions options{
      .key_bits = message.key_bits,
      .revision = revision == "1998" ? HpcRevision::v1998 : HpcRevision::v1999,
      .backup = message.backup};
  if (cipher->set_key(key, {block_bits}, options) != Status::ok) {
    throw CheckFailure("the kernel refused the key");
  }

  std::array<std::uint8_t, Hpc::spice_bytes> spice{};
  std::copy_n(message.tweak.begin(), std::min(message.tweak.size(), spice.size()), spice.begin());
  const auto ecb = message.decrypt ? &Hpc::decrypt_ecb : &Hpc::encrypt_ecb;
  const auto counter = message.decrypt ? &Hpc::decrypt_spice_counter : &Hpc::encrypt_spice_counter;
  return [cipher, spice, run = message.spice_counter ? counter : ecb](auto input, auto output) {
    if ((*cipher.*run)(spice, input, output) != Status::ok) {
      throw CheckFailure("the kernel refused whole blocks");
    }
  };
}

std::vector<fs::path> kernel_sources() {
  const fs::path folder = data_folder() / "sw/cpu";
  std::vector<fs::path> files{folder / "buffers.hpp", folder / "byte_order.hpp"};
  for (const auto& file : fs::directory_iterator(folder)) {
    if (file.path().filename().string().starts_with("hpc")) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace roundfold::hpc
