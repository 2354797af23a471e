#include "verif/engines/cpu_engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "verif/engines/check.hpp"

namespace roundfold {
namespace {

// A lone block would only ever reach a scalar kernel. Among this many, some go through each path
// of the tier.
constexpr std::size_t copies = 63;

// The input and all its copies must agree.
modes::BlockFunction on_many_copies(const Kernel& kernel) {
  return [kernel](std::span<std::uint8_t> blocks) {
    Bytes buffer;
    buffer.reserve(copies * blocks.size());
    for (std::size_t i = 0; i < copies; ++i)
      buffer.insert(buffer.end(), blocks.begin(), blocks.end());
    kernel(buffer, buffer);
    kernel(blocks, blocks);

    for (std::size_t i = 0; i < copies; ++i) {
      if (std::equal(blocks.begin(), blocks.end(), buffer.data() + i * blocks.size())) continue;
      throw CheckFailure(fmt::format("copy {} of the input gave another result than it alone", i));
    }
  };
}

// Where a block's result depends on its place, the input runs alone and then ahead of padding.
modes::BlockFunction alone_and_padded(const Kernel& kernel) {
  return [kernel](std::span<std::uint8_t> blocks) {
    Bytes padded(blocks.begin(), blocks.end());
    padded.resize(copies * blocks.size());
    kernel(padded, padded);
    kernel(blocks, blocks);
    if (!std::ranges::equal(blocks, std::span(padded).first(blocks.size()))) {
      throw CheckFailure("the input gave another result when more blocks followed it");
    }
  };
}

class CpuEngine final : public Engine {
 public:
  CpuEngine(const Algorithm& algorithm, EngineChoice choice)
      : algorithm_(algorithm), kernels_(algorithm.required_cpu()), choice_(std::move(choice)) {}

  [[nodiscard]] std::optional<std::string> refusal(const KnownAnswer& /*answer*/) const override {
    return unavailable_because(choice_);
  }

  Bytes special(const SpecialQuestion& question) override { return question.on_cpu(choice_.tier); }

  Implementation implementation(const KnownAnswer& answer) override {
    KernelRequest request{"ecb", revision_of(algorithm_, answer)};
    if (algorithm_.is_hash()) {
      return {.hash = [=, this](const HashInput& input) {
        return kernels_.hash(input, request.revision, choice_.tier);
      }};
    }
    request.key = key_of(answer, {});
    request.settings = settings_of(answer);
    Implementation result{.cipher = keying(request, block_bytes_of(algorithm_, answer))};
    request.mode = answer.mode;
    if (answer.mode == spice_counter_mode) {
      result.spice_counter = keying(request, block_bytes_of(algorithm_, answer));
    } else if (answer.mode != "ecb" && contains(kernels_.modes, answer.mode)) {
      result.own_mode = [=, this](const CipherQuestion& question, const Trial& trial) {
        KernelRequest with_iv = request;
        with_iv.iv = question.iv;
        Bytes output(trial.input.size());
        kernel(with_iv, question.key, question.tweak, trial.decrypt)(trial.input, output);
        return output;
      };
    }
    return result;
  }

 private:
  [[nodiscard]] Kernel kernel(KernelRequest request, const Bytes& key, const Bytes& tweak,
                              bool decrypt) const {
    request.key.bytes = key;
    request.settings.tweak = tweak;
    request.settings.decrypt = decrypt;
    return kernels_.kernel(request, choice_.tier);
  }

  [[nodiscard]] Implementation::Keying keying(const KernelRequest& request,
                                              std::size_t block_bytes) const {
    const auto on_every_path =
        request.mode == spice_counter_mode ? alone_and_padded : on_many_copies;
    return [=, this](const Bytes& key, const Bytes& tweak) {
      return modes::BlockCipher{block_bytes, on_every_path(kernel(request, key, tweak, false)),
                                on_every_path(kernel(request, key, tweak, true))};
    };
  }

  const Algorithm& algorithm_;
  const CpuKernels& kernels_;
  EngineChoice choice_;
};

}  // namespace

std::unique_ptr<Engine> make_cpu_engine(const Algorithm& algorithm, const EngineChoice& choice) {
  return std::make_unique<CpuEngine>(algorithm, choice);
}

}  // namespace roundfold
