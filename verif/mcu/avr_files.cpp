#include "verif/mcu/avr_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/locations.hpp"
#include "sw/generators/avr/serpent.hpp"
#include "sw/generators/avr/threefish.hpp"

namespace roundfold::mcu::avr {
namespace {

namespace generate = generators::avr;

struct Revision {
  Algorithm algorithm;
  std::string name;
  Strings variants;
  std::string answer;  // to the inputs in its example
};

const std::vector<Revision>& revisions() {
  static const Algorithm threefish256{"threefish-256", Family::threefish, "rf_threefish256", 32,
                                      16};
  static const Algorithm threefish512{"threefish-512", Family::threefish, "rf_threefish512", 64,
                                      16};
  static const Algorithm skein256{"skein-256", Family::skein, "rf_skein256", 32, 0};
  static const Algorithm skein512{"skein-512", Family::skein, "rf_skein512", 64, 0};
  static const Algorithm serpent{"serpent", Family::serpent, "rf_serpent", 16, 0};
  static const Algorithm hpc{"hpc", Family::hpc, "rf_hpc128", 16, 64};
  static const Strings usual{"fast", "small", "c"};
  static const Strings with_balanced{"fast", "balanced", "small", "c"};

  // The answers are published ones, but for Threefish 1.1 and HPC, which are the reference's.
  // clang-format off
  static const std::vector<Revision> all{
      {threefish256, "1.3", with_balanced,
       "84da2a1f8beaee947066ae3e3103f1ad536db1f4a1192495116b9f3ce6133fd8"},
      {threefish256, "1.1", usual,
       "e39756f9f3b6cf3ff91d2bc3d324ce618574ea1623b2367f88382e2a93afa858"},
      {threefish512, "1.3", usual,
       "b1a2bbc6ef6025bc40eb3822161f36e375d1bb0aee3186fbd19e47c5d479947b"
       "7bc2f8586e35f0cff7e7f03084b0b7b1f1ab3961a580a3e97eb41ea14a6d7bbe"},
      {skein256, "1.3", with_balanced,
       "0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2"},
      {skein512, "1.3", usual,
       "71b7bce6fe6452227b9ced6014249e5bf9a9754c3ad618ccc4e0aae16b316cc8"
       "ca698d864307ed3e80b6ef1570812ac5272dc409b5a012df2a579102f340617a"},
      {serpent, "1", usual, "264e5481eff42a4606abda06c0bfda3d"},
      {hpc, "1999", usual, "7f9c8a32a8c94c45582e6dd2637c3837"},
      {hpc, "1998", usual, "8b0e962b3e3b0079d5973a67b23418cc"}};
  // clang-format on
  return all;
}

const Revision& revision_of(const KernelName& kernel) {
  const auto found = std::ranges::find_if(revisions(), [&](const Revision& revision) {
    return revision.algorithm.name == kernel.algorithm && revision.name == kernel.revision &&
           contains(revision.variants, kernel.variant);
  });
  if (found != revisions().end()) return *found;
  throw InputError(fmt::format("avr:{} has no {} of revision {}", kernel.variant, kernel.algorithm,
                               kernel.revision));
}

std::string source(const std::string& path) { return read_file(data_folder() / "sw" / path); }

std::string define(const std::string& name, std::size_t value = 1) {
  return fmt::format("#define {} {}\n", name, value);
}

std::string initializer_of(const Bytes& bytes) {
  constexpr std::size_t bytes_a_line = 16;
  Strings lines;
  for (std::size_t start = 0; start < bytes.size(); start += bytes_a_line) {
    const auto line = std::span(bytes).subspan(start, bytes_a_line);
    lines.push_back(fmt::format("    {:#04x},", fmt::join(line, ", ")));
  }
  return join(lines, "\n");
}

// Options become definitions in the files themselves, so that the sources need no flags and those
// of several kernels can share a folder.
class Folder {
 public:
  explicit Folder(const KernelName& kernel)
      : kernel_(kernel),
        revision_(revision_of(kernel)),
        algorithm_(revision_.algorithm),
        bits_(8 * algorithm_.block_bytes),
        is_in_c_(kernel.variant == "c") {}

  Files make() {
    copy(is_in_c_ ? "mcu/rf_words.h" : "avr/rf_avr.inc");
    if (algorithm_.family == Family::threefish) add_threefish();
    if (algorithm_.family == Family::skein) add_skein();
    if (algorithm_.family == Family::serpent) add_serpent();
    if (algorithm_.family == Family::hpc) add_hpc();
    const std::string family(split(algorithm_.name, '-').front());
    files_["Makefile"] = filled_in("avr/Makefile.in");
    files_["example_stack.ld"] = filled_in("avr/example_stack.ld.in");
    files_["example.c"] = filled_in("avr/examples/" + family + ".c.in");
    return files_;
  }

 private:
  void copy(const std::string& path, const std::string& definitions = "") {
    files_[fs::path(path).filename()] = definitions + source(path);
  }

  [[nodiscard]] std::string sized(const std::string& family, const std::string& ending) const {
    return fmt::format("rf_{}{}{}", family, bits_, ending);
  }

  [[nodiscard]] std::string threefish_definitions() const {
    const std::string revision = kernel_.revision == "1.1" ? define("RF_THREEFISH_1_1") : "";
    return define("RF_STATE_BITS", bits_) + revision;
  }

  [[nodiscard]] std::string size_definition() const {
    return kernel_.variant == "small" ? define("RF_SMALL") : "";
  }

  void add_sized_c(const std::string& family, const Strings& endings) {
    copy("mcu/rf_" + family + "_parts.h");
    for (const auto& ending : endings) {
      files_[sized(family, ending)] =
          threefish_definitions() + source(fmt::format("mcu/rf_{}{}", family, ending));
    }
  }

