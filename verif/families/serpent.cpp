// The Serpent family: its parameters, RTL, models, kernels and stimulus.
#include "models/reference/serpent.hpp"

#include <fmt/format.h>

#include "models/cycle/serpent.hpp"
#include "verif/families/family.hpp"
#include "verif/families/kernels.hpp"
#include "verif/vectors/serpent.hpp"

namespace roundfold {
namespace {

using serpent::CoreShape;

std::size_t unroll_of(const Design& design) {
  const std::string& unroll = design.setting("unroll");
  return unroll == "all" ? serpent::rounds : std::stoul(unroll);
}

CoreShape shape_of(const Design& design) {
  return {.unroll = unroll_of(design),
          .stages = std::stoul(design.setting("stages")),
          .width = std::stoul(design.setting("width")),
          .both_directions = design.setting("direction") == "both",
          .stored_keys = design.setting("keys") == "stored"};
}

Parameter stages_parameter(const Design& so_far) {
  const std::size_t unroll = unroll_of(so_far);
  Strings legal;
  for (std::size_t stages = unroll == serpent::rounds ? unroll : 1; stages <= unroll; stages *= 2) {
    legal.push_back(std::to_string(stages));
  }
  return {"stages", "blocks in flight", legal.front(), legal, "unroll=" + so_far.setting("unroll")};
}

Parameter width_parameter(const Design& so_far) {
  return {.name = "width",
          .meaning = "bits of the datapath",
          .default_value = "128",
          .legal = unroll_of(so_far) == 1 ? Strings{"8", "16", "32", "128"} : Strings{"128"},
          .condition = "unroll=" + so_far.setting("unroll")};
}

Strings parts_of(const CoreShape& shape) {
  Strings parts{"_pkg", "_sboxes", "_pad", "_key_check"};
  if (shape.folded()) {
    append(parts, {"_folded_keys", "_folded_window", "_folded_core", "_folded"});
  } else {
    append(parts, {"_prekeys", "_expander", "_live_keys", "_stored_keys", "_key_wave", "_round",
                   "_datapath", "_loop", "_pipeline", "_core", ""});
  }
  return parts;
}

class SerpentFamily final : public Family {
 public:
  [[nodiscard]] std::string name() const override { return "serpent"; }
  [[nodiscard]] Strings algorithms() const override { return {"serpent"}; }

  [[nodiscard]] std::size_t block_bytes(const std::string& /*algorithm*/) const override {
    return serpent::block_bytes;
  }

  [[nodiscard]] std::size_t key_bytes(const std::string& /*algorithm*/) const override {
    return serpent::most_key_bytes;
  }

  [[nodiscard]] Strings revisions() const override { return {"1"}; }

  [[nodiscard]] Bytes reference(const std::string& /*algorithm*/, const Bytes& key,
                                const Message& message,
                                const std::string& /*revision*/) const override {
    const auto run = message.decrypt ? serpent::decrypt : serpent::encrypt;
    const serpent::Subkeys subkeys = serpent::expand_key(key);
    Bytes result(message.data.size());
    for (std::size_t at = 0; at < result.size(); at += serpent::block_bytes) {
      const auto block = serpent::load_little_endian(std::span(message.data).subspan(at));
      serpent::store_little_endian(run(subkeys, block), std::span(result).subspan(at));
    }
    return result;
  }

  [[nodiscard]] Strings kernel_modes() const override { return {"ecb", "cbc", "ctr", "xts"}; }

  [[nodiscard]] std::vector<fs::path> kernel_sources() const override {
    return library_sources({"batches", "block_kernel", "modes", "serpent", "shuffles", "unrolled"});
  }

  [[nodiscard]] Kernel kernel(const KernelRequest& request, Tier tier) const override {
    return block_cipher_kernel(name(), request, tier);
  }

  [[nodiscard]] std::vector<KnownAnswer> read_answers(std::string_view text,
                                                      const std::string& file,
                                                      const ReadOptions& options) const override {
    return serpent::read_answers(text, file, options);
  }

