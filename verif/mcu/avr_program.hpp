// An AVR kernel's functions, called in the simulator as a user's program would call them.
#pragma once

#include "verif/mcu/avr_simulator.hpp"

namespace roundfold::mcu::avr {

// Arguments of the wrong size are an InputError.
class SimulatedKernel : public Program {
 public:
  SimulatedKernel(const Cache& cache, const Kernel& kernel, const Files& files,
                  const Board& board = {});

  Bytes crypt(const Bytes& key, const Bytes& tweak, bool decrypt, const Bytes& blocks) override;
  Bytes hash(const Bytes& key, const Bytes& message, std::size_t digest_bytes) override;
  Figures measure() override;
  [[nodiscard]] std::int64_t last_cycles() const override { return last_cycles_; }

  Simulator& simulator() { return simulator_; }

 private:
  void require(bool condition, const std::string& what) const;
  Call call(const std::string& function, const std::vector<Argument>& arguments,
            const std::vector<Buffer>& writable);

  // Nothing, for a kernel without that function.
  std::optional<Call> set_key(const Bytes& key);
  void set_tweak(const Bytes& tweak);
  Call crypt_block(bool decrypt, std::span<const std::uint8_t> block);

  void start_hash(const Bytes& key, std::size_t digest_bytes);
  Call update(std::span<const std::uint8_t> data);
  Bytes finish_hash(std::size_t digest_bytes);

  void measure_cipher(Figures& figures);
  void measure_hash(Figures& figures);

  Kernel kernel_;
  const Algorithm& algorithm_;
  Build build_;
  Simulator simulator_;
  Buffer context_;
  Buffer block_;
  Buffer input_;  // a key, the spice, or part of a message
  std::optional<Bytes> expanded_key_;
  std::int64_t deepest_stack_ = 0;
  std::int64_t last_cycles_ = 0;
};

// Both throw ToolError.
std::unique_ptr<Program> load_kernel(const Cache& cache, const Kernel& kernel);
std::unique_ptr<Program> load_model(const Cache& cache, const Kernel& kernel);

}  // namespace roundfold::mcu::avr
