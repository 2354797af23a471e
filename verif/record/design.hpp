// Designs, whose names are such as threefish-512:unroll=4,stages=5.
#pragma once

#include <map>

#include "verif/record/algorithm.hpp"
#include "verif/record/own_rtl.hpp"

namespace roundfold {

// An algorithm with a legal value for every parameter of its cores.
struct Design {
  const Algorithm* record = nullptr;
  std::string algorithm;
  std::string name;  // canonical
  std::vector<std::pair<std::string, std::string>> settings;
  std::shared_ptr<const OwnRtl> own{};  // for someone else's core, which has no cycle model

  [[nodiscard]] const std::string& setting(std::string_view parameter) const;
  [[nodiscard]] bool is_hash() const { return record->is_hash(); }
  [[nodiscard]] CoreTraits traits() const;

  // Its parameter of that name, or else the current one.
  [[nodiscard]] std::string revision() const;

  // Of the blocks and the key with which it is timed.
  [[nodiscard]] std::size_t block_bytes() const;
  [[nodiscard]] std::size_t key_bytes() const;

  // These two throw InputError if the algorithm has no cores.
  [[nodiscard]] HdlDesign rtl(const fs::path& rtl_folder) const;
  [[nodiscard]] std::unique_ptr<Core> cycle_model() const;

  [[nodiscard]] Bytes random_key(Random& random) const;
  [[nodiscard]] Message random_message(Random& random) const;

  // All that the core must send in answer, or nothing if that is an error.
  [[nodiscard]] std::optional<Bytes> result(const KeyMaterial& key, const Message& message) const;

  // Why the core cannot take a key and a block of these sizes, if so.
  [[nodiscard]] std::optional<std::string> refusal(const KeyMaterial& key, const Message& message,
                                                   const std::string& wanted_revision) const;

  // What a host sends so that the core works with this key.
  [[nodiscard]] KeyMaterial key_to_send(const KeyMaterial& key,
                                        const std::string& wanted_revision) const;
};

using Settings = std::map<std::string, std::string>;

// From "unroll=4,stages=5". Throws InputError.
Settings parse_settings(std::string_view text);

// For an algorithm without cores, the result can only be the kind of someone else's core. Throws
// InputError.
Design make_design(const Algorithm& algorithm, const Settings& given);

// "1, 2, 4 or 8", or "1 to 5" for a run of numbers.
std::string describe_values(const Strings& values);

}  // namespace roundfold