  [[nodiscard]] std::vector<KnownAnswer> built_in_answers(
      const std::string& revision) const override {
    return serpent::built_in_answers(revision);
  }

  [[nodiscard]] Bytes random_key(const Design& /*design*/, Random& random) const override {
    return random_bytes(1 + random() % serpent::most_key_bytes, random);
  }

  [[nodiscard]] Message random_message(const Design& /*design*/, Random& random) const override {
    return {.data = random_bytes(serpent::block_bytes, random)};
  }

  [[nodiscard]] Strings parameter_names() const override {
    return {"unroll", "stages", "width", "direction", "keys"};
  }

  [[nodiscard]] Parameter parameter(const std::string& name, const Design& so_far) const override {
    if (name == "unroll") return {name, "rounds of logic", "1", {"1", "2", "4", "8", "all"}};
    if (name == "stages") return stages_parameter(so_far);
    if (name == "width") return width_parameter(so_far);
    if (name == "keys") return {name, "how subkeys are made", "live", {"live", "stored"}};
    return {name, "whether it decrypts", "encrypt", {"encrypt", "both"}};
  }

  [[nodiscard]] Strings catalogue() const override {
    return {"serpent:width=8",
            "serpent:width=8,keys=stored",
            "serpent:width=8,direction=both,keys=stored",
            "serpent:width=16,keys=stored",
            "serpent:width=32,direction=both",
            "serpent:width=32,keys=stored",
            "serpent",
            "serpent:keys=stored",
            "serpent:direction=both",
            "serpent:direction=both,keys=stored",
            "serpent:unroll=4,stages=2,direction=both",
            "serpent:unroll=8",
            "serpent:unroll=8,direction=both",
            "serpent:unroll=8,direction=both,keys=stored",
            "serpent:unroll=8,stages=8",
            "serpent:unroll=8,stages=8,keys=stored",
            "serpent:unroll=8,stages=8,direction=both",
            "serpent:unroll=8,stages=8,direction=both,keys=stored",
            "serpent:unroll=all",
            "serpent:unroll=all,keys=stored",
            "serpent:unroll=all,direction=both",
            "serpent:unroll=all,direction=both,keys=stored"};
  }

  [[nodiscard]] CoreTraits traits(const Design& design) const override {
    const CoreShape shape = shape_of(design);
    return {.blocks_in_flight = shape.stages,
            .decrypts = shape.both_directions,
            .wipe_cycles = shape.wipe_cycles()};
  }

  [[nodiscard]] std::vector<StateField> state_fields() const override {
    return {{"phase_q"}, {"tick_q"}, {"busy_q"}, {"wiping_q"}};
  }

  [[nodiscard]] HdlDesign rtl(const Design& design, const fs::path& rtl_folder) const override {
    const CoreShape shape = shape_of(design);
    HdlDesign hdl;
    if (shape.folded()) {
      hdl.top = "rf_serpent_folded";
      hdl.parameters = {{"Width", shape.width}};
    } else {
      hdl.top = "rf_serpent";
      hdl.parameters = {{"Unroll", shape.looped() ? shape.unroll : 0}, {"Stages", shape.stages}};
    }
    hdl.parameters.emplace_back("BothDirections", shape.both_directions);
    hdl.parameters.emplace_back("StoredKeys", shape.stored_keys);
    for (const auto& part : parts_of(shape)) {
      hdl.files.push_back(rtl_folder / fmt::format("serpent/rf_serpent{}.sv", part));
    }
    return hdl;
  }

  [[nodiscard]] std::unique_ptr<Core> cycle_model(const Design& design) const override {
    const CoreShape shape = shape_of(design);
    return shape.folded() ? serpent::make_folded_model(shape) : serpent::make_wide_model(shape);
  }
};

}  // namespace

const Family& serpent_family() {
  static const SerpentFamily family;
  return family;
}

}  // namespace roundfold
