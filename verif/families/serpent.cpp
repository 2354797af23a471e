// The Serpent family: its parameters, RTL, models and stimulus.
#include "models/reference/serpent.hpp"

#include "support/error.hpp"
#include "verif/families/family.hpp"
#include "verif/vectors/serpent.hpp"

namespace roundfold {
namespace {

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

  [[nodiscard]] Strings parameter_names() const override { return {}; }
  [[nodiscard]] Strings catalogue() const override { return {}; }

  [[nodiscard]] Parameter parameter(const std::string& /*name*/,
                                    const Design& /*so_far*/) const override {
    no_cores();
  }

  [[nodiscard]] CoreTraits traits(const Design& /*design*/) const override { no_cores(); }

  [[nodiscard]] HdlDesign rtl(const Design& /*design*/,
                              const fs::path& /*rtl_folder*/) const override {
    no_cores();
  }

  [[nodiscard]] std::unique_ptr<Core> cycle_model(const Design& /*design*/) const override {
    no_cores();
  }

 private:
  [[noreturn]] static void no_cores() { throw InputError("serpent has no cores"); }
};

}  // namespace

const Family& serpent_family() {
  static const SerpentFamily family;
  return family;
}

}  // namespace roundfold
