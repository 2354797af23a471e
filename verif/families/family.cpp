#include "verif/families/family.hpp"

#include <algorithm>
#include <stdexcept>

#include "support/error.hpp"

namespace roundfold {

const Family& threefish_family();
const Family& skein_family();
const Family& serpent_family();
const Family& hpc_family();

const std::vector<const Family*>& families() {
  static const std::vector<const Family*> registered{&threefish_family(), &skein_family(),
                                                     &serpent_family(), &hpc_family()};
  return registered;
}

Strings all_algorithms() {
  Strings names;
  for (const Family* family : families()) {
    append(names, family->algorithms());
  }
  return names;
}

std::string parse_algorithm(const std::string& name) {
  require_known("algorithm", lower(name), all_algorithms());
  return lower(name);
}

Strings algorithms_named(const std::string& name) {
  Strings valid = all_algorithms();
  for (const Family* family : families()) {
    if (family->name() == name) return family->algorithms();
    if (!contains(valid, family->name())) valid.push_back(family->name());
  }
  require_known("algorithm", name, valid);
  return {name};
}

const Family& family_of(const std::string& algorithm) {
  require_known("algorithm", algorithm, all_algorithms());
  return **std::ranges::find_if(
      families(), [&](const Family* family) { return contains(family->algorithms(), algorithm); });
}

const std::string& Design::setting(std::string_view parameter) const {
  for (const auto& [key, value] : settings) {
    if (key == parameter) return value;
  }
  throw std::logic_error("a design has no parameter " + std::string(parameter));
}

std::size_t Design::block_bytes() const {
  return traits().block_bytes.value_or(family->block_bytes(algorithm));
}

std::size_t Design::key_bytes() const {
  return traits().key_bytes.value_or(family->key_bytes(algorithm));
}

std::optional<Bytes> Family::core_result(const Design& design, const CoreKey& key,
                                         const Message& message) const {
  return reference(design.algorithm, key.bytes, message, revisions().front());
}

std::optional<std::string> Family::core_refusal(const Design& /*design*/,
                                                const Message& /*message*/,
                                                const std::string& /*revision*/) const {
  return std::nullopt;
}

CoreKey Family::core_key(const Design& /*design*/, const CoreKey& key,
                         const std::string& /*revision*/) const {
  return key;
}

Kernel Family::reference_kernel(const KernelRequest& request) const {
  const auto keying = [this, request](const Bytes& key) {
    const auto direction = [&](bool decrypt) {
      return [=, this](std::span<std::uint8_t> blocks) {
        Message message = request.settings;
        message.data.assign(blocks.begin(), blocks.end());
        message.decrypt = decrypt;
        message.spice_counter = request.mode == spice_counter_mode;
        std::ranges::copy(reference(request.algorithm, key, message, request.revision),
                          blocks.begin());
      };
    };
    const std::size_t bits = request.settings.bits.value_or(8 * block_bytes(request.algorithm));
    return modes::BlockCipher{(bits + 7) / 8, direction(false), direction(true)};
  };
  return [=](auto input, auto output) {
    const Bytes result = modes::run_named(request.mode, request.settings.decrypt, keying,
                                          request.key, request.iv, input);
    std::ranges::copy(result, output.begin());
  };
}

Bytes Family::hash_on_cpu(const std::string& algorithm, const HashInput& /*input*/,
                          const std::string& /*revision*/, Tier /*tier*/) const {
  throw InputError(algorithm + " is not a hash");
}

Strings hash_algorithms() {
  Strings names = all_algorithms();
  std::erase_if(names, [](const std::string& name) { return !family_of(name).is_hash(); });
  return names;
}

std::string checked_revision(const std::string& algorithm, const std::string& revision) {
  const Strings revisions = family_of(algorithm).revisions();
  if (revision.empty()) return revisions.front();
  require_known("revision", revision, revisions);
  return revision;
}

std::size_t bits_in_name(const std::string& algorithm) {
  return std::stoul(algorithm.substr(algorithm.find('-') + 1));
}

Strings multiples(std::size_t step, std::size_t most) {
  Strings values;
  for (std::size_t n = step; n <= most; n += step) values.push_back(std::to_string(n));
  return values;
}

Bytes random_bytes(std::size_t size, Random& random) {
  Bytes bytes(size);
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (i % 8 == 0) {
      const std::uint64_t kind = random() % 16;
      word = random();
      if (kind == 0) word = 0;
      if (kind == 1) word = ~std::uint64_t{0};
    }
    bytes[i] = static_cast<std::uint8_t>(word >> (8 * (i % 8)));
  }
  return bytes;
}

}  // namespace roundfold
