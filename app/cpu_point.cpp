#include "app/cpu_point.hpp"

#include <chrono>

#include "app/statistics.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

using Clock = std::chrono::steady_clock;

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

template <typename Call>
double median_ns_per_call(Call call) {
  const auto time_calls = [&](std::size_t calls) {
    throw_if_interrupted();
    const auto start = Clock::now();
    for (std::size_t i = 0; i < calls; ++i) call();
    return std::chrono::duration<double, std::nano>(Clock::now() - start).count();
  };
  // Finding the count also warms the caches and lets the clock settle.
  std::size_t calls = 1;
  while (time_calls(calls) < least_sample_ns) calls *= 2;
  std::vector<double> times(samples);
  for (double& time : times) time = time_calls(calls) / static_cast<double>(calls);
  return median(times);
}

Kernel kernel_for(const SoftwarePoint& point, const KernelRequest& request) {
  const Family& family = family_of(point.algorithm);
  return point.engine.kind == EngineChoice::Kind::cpu ? family.kernel(request, point.engine.tier)
                                                      : family.reference_kernel(request);
}

KernelRequest random_request(const SoftwarePoint& point, const std::string& mode, Random& random) {
  const Family& family = family_of(point.algorithm);
  KernelRequest request{point.algorithm, mode, point.revision};
  if (family.is_hash()) return request;
  request.key = random_bytes((mode == "xts" ? 2 : 1) * family.key_bytes(point.algorithm), random);
  request.iv = random_bytes(family.block_bytes(point.algorithm), random);
  request.settings.tweak = family.random_message(make_design(point.algorithm, {}), random).tweak;
  if (family.takes_any_block_size()) request.settings.bits = point.block_bits;
  return request;
}

// Checks the kernel on the very input that it then times.
double ns_per_byte_in_mode(const SoftwarePoint& point, const std::string& mode, std::size_t bytes) {
  const Family& family = family_of(point.algorithm);
  Random random;
  const KernelRequest request = random_request(point, mode, random);
  const Kernel kernel = kernel_for(point, request);
  const Bytes input = random_bytes(messages_in(mode) * bytes, random);
  Bytes output(family.is_hash() ? messages_in(mode) * point.block_bits / 8 : bytes);
  Bytes expected = output;
  family.reference_kernel(request)(input, expected);
  kernel(input, output);
  if (output != expected) {
    throw CheckFailure(point.engine.name +
                       " disagrees with the reference on the message to be timed");
  }
  return median_ns_per_call([&] { kernel(input, output); }) / static_cast<double>(input.size());
}

// Each block is the ciphertext of the last, as in CBC, so none can start early.
double chained_ns_per_byte(const SoftwarePoint& point) {
  Random random;
  const Kernel kernel = kernel_for(point, random_request(point, "ecb", random));
  Bytes block = random_bytes(bytes_in(point.block_bits), random);
  return median_ns_per_call([&] { kernel(block, block); }) / static_cast<double>(block.size());
}

}  // namespace

void describe_cpu(const SoftwarePoint& point, Row& row) {
  row.message_bytes = point.message_bytes;
  row.provenance.update({{"processor", processor_name()},
                         {"tools", {{"compiler", compiler_version}}},
                         {"flags", {{"compiler", ROUNDFOLD_KERNEL_FLAGS}}},
                         {"samples", samples}});
}

void measure_cpu(const SoftwarePoint& point, Row& row) {
  const auto bytes = static_cast<std::size_t>(point.message_bytes);
  const double ns_per_byte = rounded(ns_per_byte_in_mode(point, point.mode, bytes), 5);
  double single_stream_ns_per_byte = ns_per_byte;
  if (point.mode == "many") {
    single_stream_ns_per_byte = ns_per_byte_in_mode(point, "single", bytes);
  } else if (point.mode != "cbc" && !family_of(point.algorithm).is_hash()) {
    single_stream_ns_per_byte = chained_ns_per_byte(point);
  }

  // The surplus bits of a block's last byte carry nothing.
  const double mbps_at_a_byte_per_ns = 1000 * static_cast<double>(point.block_bits) /
                                       static_cast<double>(bytes_in(point.block_bits));
  row.ns_per_byte = ns_per_byte;
  row.throughput_mbps = rounded(mbps_at_a_byte_per_ns / ns_per_byte, 1);
  row.single_stream_mbps = rounded(mbps_at_a_byte_per_ns / single_stream_ns_per_byte, 1);
}

}  // namespace roundfold
