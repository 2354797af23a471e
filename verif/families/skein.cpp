// The Skein family: its parameters, RTL, models, kernels and stimulus.
#include "models/reference/skein.hpp"

#include <fmt/format.h>

#include "models/cycle/skein.hpp"
#include "verif/families/family.hpp"
#include "verif/families/folded.hpp"
#include "verif/families/kernels.hpp"
#include "verif/families/skein_kernel.hpp"
#include "verif/vectors/skein.hpp"

namespace roundfold {
namespace {

using skein::CoreShape;

std::size_t number_in(const Design& design, std::string_view parameter) {
  return std::stoul(design.setting(parameter));
}

CoreShape shape_of(const Design& design) {
  return {.state_bits = bits_in_name(design.algorithm),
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

// Half are within a byte of a block's end, or empty, since that is where padding goes wrong.
std::size_t random_length(std::size_t block_bytes, Random& random) {
  const std::size_t blocks = random() % 16 == 0 ? 12 : 3;
  if (random() % 2 == 0) return random() % (blocks * block_bytes);
  const std::size_t boundary = random() % blocks * block_bytes;
  return std::max<std::size_t>(boundary + random() % 3, 1) - 1;
}

class SkeinFamily final : public Family {
 public:
  [[nodiscard]] std::string name() const override { return "skein"; }
  [[nodiscard]] bool is_hash() const override { return true; }

  [[nodiscard]] Strings algorithms() const override {
    return {"skein-256", "skein-512", "skein-1024"};
  }

  [[nodiscard]] std::size_t block_bytes(const std::string& algorithm) const override {
    return bits_in_name(algorithm) / 8;
  }

  [[nodiscard]] Strings revisions() const override { return {"1.3", "1.1"}; }

  [[nodiscard]] Bytes reference(const std::string& algorithm, const Bytes& key,
                                const Message& message,
                                const std::string& revision) const override {
    const std::size_t state_bits = bits_in_name(algorithm);
    const std::size_t digest_bits = message.digest_bits == 0 ? state_bits : message.digest_bits;
    const auto constants = revision == "1.1" ? skein::Revision::v1_1 : skein::Revision::v1_3;
    return skein::hash(state_bits, digest_bits, key, message.data, constants);
  }

  [[nodiscard]] Strings kernel_modes() const override { return {"single", "many", "tree"}; }

  [[nodiscard]] std::vector<fs::path> kernel_sources() const override {
    return library_sources({"batches", "shuffles", "skein", "threefish_", "unrolled"});
  }

  [[nodiscard]] Kernel kernel(const KernelRequest& request, Tier tier) const override {
    return skein::make_kernel(request, tier);
  }

  [[nodiscard]] Kernel reference_kernel(const KernelRequest& request) const override {
    return skein::make_reference_kernel(request);
  }

  [[nodiscard]] Bytes hash_on_cpu(const std::string& algorithm, const HashInput& input,
                                  const std::string& revision, Tier tier) const override {
    return skein::hash_on_cpu(algorithm, input, revision, tier);
  }

  [[nodiscard]] std::vector<KnownAnswer> read_answers(std::string_view text,
                                                      const std::string& file,
                                                      const ReadOptions& options) const override {
    return skein::read_answers(text, file, options);
  }

  [[nodiscard]] std::vector<KnownAnswer> built_in_answers(
      const std::string& revision) const override {
    return skein::built_in_answers(revision);
  }

  [[nodiscard]] Bytes random_key(const Design& design, Random& random) const override {
    return random_bytes(random_length(block_bytes(design.algorithm), random), random);
  }

  [[nodiscard]] Message random_message(const Design& design, Random& random) const override {
    return {.data = random_bytes(random_length(block_bytes(design.algorithm), random), random),
            .digest_bits = number_in(design, "digest")};
  }

  [[nodiscard]] Strings parameter_names() const override {
    return {"unroll", "stages", "width", "mixes", "digest", "mac", "mask"};
  }

  [[nodiscard]] Parameter parameter(const std::string& name, const Design& so_far) const override {
    const std::size_t state_bits = bits_in_name(so_far.algorithm);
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

  [[nodiscard]] Strings catalogue() const override {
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

  [[nodiscard]] CoreTraits traits(const Design& design) const override {
    const CoreShape shape = shape_of(design);
    const auto geometry = folded::geometry_of(design);
    return {.blocks_in_flight = shape.stages,
            .decrypts = false,
            .keyed = shape.mac,
            .ids = shape.stages,
            .digest_bits = shape.digest_bits,
            .wipe_cycles = geometry ? folded::wipe_cycles(*geometry, true, !shape.mac) : 0};
  }

  [[nodiscard]] std::vector<StateField> state_fields() const override {
    const StateField phase_of_slot{.signal = "tag_q", .lowest_bit = 13, .bits = 3};
    return {{"step_q"}, {"phase_q"}, phase_of_slot};
  }

  [[nodiscard]] HdlDesign rtl(const Design& design, const fs::path& rtl_folder) const override {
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

  [[nodiscard]] std::unique_ptr<Core> cycle_model(const Design& design) const override {
    const CoreShape shape = shape_of(design);
    if (const auto geometry = folded::geometry_of(design)) {
      return folded::make_skein_model(*geometry, shape.digest_bits, shape.mac);
    }
    return skein::make_cycle_model(shape);
  }
};

}  // namespace

const Family& skein_family() {
  static const SkeinFamily family;
  return family;
}

}  // namespace roundfold
