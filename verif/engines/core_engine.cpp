#include "verif/engines/core_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "support/error.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/usual_causes.hpp"
#include "verif/engines/check.hpp"

namespace roundfold {
namespace {

constexpr std::size_t most_buffered_bytes = 64 * mebibyte;

// The driver repeats only whole beats, which are a power of two or a block. This many copies of the
// data fill beats of any such width, or else are the whole message.
std::uint64_t copies_to_buffer(const HashInput& input, std::size_t block_bytes) {
  const std::size_t every_beat = std::lcm(std::bit_floor(sizeof(Beat)), block_bytes);
  const std::uint64_t copies = std::gcd(input.repeats, every_beat);
  return copies * input.data.size() % every_beat == 0 ? copies : input.repeats;
}

class PortChannel final : public CoreChannel {
 public:
  PortChannel(const Design& design, CoreBuilder build_core)
      : design_(design), keyed_(design.traits().keyed), build_core_(std::move(build_core)) {}

  Bytes transform(const KeyMaterial& key, Message message) override {
    const std::size_t bytes = message.data.size();
    Bytes result = exchange(key, std::move(message), 1);
    // The result is whole beats, and at least one.
    const std::size_t beat = driver_->out_beat_bytes();
    if (result.size() != std::max(beat, (bytes + beat - 1) / beat * beat)) {
      throw CheckFailure("the core answered a block with " + counted(result.size(), "byte"));
    }
    result.resize(bytes);
    return result;
  }

  Bytes digest(const KeyMaterial& key, Message message, std::uint64_t repeats) override {
    return exchange(key, std::move(message), repeats);
  }

  std::optional<std::string> mistake() override {
    if (!design_.own || !core_) return std::nullopt;
    start_afresh();
    return usual_cause(*core_, design_);
  }

 private:
  Bytes exchange(const KeyMaterial& key, Message message, std::uint64_t repeats) {
    if (!core_) core_ = build_core_();
    if (!driver_) driver_.emplace(*core_);
    if (keyed_ && loaded_key_ != key) {
      driver_->send_key(key.bytes, key.bits);
      loaded_key_ = key;
    }
    try {
      return driver_->exchange(std::move(message), repeats);
    } catch (const DifferenceFound& found) {
      start_afresh();
      throw in_own_names(found, design_);
    } catch (const CheckFailure&) {
      start_afresh();
      throw;
    }
  }

  // The next record gets a core that has been reset.
  void start_afresh() {
    driver_.reset();
    loaded_key_.reset();
  }

  Design design_;
  bool keyed_;
  CoreBuilder build_core_;

  std::unique_ptr<Core> core_;
  std::optional<Driver> driver_;
  std::optional<KeyMaterial> loaded_key_;
};

class CoreEngine final : public Engine {
 public:
  CoreEngine(const Design& design, std::shared_ptr<CoreChannel> channel)
      : design_(design), traits_(design.traits()), channel_(std::move(channel)) {}

  [[nodiscard]] bool decrypts() const override { return traits_.decrypts; }

  [[nodiscard]] std::optional<std::string> refusal(const KnownAnswer& answer) const override {
    const Algorithm& algorithm = *design_.record;
    const bool has_parameter =
        algorithm.hardware != nullptr && contains(algorithm.hardware->parameter_names, "revision");
    if (!has_parameter && revision_of(algorithm, answer) != algorithm.current_revision()) {
      return engine_lacks("revision " + answer.revision);
    }
    if (const auto* question = std::get_if<SpecialQuestion>(&answer.question)) {
      return engine_lacks(question->feature);
    }
    if (const auto* question = std::get_if<HashQuestion>(&answer.question)) {
      const auto reason = hash_refusal(question->input);
      return reason ? reason : key_refusal(question->input.key.size());
    }
    const auto& question = std::get<CipherQuestion>(answer.question);
    if (question.key_bits.value_or(0) % 8 != 0 && design_.own)
      return engine_lacks("keys that end inside a byte");
    const std::size_t key_bytes =
        question.key_bits ? (*question.key_bits + 7) / 8 : question.key.size();
    if (auto reason = key_refusal(answer.mode == "xts" ? key_bytes / 2 : key_bytes)) return reason;
    if (auto reason = design_.refusal(key_of(answer, {}), settings_of(answer), answer.revision)) {
      return reason;
    }
    if (decrypts() || share_of_decryption(answer) != Share::all) return std::nullopt;
    return unless_given({{"direction", "both"}}, "only encrypts", "decryption");
  }

