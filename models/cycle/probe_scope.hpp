// Gathers the probes of a model that is built of nested parts.
#pragma once

#include "models/cycle/core.hpp"

namespace roundfold {

// The name of one block of a generate loop.
inline std::string indexed(const std::string& name, std::size_t index) {
  return name + "[" + std::to_string(index) + "]";
}

// A place in the RTL's hierarchy, and what the probes that are added there have in common.
struct ProbeScope {
  std::vector<Probe>* list;
  std::string path;
  std::function<std::string()> context{};
  const bool* known = nullptr;

  template <typename Value>
  void add(const std::string& name, const Value& value, std::size_t bytes = sizeof(Value)) const {
    list->push_back({path + name, &value, bytes, context, known});
  }

  [[nodiscard]] ProbeScope inside(const std::string& instance) const {
    return {list, path + instance + ".", context, known};
  }

  // For registers that have no reset.
  [[nodiscard]] ProbeScope once(const bool& flag) const { return {list, path, context, &flag}; }
};

}  // namespace roundfold
