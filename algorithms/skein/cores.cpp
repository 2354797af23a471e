// Skein's cores: their parameters, RTL and cycle models.
#include <fmt/format.h>

#include "algorithms/skein/record.hpp"
#include "algorithms/threefish/folded.hpp"
#include "models/cycle/skein.hpp"
#include "models/reference/skein.hpp"

namespace roundfold::skein {
namespace {

std::size_t number_in(const Design& design, std::string_view parameter) {
  return std::stoul(design.setting(parameter));
}

CoreShape shape_of(const Design& design) {
  return {.state_bits = 8 * design.record->block_bytes,
          .unroll = number_in(design, "unroll"),
          .stages = number_in(design, "stages"),
          .digest_bits = number_in(design, "digest"),
          .mac = design.setting("mac") == "yes",
          .mask_output = design.setting("mask") == "yes"};
}

HdlDesign folded_rtl(const folded::Geometry& geometry, const CoreShape& shape,
                     const fs::path& rtl_folder) {
  HdlDesign hdl{.files = folded::engine_files(rtl_folder),
                .top = "rf_skein_folded",
                .parameters = {{"StateBits", shape.state_bits},
                               {"Width", geometry.width},
                               {"AllMixes", geometry.all_mixes},
                               {"DigestBits", shape.digest_bits},
                               {"Mac", shape.mac}}};
  for (const char* part : {"pkg", "beat_check", "folded_core", "folded"}) {
    hdl.files.push_back(rtl_folder / fmt::format("skein/rf_skein_{}.sv", part));
  }
  return hdl;
}

Parameter mask_parameter(const Design& so_far) {
  Parameter mask = folded::mask_parameter(so_far);
  if (so_far.setting("mac") == "yes") {
    mask.is_moot = true;
    mask.condition = "mac=yes, which hides it either way";
  }
  return mask;
}

Parameter parameter_named(const std::string& name, const Design& so_far) {
  const std::size_t state_bits = 8 * so_far.record->block_bytes;
  if (name == "unroll") return {name, "rounds of logic", "1", {"1", "2", "4", "8"}};
  if (name == "width") return folded::width_parameter(so_far);
  if (name == "mixes") return folded::mixes_parameter(so_far);
  if (name == "mask") return mask_parameter(so_far);
  if (name == "mac") return {name, "whether it takes a key", "no", {"no", "yes"}};
  if (name == "digest") {
    return {name, "bits of the digest", std::to_string(state_bits), multiples(8, state_bits)};
  }
  const CoreShape shape{.unroll = number_in(so_far, "unroll")};
  return {name, "messages hashed at once", "1", multiples(1, shape.steps()),
          "unroll=" + so_far.setting("unroll")};
}

Strings catalogue() {
  return {"skein-256:width=8",
          "skein-256:width=16",
          "skein-256:width=16,mac=yes",
          "skein-256:width=8,mixes=all",
          "skein-256:width=16,mixes=all",
          "skein-256:width=16,mixes=all,mac=yes",
          "skein-256",
          "skein-256:unroll=4",
          "skein-256:unroll=4,mask=no",
          "skein-256:unroll=4,mac=yes",
          "skein-256:unroll=4,stages=2",
          "skein-256:unroll=4,stages=5",
          "skein-256:unroll=4,stages=5,mac=yes",
          "skein-256:unroll=8",
          "skein-256:unroll=8,stages=10",
          "skein-512:width=16",
          "skein-512:width=16,mixes=all",
          "skein-512",
          "skein-512:unroll=4",
          "skein-512:unroll=4,digest=256",
          "skein-512:unroll=4,mac=yes",
          "skein-512:unroll=4,stages=5",
          "skein-512:unroll=8",
          "skein-1024:width=16",
          "skein-1024:width=16,mixes=all",
          "skein-1024",
          "skein-1024:unroll=4",
          "skein-1024:unroll=4,stages=5,mac=yes",
          "skein-1024:unroll=8"};
}

CoreTraits traits_of(const Design& design) {
  const CoreShape shape = shape_of(design);
  const auto geometry = folded::geometry_of(design);
  return {.blocks_in_flight = shape.stages,
          .decrypts = false,
          .keyed = shape.mac,
          .ids = shape.stages,
          .digest_bits = shape.digest_bits,
          .wipe_cycles = geometry ? folded::wipe_cycles(*geometry, true, !shape.mac) : 0};
}

HdlDesign rtl_of(const Design& design, const fs::path& rtl_folder) {
  const CoreShape shape = shape_of(design);
  if (const auto geometry = folded::geometry_of(design)) {
    return folded_rtl(*geometry, shape, rtl_folder);
  }
  HdlDesign hdl{.files = {},
                .top = "rf_skein",
                .parameters = {{"StateBits", shape.state_bits},
                               {"Unroll", shape.unroll},
                               {"Stages", shape.stages},
                               {"DigestBits", shape.digest_bits},
                               {"Mac", shape.mac},
                               {"MaskOutput", shape.mask_output}}};
  for (const char* part : {"_pkg", "_window", "_round", "_inject"}) {
    hdl.files.push_back(rtl_folder / fmt::format("threefish/rf_threefish{}.sv", part));
  }
  for (const char* part : {"_pkg", "_beat_check", "_ring", "_key", "_core", ""}) {
    hdl.files.push_back(rtl_folder / fmt::format("skein/rf_skein{}.sv", part));
  }
  return hdl;
}

std::unique_ptr<Core> model_of(const Design& design) {
  const CoreShape shape = shape_of(design);
  if (const auto geometry = folded::geometry_of(design)) {
    return folded::make_skein_model(*geometry, shape.digest_bits, shape.mac);
  }
  return make_cycle_model(shape);
}

}  // namespace

const Hardware& cores() {
  const StateField phase_of_slot{.signal = "tag_q", .lowest_bit = 13, .bits = 3};
  static const Hardware hardware{
      .parameter_names = {"unroll", "stages", "width", "mixes", "digest", "mac", "mask"},
      .parameter = parameter_named,
      .catalogue = catalogue(),
      .traits = traits_of,
      .rtl = rtl_of,
      .cycle_model = model_of,
      .state_fields = {{"step_q"}, {"phase_q"}, phase_of_slot},
      .proofs = plan_proofs};
  return hardware;
}

}  // namespace roundfold::skein
