// Threefish's cores: their parameters, RTL and cycle models.
#include <fmt/format.h>

#include "algorithms/threefish/folded.hpp"
#include "algorithms/threefish/record.hpp"
#include "models/cycle/threefish.hpp"
#include "models/reference/threefish.hpp"

namespace roundfold::threefish {
namespace {

// All that is known before `stages` is chosen.
CoreShape unstaged_shape(const Design& design) {
  const std::string& unroll = design.setting("unroll");
  return {.block_bits = 8 * design.record->block_bytes,
          .unroll = unroll == "all" ? CoreShape::unroll_all : std::stoul(unroll)};
}

CoreShape shape_of(const Design& design) {
  CoreShape shape = unstaged_shape(design);
  shape.stages = std::stoul(design.setting("stages"));
  shape.both_directions = design.setting("direction") == "both";
  shape.mask_output = design.setting("mask") == "yes";
  return shape;
}

HdlDesign folded_rtl(const folded::Geometry& geometry, const CoreShape& shape,
                     const fs::path& rtl_folder) {
  HdlDesign hdl{.files = folded::engine_files(rtl_folder),
                .top = "rf_threefish_folded",
                .parameters = {{"BlockBits", shape.block_bits},
                               {"Width", geometry.width},
                               {"AllMixes", geometry.all_mixes},
                               {"BothDirections", shape.both_directions}}};
  hdl.files.push_back(rtl_folder / "threefish/rf_threefish_folded_core.sv");
  hdl.files.push_back(rtl_folder / "threefish/rf_threefish_folded.sv");
  return hdl;
}

Parameter direction_parameter(const Design& so_far) {
  Parameter direction{"direction", "whether it decrypts", "encrypt", {"encrypt", "both"}};
  const auto geometry = folded::geometry_of(so_far);
  if (geometry && geometry->all_mixes) {
    direction.legal = {"encrypt"};
    direction.condition = fmt::format("width={},mixes=all", geometry->width);
  }
  return direction;
}

Parameter parameter_named(const std::string& name, const Design& so_far) {
  if (name == "unroll") return {name, "rounds of logic", "1", {"1", "2", "4", "8", "all"}};
  if (name == "width") return folded::width_parameter(so_far);
  if (name == "mixes") return folded::mixes_parameter(so_far);
  if (name == "mask") return folded::mask_parameter(so_far);
  if (name == "direction") return direction_parameter(so_far);

  const CoreShape shape = unstaged_shape(so_far);
  return {.name = name,
          .meaning = "blocks in flight",
          .default_value = std::to_string(shape.looped() ? 1 : shape.rounds()),
          .legal = multiples(1, shape.steps()),
          .condition = "unroll=" + so_far.setting("unroll")};
}

Strings catalogue() {
  return {"threefish-256:width=8",
          "threefish-256:width=16",
          "threefish-256:width=16,direction=both",
          "threefish-256:width=8,mixes=all",
          "threefish-256:width=16,mixes=all",
          "threefish-256",
          "threefish-256:direction=both",
          "threefish-256:stages=2",
          "threefish-256:unroll=2",
          "threefish-256:unroll=2,stages=3",
          "threefish-256:unroll=4",
          "threefish-256:unroll=4,stages=2",
          "threefish-256:unroll=4,stages=5",
          "threefish-256:unroll=4,stages=5,direction=both",
          "threefish-256:unroll=4,stages=5,mask=no",
          "threefish-256:unroll=8",
          "threefish-256:unroll=8,stages=10",
          "threefish-256:unroll=all",
          "threefish-256:unroll=all,direction=both",
          "threefish-512:width=16",
          "threefish-512:width=16,mixes=all",
          "threefish-512",
          "threefish-512:unroll=2,direction=both",
          "threefish-512:unroll=4",
          "threefish-512:unroll=4,stages=5",
          "threefish-512:unroll=8,stages=4,direction=both",
          "threefish-512:unroll=all",
          "threefish-1024:width=16",
          "threefish-1024:width=16,mixes=all",
          "threefish-1024",
          "threefish-1024:unroll=4,stages=5,direction=both",
          "threefish-1024:unroll=8,stages=10",
          "threefish-1024:unroll=all"};
}

CoreTraits traits_of(const Design& design) {
  const CoreShape shape = shape_of(design);
  const auto geometry = folded::geometry_of(design);
  return {.blocks_in_flight = shape.stages,
          .decrypts = shape.both_directions,
          .wipe_cycles = geometry ? folded::wipe_cycles(*geometry, false, false) : 0};
}

HdlDesign rtl_of(const Design& design, const fs::path& rtl_folder) {
  const CoreShape shape = shape_of(design);
  if (const auto geometry = folded::geometry_of(design)) {
    return folded_rtl(*geometry, shape, rtl_folder);
  }
  HdlDesign hdl{.files = {},
                .top = "rf_threefish",
                .parameters = {{"BlockBits", shape.block_bits},
                               {"Unroll", shape.unroll},
                               {"Stages", shape.stages},
                               {"BothDirections", shape.both_directions},
                               {"MaskOutput", shape.mask_output}}};
  for (const char* part :
       {"_pkg", "_window", "_round", "_inject", "_datapath", "_loop", "_core", ""}) {
    hdl.files.push_back(rtl_folder / fmt::format("threefish/rf_threefish{}.sv", part));
  }
  return hdl;
}

std::unique_ptr<Core> model_of(const Design& design) {
  const CoreShape shape = shape_of(design);
  if (const auto geometry = folded::geometry_of(design)) {
    return folded::make_threefish_model(*geometry, shape.both_directions);
  }
  return make_cycle_model(shape);
}

}  // namespace

const Hardware& cores() {
  static const Hardware hardware{
      .parameter_names = {"unroll", "stages", "width", "mixes", "direction", "mask"},
      .parameter = parameter_named,
      .catalogue = catalogue(),
      .traits = traits_of,
      .rtl = rtl_of,
      .cycle_model = model_of,
      .state_fields = {{"step_q"}, {"u_loop.lap_q"}},
      .proofs = plan_proofs};
  return hardware;
}

}  // namespace roundfold::threefish
