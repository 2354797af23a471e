#include "verif/own/trial_script.hpp"

namespace roundfold {
namespace {

struct ScriptStep {
  bool has_new_key;
  bool decrypts;  // if the core can
  std::size_t pause;
};

constexpr auto script_steps = std::to_array<ScriptStep>({{true, false, 0},
                                                         {false, false, 0},
                                                         {false, true, 0},
                                                         {false, true, 0},
                                                         {true, true, 0},
                                                         {false, false, 0},
                                                         {true, false, 0},
                                                         {false, false, 1},
                                                         {false, true, 2},
                                                         {true, false, 3},
                                                         {false, false, 150}});

// Padding goes wrong near the end of a block.
std::vector<std::size_t> hash_lengths(std::size_t block) {
  const std::size_t length_field = paddings.front().length_bytes(block);
  const std::size_t room = block > length_field + 1 ? block - length_field : block + 1;
  return {block / 2 + 1, block / 4 + 2, 3 * block + 5, 1, block, room - 1, room, 2 * block - 1};
}

}  // namespace

TrialCase trial_case(const Design& kind, Bytes key, Bytes data, Bytes tweak, bool decrypt) {
  const Message message{.data = std::move(data),
                        .tweak = std::move(tweak),
                        .decrypt = decrypt,
                        .digest_bits = kind.traits().digest_bits};
  Bytes answer;
  if (has_reference(kind)) answer = kind.result({key}, message).value_or(Bytes{});
  return {std::move(key), message, std::move(answer)};
}

TrialScript trial_script(const Design& kind, const PortMap& map) {
  const std::size_t block = kind.block_bytes();
  const auto lengths = kind.is_hash() ? hash_lengths(block) : std::vector{block};
  Random random;
  TrialScript script;
  for (const std::size_t key_bytes : map.has(PortRole::key) ? map.key_bytes : std::vector{0UL}) {
    Bytes key;
    for (const ScriptStep& step : script_steps) {
      if (step.has_new_key) key = uniform_bytes(key_bytes, random);
      Bytes data = uniform_bytes(lengths[script.size() % lengths.size()], random);
      script.push_back(trial_case(kind, key, std::move(data),
                                  uniform_bytes(kind.record->tweak_bytes, random),
                                  step.decrypts && map.has(PortRole::decrypt)));
      script.back().pause = step.pause;
    }
  }
  return script;
}

bool has_reference(const Design& kind) {
  return !kind.record->origin || kind.record->origin->is_model();
}

bool reference_decrypts(const Design& kind) { return !kind.is_hash() && kind.record->decrypts; }

}  // namespace roundfold
