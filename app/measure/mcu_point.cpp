#include "app/measure/mcu_point.hpp"

#include "support/locations.hpp"

namespace roundfold {
namespace {

// A kernel may be one that no built-in answer fits.
void require_agreement(mcu::Program& program, const SoftwarePoint& point) {
  constexpr std::size_t blocks = 4;
  const Algorithm& algorithm = point.record();
  const std::size_t block_bytes = algorithm.block_bytes;
  Random random;
  const Bytes key = random_bytes(algorithm.keys.usual_bytes, random);
  Message message{.data = random_bytes(blocks * block_bytes, random),
                  .tweak = random_bytes(algorithm.tweak_bytes, random)};
  message.bits = 8 * block_bytes;
  for (const bool decrypt : {false, true}) {
    if (decrypt && !algorithm.decrypts) continue;
    message.decrypt = decrypt;
    const Bytes result = algorithm.is_hash()
                             ? program.hash(key, message.data, algorithm.digest_bits / 8)
                             : program.crypt(key, message.tweak, decrypt, message.data);
    if (result != algorithm.reference({key}, message, point.revision)) {
      throw CheckFailure(point.engine.name + " disagrees with the reference on random inputs");
    }
  }
}

}  // namespace

Json tool_versions(const mcu::Target& target) {
  Json versions = Json::object();
  for (const ToolSpec& spec : target.tools()) versions[spec.name] = find_tool(spec).version;
  return versions;
}

void describe_mcu(const SoftwarePoint& point, Row& row) {
  const mcu::Target& target = *point.engine.target;
  row.device = target.device();
  row.cycle_unit = target.cycle_unit();
  row.clock_mhz = point.clock_mhz.value_or(target.usual_clock_mhz());
}

void measure_mcu(const SoftwarePoint& point, Row& row) {
  const mcu::Target& target = *point.engine.target;
  const auto program =
      target.load(Cache(cache_folder()), mcu_kernel(point.engine, point.record(), point.revision));
  require_agreement(*program, point);

  const mcu::Figures figures = program->measure();
  row.cycles_per_block = figures.cycles_per_block;
  row.decrypt_cycles_per_block = figures.decrypt_cycles_per_block;
  row.key_setup_cycles = figures.key_setup_cycles;
  row.flash_bytes = figures.flash_bytes;
  row.ram_bytes = figures.ram_bytes;
  row.stack_bytes = figures.stack_bytes;
  const double clocks = figures.cycles_per_block * target.clocks_per_cycle();
  row.throughput_mbps = rounded(static_cast<double>(point.block_bits) * *row.clock_mhz / clocks, 6);
  row.single_stream_mbps = row.throughput_mbps;
  row.provenance["tools"] = tool_versions(target);
  if (!figures.flags.empty()) row.provenance["flags"]["compiler"] = figures.flags;
  if (!figures.note.empty()) row.add_note(figures.note);
}

}  // namespace roundfold
