#include "verif/families/kernels.hpp"

#include <algorithm>

#include "support/locations.hpp"
#include "sw/by_name/cipher.hpp"

namespace roundfold {

std::vector<fs::path> library_sources(Strings prefixes) {
  append(prefixes, {"buffers", "byte_order", "traces"});
  std::vector<fs::path> files;
  for (const auto& file : fs::directory_iterator(data_folder() / "sw/cpu")) {
    const auto names_it = [name = file.path().filename().string()](const std::string& prefix) {
      return name.starts_with(prefix);
    };
    if (std::ranges::any_of(prefixes, names_it)) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

Kernel block_cipher_kernel(const std::string& family, const KernelRequest& request, Tier tier) {
  const CipherCall call = library_cipher({.cipher = family,
                                          .mode = request.mode,
                                          .decrypt = request.settings.decrypt,
                                          .key = request.key,
                                          .tweak = request.settings.tweak,
                                          .revision = threefish_revision_named(request.revision)},
                                         tier);
  return [call, iv = request.iv, chain = request.iv](auto input, auto output) mutable {
    std::ranges::copy(iv, chain.begin());
    call(chain, input, output, 0);
  };
}

}  // namespace roundfold
