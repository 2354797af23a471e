// The engines that run a design's core: `model` and `rtl` through its ports, `serial` on a board.
#pragma once

#include "verif/engines/engine.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

// A way to have a core do its work. Both calls throw CheckFailure if it gives no result.
class CoreChannel {
 public:
  CoreChannel() = default;
  CoreChannel(const CoreChannel&) = delete;
  CoreChannel& operator=(const CoreChannel&) = delete;
  virtual ~CoreChannel() = default;

  // One block, into as many bytes.
  virtual Bytes transform(const KeyMaterial& key, Message message) = 0;

  // Of that many copies of the message's data.
  virtual Bytes digest(const KeyMaterial& key, Message message, std::uint64_t repeats) = 0;

  // As Engine::mistake.
  virtual std::optional<std::string> mistake() { return std::nullopt; }
};

std::unique_ptr<Engine> make_channel_engine(const Design& design,
                                            std::shared_ptr<CoreChannel> channel);

using CoreBuilder = std::function<std::unique_ptr<Core>()>;

// The core is built when a record first needs it, so that a run of only skips needs no Verilator.
std::unique_ptr<Engine> make_core_engine(const Design& design, CoreBuilder build_core);

}  // namespace roundfold
