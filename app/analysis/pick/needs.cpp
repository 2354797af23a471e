#include "app/analysis/pick/needs.hpp"

#include <fmt/format.h>

#include "app/measure/lenient_json.hpp"

namespace roundfold::pick {
namespace {

// Decryption costs about this much area, so lacking it ranks with being that much too large.
constexpr double factor_of_a_lack = 2;

bool decrypts(const Row& row) {
  if (row.design) return member(row.params, "direction") == "both";
  if (member(member(row.provenance, "model"), "decrypts") == false) return false;
  return kind_of(row) == RowKind::cpu || row.decrypt_cycles_per_block.has_value();
}

void check_size(std::vector<Miss>& misses, const Row::Count& size, const Needs::Limit& limit,
                const char* unit) {
  if (!limit) return;
  if (!size) {
    misses.push_back({fmt::format("no count of {}", unit), factor_of_a_lack});
  } else if (static_cast<std::uint64_t>(*size) > *limit) {
    // One more on each side, since a limit may be zero.
    const double factor = static_cast<double>(*size + 1) / static_cast<double>(*limit + 1);
    misses.push_back({fmt::format("{} {}, over {}", *size, unit, *limit), factor});
  }
}

void check_speed(std::vector<Miss>& misses, const Row::Real& mbps, std::optional<double> least) {
  if (!mbps || *mbps <= 0) {
    misses.push_back({"no throughput", factor_of_a_lack});
  } else if (least && *mbps < *least) {
    misses.push_back({fmt::format("{:g} Mbit/s, under {:g}", *mbps, *least), *least / *mbps});
  }
}

}  // namespace

std::vector<Miss> misses_of(const Row& row, const Needs& needs) {
  std::vector<Miss> misses;
  if (row.design) {
    check_size(misses, row.luts, needs.max_luts, "LUTs");
    check_size(misses, row.logic_cells, needs.max_cells, "logic cells");
    check_size(misses, row.brams, needs.max_brams, "RAMs");
  }
  if (kind_of(row) == RowKind::mcu) {
    check_size(misses, row.flash_bytes, needs.max_flash, "bytes of flash");
    check_size(misses, row.ram_bytes, needs.max_ram, "bytes of RAM");
  }
  check_speed(misses, needs.mbps_of(row), needs.min_mbps);
  if (needs.decrypt && !decrypts(row)) misses.push_back({"does not decrypt", factor_of_a_lack});
  return misses;
}

}  // namespace roundfold::pick
