// A kernel's header, as calls in the simulator.
#pragma once

#include "verif/mcu/mcs51_session.hpp"

namespace roundfold::mcu::mcs51 {

class SimulatedKernel final : public Program {
 public:
  // `files` are the kernel's, or a test's altered copy of them.
  SimulatedKernel(const Cache& cache, const Kernel& kernel, const Files& files);

  Bytes crypt(const Bytes& key, const Bytes& tweak, bool decrypt, const Bytes& blocks) override;
  Bytes hash(const Bytes& key, const Bytes& message, std::size_t digest_bytes) override;
  Figures measure() override;
  [[nodiscard]] std::int64_t last_cycles() const override;

  void set_interrupt_period(std::uint8_t machine_cycles) {
    conditions_.interrupt_period = machine_cycles;
  }

  // For calls that `crypt` and `hash` never make.
  [[nodiscard]] Session new_session() const { return {whole_, conditions_}; }

  // Of the last `crypt` or `hash`.
  [[nodiscard]] const std::vector<CallRecord>& last_calls() const { return last_calls_; }

  [[nodiscard]] const Image& whole_image() const { return whole_; }

  // Without decryption and the keyed start.
  [[nodiscard]] const Image& basic_image() const { return basic_; }

 private:
  [[nodiscard]] std::string name(const std::string& ending) const {
    return kernel_.prefix + "_" + ending;
  }
  [[nodiscard]] bool is_hash() const { return kernel_.algorithm->is_hash(); }
  [[nodiscard]] std::size_t tweak_bytes() const { return kernel_.algorithm->tweak_bytes; }

  void check_sizes(const Bytes& key, const Bytes& tweak, const Bytes& blocks) const;
  Bytes crypt_in(const Image& image, const Bytes& key, const Bytes& tweak, bool decrypt,
                 const Bytes& blocks);
  Bytes hash_in(const Image& image, const Bytes& key, const Bytes& message,
                std::size_t digest_bytes, std::size_t bytes_per_update);

  Kernel kernel_;
  std::string algorithm_;
  std::size_t block_bytes_;
  Conditions conditions_;
  Image whole_;
  Image basic_;
  std::vector<CallRecord> last_calls_;

  // Vector files use one key many times, and a slow key setup takes as long as 60 blocks.
  struct ExpandedKey {
    Bytes key;
    Bytes external_ram;
  };
  std::optional<ExpandedKey> last_key_;
};

// Throws ToolError and ModelError.
std::unique_ptr<Program> load_model(const Cache& cache, const Kernel& kernel);

}  // namespace roundfold::mcu::mcs51
