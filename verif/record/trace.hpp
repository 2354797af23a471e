// What the reference computes on its way from input to output.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "verif/record/message.hpp"

namespace roundfold {

struct TraceStep {
  std::string label;
  Strings words;  // in hex, word 0 first, each with its highest digit first
};

struct Trace {
  std::vector<TraceStep> subkeys;
  std::vector<TraceStep> states;
};

TraceStep step_of(std::string label, const auto& words) {
  TraceStep step{std::move(label), {}};
  for (const auto word : words) step.words.push_back(fmt::format("{:0{}x}", word, 2 * sizeof word));
  return step;
}

// Of encrypting one block, or of hashing. The sizes must be legal.
using Tracer = std::function<Trace(const Bytes& key, const Message&, const std::string& revision)>;

}  // namespace roundfold