  Implementation implementation(const KnownAnswer& answer) override {
    if (!std::holds_alternative<CipherQuestion>(answer.question)) {
      return {.hash = [this](const HashInput& input) { return hash(input); }};
    }
    return {.cipher = [this, settings = settings_of(answer), sized_key = key_of(answer, {}),
                       revision = answer.revision,
                       block_bytes = block_bytes_of(*design_.record, answer)](const Bytes& key,
                                                                              const Bytes& tweak) {
      Message message = settings;
      message.tweak = tweak;
      return cipher(design_.key_to_send({key, sized_key.bits}, revision), message, block_bytes);
    }};
  }

  std::optional<std::string> mistake() override { return channel_->mistake(); }

 private:
  [[nodiscard]] std::optional<std::string> key_refusal(std::size_t bytes) const {
    const auto& lengths = traits_.key_lengths;
    if (lengths.empty() || traits_.key_is_table || std::ranges::count(lengths, bytes) > 0)
      return std::nullopt;
    return fmt::format("the core is taken to have keys of {} bytes; --key-bytes names others",
                       fmt::join(lengths, ", "));
  }

  [[nodiscard]] std::optional<std::string> hash_refusal(const HashInput& input) const {
    if (input.bits % 8 != 0) return engine_lacks("messages that end inside a byte");
    if (input.data.empty() && !traits_.takes_empty_message) return engine_lacks("empty messages");
    if (copies_to_buffer(input, design_.record->block_bytes) * input.data.size() >
        most_buffered_bytes) {
      return engine_lacks("so long a message of repeats that do not fill whole beats");
    }
    const bool lacks_key = !input.key.empty() && !traits_.keyed;
    if (input.digest_bits == traits_.digest_bits) {
      if (!lacks_key) return std::nullopt;
      return unless_given({{"mac", "yes"}}, "takes no key", "keys");
    }
    Settings wanted{{"digest", std::to_string(input.digest_bits)}};
    if (lacks_key) wanted["mac"] = "yes";
    return unless_given(wanted, "has another digest size", "digests of this size");
  }

  // Names the parameters to add, if they make a legal design.
  [[nodiscard]] std::string unless_given(Settings wanted, const std::string& limit,
                                         const std::string& feature) const {
    Strings additions;
    for (const auto& [name, value] : wanted) additions.push_back(fmt::format("{}={}", name, value));
    wanted.insert(design_.settings.begin(), design_.settings.end());
    try {
      make_design(*design_.record, wanted);
      return fmt::format("the design {}; add {}", limit, join(additions, ","));
    } catch (const InputError&) {
      return engine_lacks(feature);
    }
  }

  modes::BlockCipher cipher(const KeyMaterial& key, const Message& settings,
                            std::size_t block_bytes) {
    const auto through_core = [&](bool decrypt) {
      return modes::block_by_block(block_bytes, [=, this](std::span<std::uint8_t> block) {
        Message message = settings;
        message.data.assign(block.begin(), block.end());
        message.decrypt = decrypt;
        std::ranges::copy(channel_->transform(key, std::move(message)), block.begin());
      });
    };
    return {block_bytes, through_core(false), through_core(true)};
  }

  Bytes hash(const HashInput& input) {
    const std::uint64_t copies = copies_to_buffer(input, design_.record->block_bytes);
    Message message{.data = {},
                    .id = static_cast<std::uint8_t>(messages_hashed_++ % traits_.ids),
                    .digest_bits = traits_.digest_bits};
    for (std::uint64_t i = 0; i < copies; ++i) {
      message.data.insert(message.data.end(), input.data.begin(), input.data.end());
    }
    return channel_->digest({input.key}, std::move(message), input.repeats / copies);
  }

  Design design_;
  CoreTraits traits_;
  std::shared_ptr<CoreChannel> channel_;
  std::size_t messages_hashed_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_channel_engine(const Design& design,
                                            std::shared_ptr<CoreChannel> channel) {
  return std::make_unique<CoreEngine>(design, std::move(channel));
}

std::unique_ptr<Engine> make_core_engine(const Design& design, CoreBuilder build_core) {
  return make_channel_engine(design, std::make_shared<PortChannel>(design, std::move(build_core)));
}

}  // namespace roundfold
