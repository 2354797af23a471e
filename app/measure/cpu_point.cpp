#include "app/measure/cpu_point.hpp"

#include <algorithm>

#include "app/measure/statistics.hpp"
#include "app/measure/stopwatch.hpp"

namespace roundfold {
namespace {

constexpr std::size_t samples = 15;
constexpr double least_sample_ns = 20e6;

#ifdef __clang__
constexpr const char* compiler_version = __VERSION__;
#else
constexpr const char* compiler_version = "GCC " __VERSION__;
#endif

std::size_t bytes_in(std::size_t bits) { return (bits + 7) / 8; }

std::string processor_name() {
  const std::string information = read_file("/proc/cpuinfo");
  for (const auto line : split(information, '\n')) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "unknown";
}

Kernel kernel_for(const SoftwarePoint& point, const KernelRequest& request) {
  const CpuKernels& kernels = point.record().required_cpu();
  const bool on_reference = point.engine.kind != EngineChoice::Kind::cpu && kernels.has_tiers;
  return on_reference ? point.record().reference_kernel(request)
                      : kernels.kernel(request, point.engine.tier);
}

KernelRequest random_request(const SoftwarePoint& point, const std::string& mode, Random& random) {
  const Algorithm& algorithm = point.record();
  KernelRequest request{mode, point.revision};
  if (algorithm.is_hash()) return request;
  request.key.bytes = random_bytes((mode == "xts" ? 2 : 1) * algorithm.keys.usual_bytes, random);
  request.iv = random_bytes(algorithm.block_bytes, random);
  request.settings.tweak = random_bytes(algorithm.tweak_bytes, random);
  if (algorithm.takes_any_block_size) request.settings.bits = point.block_bits;
  return request;
}

// A call that is on a stopwatch.
struct Timed {
  std::size_t number;
  std::size_t bytes;
};

Timed add_mode(Stopwatch& stopwatch, SoftwarePoint point, const std::string& mode) {
  point.mode = mode;
  KernelRun run = checked_run(point);
  const std::size_t bytes = run.input.size();
  const auto& elsewhere = point.record().required_cpu().elsewhere;
  if (!elsewhere) return {stopwatch.add(std::move(run)), bytes};
  Random random;
  const KernelRequest request = random_request(point, mode, random);
  return {stopwatch.add_timed(std::bind_front(elsewhere->nanoseconds, request, run.input)), bytes};
}

// Each block is the ciphertext of the last, as in CBC, so none can start early.
Timed add_chain(Stopwatch& stopwatch, const SoftwarePoint& point) {
  Random random;
  const Kernel kernel = kernel_for(point, random_request(point, "ecb", random));
  Bytes block = random_bytes(bytes_in(point.block_bits), random);
  return {stopwatch.add([kernel, block]() mutable { kernel(block, block); }), block.size()};
}

// Nothing if the point's own mode is one stream.
std::optional<Timed> add_one_stream(Stopwatch& stopwatch, const SoftwarePoint& point) {
  if (point.mode == "single" || point.mode == "cbc") return std::nullopt;
  if (point.record().is_hash()) return add_mode(stopwatch, point, "single");
  if (point.record().required_cpu().elsewhere) return add_mode(stopwatch, point, "cbc");
  return add_chain(stopwatch, point);
}

}  // namespace

KernelRun checked_run(const SoftwarePoint& point) {
  const auto bytes = static_cast<std::size_t>(point.message_bytes);
  const Algorithm& algorithm = point.record();
  const std::size_t messages = messages_in(point.mode);
  Random random;
  const KernelRequest request = random_request(point, point.mode, random);
  Bytes expected(algorithm.is_hash() ? messages * algorithm.digest_bits / 8 : bytes);
  KernelRun run{kernel_for(point, request), random_bytes(messages * bytes, random), expected};
  algorithm.reference_kernel(request)(run.input, expected);
  run();
  if (run.output != expected) {
    throw CheckFailure(point.engine.name +
                       " disagrees with the reference on the message to be timed");
  }
  return run;
}

Json cpu_provenance() {
  return {{"processor", processor_name()},
          {"tools", {{"compiler", compiler_version}}},
          {"flags", {{"compiler", ROUNDFOLD_KERNEL_FLAGS}}}};
}

void describe_cpu(const SoftwarePoint& point, Row& row) {
  row.message_bytes = point.message_bytes;
  row.provenance.update(cpu_provenance());
  row.provenance["samples"] = samples;
  const CpuKernels& kernels = point.record().required_cpu();
  if (kernels.elsewhere) {
    row.provenance["tools"]["compiler"] = kernels.elsewhere->compiler;
    row.provenance["flags"]["compiler"] = kernels.elsewhere->flags;
  } else if (!kernels.library.empty()) {
    row.provenance["tools"]["library"] = kernels.library;
  }
}

void measure_cpu(const SoftwarePoint& point, Row& row) {
  Stopwatch stopwatch;
  const Timed in_mode = add_mode(stopwatch, point, point.mode);
  const Timed one_stream = add_one_stream(stopwatch, point).value_or(in_mode);
  stopwatch.run(samples, least_sample_ns);
  const auto ns_per_byte_of = [&](const Timed& timed) {
    return rounded(median(stopwatch.times(timed.number)) / static_cast<double>(timed.bytes), 5);
  };
  const double ns_per_byte = ns_per_byte_of(in_mode);
  // A stream has the same work to do, and the same memory to pass through.
  const double single_stream_ns_per_byte = std::max(ns_per_byte_of(one_stream), ns_per_byte);

  // The surplus bits of a block's last byte carry nothing.
  const double mbps_at_a_byte_per_ns = 1000 * static_cast<double>(point.block_bits) /
                                       static_cast<double>(bytes_in(point.block_bits));
  row.ns_per_byte = ns_per_byte;
  row.throughput_mbps = rounded(mbps_at_a_byte_per_ns / ns_per_byte, 1);
  row.single_stream_mbps = rounded(mbps_at_a_byte_per_ns / single_stream_ns_per_byte, 1);
}

}  // namespace roundfold
