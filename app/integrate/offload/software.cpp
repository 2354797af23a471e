#include "app/integrate/offload/software.hpp"

#include <fmt/format.h>

#include "app/measure/cpu_point.hpp"
#include "app/measure/mcu_point.hpp"
#include "app/measure/statistics.hpp"
#include "app/measure/stopwatch.hpp"
#include "support/locations.hpp"

namespace roundfold::offload {
namespace {

constexpr std::size_t samples = 21;

// A kernel's digest is as long as its state. A shorter one would be the same work.
Bytes expected_of(const SoftwarePoint& point, Workload work) {
  work.message.digest_bits = 0;
  return point.record().reference({work.key}, work.message, point.revision);
}

void require_same(const SoftwarePoint& point, const Bytes& result, const Bytes& expected) {
  if (result == expected) return;
  throw CheckFailure(point.engine.name + " disagrees with the reference on a timed message");
}

class CpuSoftware final : public Software {
 public:
  explicit CpuSoftware(SoftwarePoint point) : point_(std::move(point)) {}

  double total_ns(const Workload& work) override {
    const CpuKernels& kernels = point_.record().required_cpu();
    const KernelRequest request{
        .mode = point_.mode,
        .revision = point_.revision,
        .key = {work.key},
        .settings = {.data = {}, .tweak = work.message.tweak, .bits = work.message.bits}};
    const Bytes expected = expected_of(point_, work);
    Bytes result(expected.size());
    Stopwatch stopwatch;
    const std::size_t number = stopwatch.add(
        [&] { kernels.kernel(request, point_.engine.tier)(work.message.data, result); });
    stopwatch.run(samples);
    require_same(point_, result, expected);
    return median(stopwatch.times(number));
  }

  [[nodiscard]] std::string method() const override {
    return fmt::format("CPU time on one thread of this {}, the median of {} samples",
                       cpu_provenance().at("processor").get<std::string>(), samples);
  }

  [[nodiscard]] Json provenance() const override {
    Json provenance = cpu_provenance();
    provenance["samples"] = samples;
    return provenance;
  }

 private:
  SoftwarePoint point_;
};

class McuSoftware final : public Software {
 public:
  explicit McuSoftware(SoftwarePoint point)
      : point_(std::move(point)),
        target_(*point_.engine.target),
        program_(target_.load(Cache(cache_folder()),
                              mcu_kernel(point_.engine, point_.record(), point_.revision))) {}

  double total_ns(const Workload& work) override {
    const Message& message = work.message;
    const Bytes result = point_.record().is_hash()
                             ? program_->hash(work.key, message.data, point_.block_bits / 8)
                             : program_->crypt(work.key, message.tweak, false, message.data);
    require_same(point_, result, expected_of(point_, work));
    const auto clocks = static_cast<double>(program_->last_cycles() * target_.clocks_per_cycle());
    return 1000 * clocks / *point_.clock_mhz;
  }

  [[nodiscard]] std::string method() const override {
    return "cycles of its machine code in a simulator of the " + target_.device();
  }

  [[nodiscard]] Json provenance() const override {
    return {{"processor", target_.device()}, {"tools", tool_versions(target_)}};
  }

 private:
  SoftwarePoint point_;
  const mcu::Target& target_;
  std::unique_ptr<mcu::Program> program_;
};

}  // namespace

SoftwarePoint rival_of(const Design& design, const EngineChoice& engine,
                       std::optional<double> clock_mhz) {
  SoftwarePoint point{.algorithm = design.record,
                      .engine = engine,
                      .mode = design.record->checked_mode(""),
                      .block_bits = 8 * design.block_bytes(),
                      .message_bytes = 0,
                      .revision = design.revision(),
                      .clock_mhz = clock_mhz};
  require_engine_has(point);
  return point;
}

std::unique_ptr<Software> load_software(const SoftwarePoint& point) {
  require_known_answers(point);
  if (point.engine.target != nullptr) return std::make_unique<McuSoftware>(point);
  return std::make_unique<CpuSoftware>(point);
}

}  // namespace roundfold::offload