  [[nodiscard]] std::string threefish_assembly() const {
    using enum generators::ThreefishVersion;
    const auto constants =
        generators::threefish_constants(bits_ / 64, kernel_.revision == "1.1" ? v1_1 : v1_3);
    if (kernel_.variant == "small") {
      return source("avr/rf_threefish_small.S") + generate::threefish_small_tables(constants);
    }
    const std::string start = "; Generated by roundfold.\n#include \"rf_threefish.inc\"\n";
    if (kernel_.variant == "balanced") return start + generate::threefish256_balanced(constants);
    if (bits_ == 256) return start + generate::threefish256_fast(constants);
    return start + generate::threefish512_fast(constants);
  }

  void add_threefish() {
    copy("mcu/" + sized("threefish", ".h"));
    if (is_in_c_) return add_sized_c("threefish", {"_key.c", "_encrypt.c", "_decrypt.c"});
    copy("avr/rf_threefish.inc");
    files_[sized("threefish", ".S")] = threefish_definitions() + threefish_assembly();
  }

  void add_skein() {
    add_threefish();
    copy("mcu/" + sized("skein", ".h"));
    if (is_in_c_) return add_sized_c("skein", {"_hash.c", "_mac.c"});
    files_[sized("skein", ".S")] =
        threefish_definitions() + size_definition() + source("avr/rf_skein.S");
  }

  void add_serpent() {
    const bool is_small = kernel_.variant == "small";
    copy("mcu/rf_serpent.h", is_small ? define("RF_SERPENT_LIVE_KEYS") : "");
    if (is_in_c_) {
      copy("mcu/rf_serpent_parts.h");
      copy("mcu/rf_serpent_encrypt.c");
      return copy("mcu/rf_serpent_decrypt.c");
    }
    copy("avr/rf_serpent_keys.inc");
    files_["rf_serpent.S"] = source("avr/rf_serpent_" + kernel_.variant + ".S") +
                             generate::serpent_column_sboxes() +
                             (is_small ? "" : generate::serpent_fast());
  }

  void add_hpc() {
    const std::string revision = kernel_.revision == "1998" ? define("RF_HPC_1998") : "";
    copy("mcu/rf_hpc128.h");
    if (is_in_c_) {
      copy("mcu/rf_hpc128_parts.h");
      copy("mcu/rf_hpc128_key.c", revision);
      copy("mcu/rf_hpc128_encrypt.c");
      return copy("mcu/rf_hpc128_decrypt.c");
    }
    copy("avr/rf_hpc128_words.inc");
    copy("avr/rf_hpc128_steps.inc");
    copy("avr/rf_hpc128_key.S", revision);
    copy("avr/rf_hpc128.S", size_definition());
  }

  [[nodiscard]] std::string filled_in(const std::string& path) const {
    const std::map<std::string, std::string> values{
        {"@KERNEL@",
         fmt::format("{} ({}, revision {})", kernel_.algorithm, kernel_.variant, kernel_.revision)},
        {"@MCU@", usual_device},
        {"@FLAGS@", join(compiler_flags(), " ")},
        {"@SOURCES@", join(sources_in(files_), " ")},
        {"@STACK@", std::to_string(example_stack_bytes(kernel_))},
        {"@PREFIX@", algorithm_.prefix},
        {"@BYTES@", std::to_string(algorithm_.block_bytes)},
        {"@ANSWER@", initializer_of(parse_hex(revision_.answer))}};
    std::string text = source(path);
    for (const auto& [marker, value] : values) text = replace_all(text, marker, value);
    return text;
  }

  const KernelName& kernel_;
  const Revision& revision_;
  const Algorithm& algorithm_;
  std::size_t bits_;
  bool is_in_c_;
  Files files_;
};

}  // namespace

const Algorithm& algorithm_of(const KernelName& kernel) { return revision_of(kernel).algorithm; }

std::vector<KernelName> kernel_names() {
  std::vector<KernelName> names;
  for (const Revision& revision : revisions()) {
    for (const auto& variant : revision.variants) {
      names.push_back({revision.algorithm.name, variant, revision.name});
    }
  }
  return names;
}

int example_stack_bytes(const KernelName& kernel) {
  static const std::map<std::string, std::map<std::string, int>> by_algorithm{
      {"threefish-256", {{"fast", 132}, {"balanced", 424}, {"small", 120}, {"c", 280}}},
      {"threefish-512", {{"fast", 196}, {"small", 184}, {"c", 448}}},
      {"skein-256", {{"fast", 204}, {"balanced", 500}, {"small", 196}, {"c", 364}}},
      {"skein-512", {{"fast", 332}, {"small", 324}, {"c", 596}}},
      {"serpent", {{"fast", 72}, {"small", 76}, {"c", 140}}},
      {"hpc", {{"fast", 112}, {"small", 112}, {"c", 156}}}};
  return by_algorithm.at(kernel.algorithm).at(kernel.variant);
}

Files kernel_files(const KernelName& kernel) { return Folder(kernel).make(); }

const Strings& compiler_flags() {
  static const Strings flags{"-std=c99",       "-Os", "-Wall", "-Wextra", "-ffunction-sections",
                             "-fdata-sections"};
  return flags;
}

Strings sources_in(const Files& files) {
  Strings sources;
  for (const auto& [name, content] : files) {
    if (name != "example.c" && (name.ends_with(".c") || name.ends_with(".S"))) {
      sources.push_back(name);
    }
  }
  return sources;
}

}  // namespace roundfold::mcu::avr
