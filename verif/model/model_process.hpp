// A user's model, compiled for this machine and run in a process of its own.
#pragma once

#include <mutex>

#include "support/process.hpp"
#include "verif/model/model_sources.hpp"
#include "verif/model/protocol.h"
#include "verif/record/cpu_kernels.hpp"

namespace roundfold {

// Any thread may call it. Each call throws ModelError if the model does not compile, and
// CheckFailure if it crashes, hangs or strays from its buffers.
class ModelProcess {
 public:
  enum class Build {
    checked,   // its own arrays are guarded too
    timed,     // as its user would compile it
    counting,  // the branches that it passes
  };

  struct Answer {
    Bytes output;
    double nanoseconds;
    std::uint64_t branches;
  };

  // Nothing is compiled until the first call.
  ModelProcess(std::shared_ptr<const ModelSources> sources, Build build);

  [[nodiscard]] Strings flags() const;

  // Nothing, if it defines no `roundfold_model`.
  std::optional<rf_description> describe();

  Answer run(const KernelRequest& request, std::span<const std::uint8_t> input,
             std::size_t repeats = 1);

  // The next run starts with other noise in its buffers, and sets its key anew.
  void forget() { forgets_ = true; }

 private:
  Answer ask(const rf_request& request, const std::vector<std::span<const std::uint8_t>>& parts);
  [[nodiscard]] fs::path compile() const;

  std::shared_ptr<const ModelSources> sources_;
  Build build_;
  std::mutex mutex_;
  std::unique_ptr<Coprocess> process_;
  bool forgets_ = false;
  std::optional<std::string> hang_;  // which is too slow to see again for each record
};

}  // namespace roundfold
