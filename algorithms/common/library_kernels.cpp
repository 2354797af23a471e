#include "algorithms/common/library_kernels.hpp"

#include <algorithm>

#include "support/locations.hpp"

namespace roundfold {

decltype(CpuKernels::sources) library_sources(Strings prefixes) {
  append(prefixes, {"buffers", "byte_order", "traces"});
  return [prefixes] {
    std::vector<fs::path> files;
    for (const auto& file : fs::directory_iterator(data_folder() / "sw/cpu")) {
      const auto names_it = [name = file.path().filename().string()](const std::string& prefix) {
        return name.starts_with(prefix);
      };
      if (std::ranges::any_of(prefixes, names_it)) files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
  };
}

CipherCall keyed_call(LibraryCipher cipher, const KernelRequest& request, Tier tier) {
  return cipher({.cipher = {},
                 .mode = request.mode,
                 .decrypt = request.settings.decrypt,
                 .key = request.key.bytes,
                 .tweak = request.settings.tweak,
                 .revision = threefish_revision_named(request.revision)},
                tier);
}

decltype(CpuKernels::kernel) block_cipher_kernel(LibraryCipher cipher) {
  return [cipher](const KernelRequest& request, Tier tier) -> Kernel {
    const CipherCall call = keyed_call(cipher, request, tier);
    return [call, iv = request.iv, chain = request.iv](auto input, auto output) mutable {
      std::ranges::copy(iv, chain.begin());
      call(chain, input, output, 0);
    };
  };
}

}  // namespace roundfold
