#include "app/measure/software_point.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/measure/cpu_point.hpp"
#include "app/measure/engine_names.hpp"
#include "app/measure/mcu_point.hpp"
#include "app/measure/own_algorithm.hpp"
#include "support/digest.hpp"
#include "verif/engines/kat.hpp"

namespace roundfold {

void require_known_answers(const SoftwarePoint& point) {
  if (const auto reason = unavailable_because(point.engine)) throw ToolError(*reason);
  KatRequest request{.algorithms = {&point.record()}, .engine = point.engine};
  if (point.revision != point.record().current_revision()) request.revision = point.revision;
  if (point.engine.is_simulated()) request.sample = 0;
  const KatTally tally = run_known_answers(request).front();
  if (!tally.failures.empty()) {
    const bool has_hint = point.record().origin && !tally.hints.empty();
    throw CheckFailure(tally.failures.front() + (has_hint ? "\n" + tally.hints.front() : ""));
  }
  if (tally.passed == 0) throw CheckFailure("no known answer was checked");
}

EngineChoice parse_software_engine(const Algorithm& algorithm, const std::string& name) {
  require_known("software engine", lower(name), software_engine_names());
  return parse_engine(algorithm, name);
}

std::size_t checked_block_bits(const Algorithm& algorithm, std::optional<std::size_t> bits) {
  const std::size_t usual = 8 * algorithm.block_bytes;
  if (!bits || *bits == usual) return usual;
  if (algorithm.takes_any_block_size) return *bits;
  throw InputError(fmt::format("{} has blocks of {} bits, not {}", algorithm.name, usual, *bits));
}

std::int64_t checked_message_bytes(const Algorithm& algorithm, std::size_t block_bits,
                                   std::optional<std::int64_t> given) {
  const bool is_hash = algorithm.is_hash();
  const auto unit = static_cast<std::int64_t>(is_hash ? 1 : (block_bits + 7) / 8);
  const std::int64_t bytes = given.value_or(std::max(unit, default_message_bytes / unit * unit));
  if (bytes >= unit && bytes <= most_message_bytes && bytes % unit == 0) return bytes;
  throw InputError(fmt::format("{} takes a multiple of {} bytes, from {} to {}, not {}",
                               algorithm.name, unit, unit, most_message_bytes, bytes));
}

double parse_clock_mhz(const std::string& text) {
  double mhz = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, mhz);
  if (error == std::errc{} && stop == end && mhz >= 0.001 && mhz <= 1000) return mhz;
  throw InputError("expected megahertz from 0.001 to 1000, such as 11.0592, not " + excerpt(text));
}

SoftwarePoint usual_cpu_point(const std::string& algorithm, std::size_t message_bytes) {
  const Algorithm& record = algorithm_named(algorithm);
  return {.algorithm = &record,
          .engine = parse_software_engine(record, "cpu"),
          .mode = record.checked_mode(""),
          .block_bits = checked_block_bits(record, {}),
          .message_bytes = static_cast<std::int64_t>(message_bytes),
          .revision = record.checked_revision(""),
          .clock_mhz = {}};
}

void require_engine_has(const SoftwarePoint& point) {
  if (point.engine.target == nullptr) return;
  mcu_kernel(point.engine, point.record(), point.revision);
  const std::string mode = point.record().checked_mode("");
  const std::size_t block_bits = checked_block_bits(point.record(), {});
  if (point.mode == mode && point.block_bits == block_bits) return;
  throw InputError(fmt::format("{} has {} only in the mode {}, on blocks of {} bits",
                               point.engine.name, point.record().name, mode, block_bits));
}

std::string kernel_sha256(const Algorithm& algorithm, const EngineChoice& engine,
                          const std::string& revision) {
  if (algorithm.origin) return algorithm.origin->sha256();
  if (engine.target == nullptr) return sha256_of_files(algorithm.required_cpu().sources());
  return sha256_of_folder(mcu_kernel(engine, algorithm, revision).files());
}

Row describe_software(const SoftwarePoint& point) {
  Row row;
  row.algorithm = point.record().name;
  row.engine = point.engine.name;
  if (point.revision != point.record().current_revision()) {
    row.params = {{"revision", point.revision}};
  }
  row.mode = point.mode;
  row.block_bits = point.block_bits;
  row.provenance = {
      {"sources_sha256", kernel_sha256(point.record(), point.engine, point.revision)}};
  describe_origin(point.record(), row);
  (point.engine.target != nullptr ? describe_mcu : describe_cpu)(point, row);
  return row;
}

Row measure_software(const SoftwarePoint& point) {
  require_known_answers(point);
  Row row = describe_software(point);
  (point.engine.target != nullptr ? measure_mcu : measure_cpu)(point, row);
  row.status = status::measured;
  return row;
}

Row measure_software(const Cache& cache, const SoftwarePoint& point) {
  // Processors can share a name and differ in tiers, so this comes before the cache.
  if (const auto reason = unavailable_because(point.engine)) throw ToolError(*reason);
  Json inputs = {{"point", row_to_json(describe_software(point))},
                 {"program", sha256_of_this_program()}};
  if (point.engine.target != nullptr) inputs["tools"] = tool_versions(*point.engine.target);
  const auto measure = [&](Job& /*job*/) { return row_to_json(measure_software(point)); };
  return row_from_json(cache.obtain("timed", inputs, measure).result);
}

}  // namespace roundfold
