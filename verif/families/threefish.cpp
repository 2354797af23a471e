// The Threefish family: its parameters, RTL, models, kernels and stimulus.
#include "models/reference/threefish.hpp"

#include <fmt/format.h>

#include "models/cycle/threefish.hpp"
#include "support/error.hpp"
#include "verif/families/family.hpp"
#include "verif/families/folded.hpp"
#include "verif/families/kernels.hpp"
#include "verif/vectors/threefish.hpp"

namespace roundfold {
namespace {

using threefish::CoreShape;

constexpr std::size_t tweak_bytes = 16;

// All that is known before `stages` is chosen.
CoreShape unstaged_shape(const Design& design) {
  const std::string& unroll = design.setting("unroll");
  return {.block_bits = bits_in_name(design.algorithm),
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

template <std::size_t Words>
Bytes run_reference(const Bytes& key, const Message& message, threefish::Revision revision) {
  using namespace threefish;
  const auto run = message.decrypt ? decrypt<Words> : encrypt<Words>;
  const auto key_words = load_little_endian<Words>(key);
  const auto tweak = load_little_endian<2>(message.tweak);
  Bytes result(message.data.size());
  for (std::size_t at = 0; at < result.size(); at += 8 * Words) {
    const auto block = load_little_endian<Words>(std::span(message.data).subspan(at));
    store_little_endian(run(key_words, tweak, block, revision), std::span(result).subspan(at));
  }
  return result;
}

class ThreefishFamily final : public Family {
 public:
  [[nodiscard]] std::string name() const override { return "threefish"; }

  [[nodiscard]] Strings algorithms() const override {
    return {"threefish-256", "threefish-512", "threefish-1024"};
  }

  [[nodiscard]] std::size_t block_bytes(const std::string& algorithm) const override {
    return bits_in_name(algorithm) / 8;
  }

  [[nodiscard]] Strings revisions() const override { return {"1.3", "1.1"}; }

  [[nodiscard]] Bytes reference(const std::string& /*algorithm*/, const Bytes& key,
                                const Message& message,
                                const std::string& revision) const override {
    const auto constants =
        revision == "1.1" ? threefish::Revision::v1_1 : threefish::Revision::v1_3;
    if (key.size() == 32) return run_reference<4>(key, message, constants);
    if (key.size() == 64) return run_reference<8>(key, message, constants);
    return run_reference<16>(key, message, constants);
  }

  [[nodiscard]] std::vector<KnownAnswer> read_answers(std::string_view text,
                                                      const std::string& file,
                                                      const ReadOptions& options) const override {
    return threefish::read_answers(text, file, options);
  }

  [[nodiscard]] std::vector<KnownAnswer> built_in_answers(
      const std::string& revision) const override {
    return threefish::built_in_answers(revision);
  }

  [[nodiscard]] Bytes random_key(const Design& design, Random& random) const override {
    return random_bytes(block_bytes(design.algorithm), random);
  }

  [[nodiscard]] Message random_message(const Design& design, Random& random) const override {
    return {.data = random_bytes(block_bytes(design.algorithm), random),
            .tweak = random_bytes(tweak_bytes, random)};
  }

  [[nodiscard]] Strings parameter_names() const override {
    return {"unroll", "stages", "width", "mixes", "direction", "mask"};
  }

  [[nodiscard]] Parameter parameter(const std::string& name, const Design& so_far) const override {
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

  [[nodiscard]] Strings catalogue() const override {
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

  [[nodiscard]] CoreTraits traits(const Design& design) const override {
    const CoreShape shape = shape_of(design);
    const auto geometry = folded::geometry_of(design);
    return {.blocks_in_flight = shape.stages,
            .decrypts = shape.both_directions,
            .wipe_cycles = geometry ? folded::wipe_cycles(*geometry, false, false) : 0};
  }

  [[nodiscard]] std::vector<StateField> state_fields() const override {
    return {{"step_q"}, {"u_loop.lap_q"}};
  }

  [[nodiscard]] HdlDesign rtl(const Design& design, const fs::path& rtl_folder) const override {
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

  [[nodiscard]] std::unique_ptr<Core> cycle_model(const Design& design) const override {
    const CoreShape shape = shape_of(design);
    if (const auto geometry = folded::geometry_of(design)) {
      return folded::make_threefish_model(*geometry, shape.both_directions);
    }
    return threefish::make_cycle_model(shape);
  }

  [[nodiscard]] Strings kernel_modes() const override { return {"ecb", "cbc", "ctr"}; }

  [[nodiscard]] std::vector<fs::path> kernel_sources() const override {
    return library_sources(
        {"batches", "block_kernel", "modes", "shuffles", "threefish", "unrolled"});
  }

  [[nodiscard]] Kernel kernel(const KernelRequest& request, Tier tier) const override {
    return block_cipher_kernel(name(), request, tier);
  }
};

}  // namespace

const Family& threefish_family() {
  static const ThreefishFamily family;
  return family;
}

}  // namespace roundfold
